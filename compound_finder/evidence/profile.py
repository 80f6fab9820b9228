"""Entries as the corpus has them: their uses, the spelling to show, and their structure."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.progress import report
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import Entries
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.structure import bracket
from compound_finder.evidence.usage import Usage


@dataclass(frozen=True)
class Profile:
    entries: Entries
    usage: Usage
    shown: list[str]  # as typed, for one that the corpus does not have
    apart: list[str]  # the same, but never solid
    structure: list[str]
    split: Array  # words left of the top split; 0 for a single word
    extra: Phrases  # the parts that were counted too

    @classmethod
    def of(cls, corpus: Corpus, ngrams: Ngrams, entries: Entries, examples: int = 1) -> Self:
        extra = _parts_of(entries.phrases, ngrams)
        usage = Usage.of(corpus, ngrams, entries, extra, examples)
        report("Scoring")
        shown = [seen or typed or "" for seen, typed in zip(usage.forms.shown.tolist(), entries.parts, strict=True)]
        is_open = (entries.solid < 0).tolist()
        apart = [name if is_open[row] else entries.parts[row] or name for row, name in enumerate(shown)]
        return cls(entries, usage, shown, apart, *bracket(ngrams, entries.phrases, apart), extra)

    def uses_of_parts(self, parts: Phrases) -> Array:
        """For first or last words of the entries, two or more and with the last in the singular."""
        counted = self.entries.phrases.joined(self.extra)
        return take_or(np.concatenate([self.usage.frequency, self.usage.uses_of_extra]), parts.rows_in(counted), 0)


def _parts_of(phrases: Phrases, ngrams: Ngrams) -> Phrases:
    """Every side of two or more words that a split could give, but for those that are among the phrases."""
    sides = [Phrases.of([])]
    for at in range(1, int(phrases.length.max(initial=0))):
        long = phrases[np.flatnonzero(phrases.length > max(at, 2))]
        sides += [side[np.flatnonzero(side.length > 1)] for side in long.sides(np.full(len(long), at))]
    parts = ngrams.with_singular_heads(sides[0].joined(*sides[1:]))
    parts = parts[parts.distinct()[0]]
    return parts[np.flatnonzero(parts.is_known & (parts.rows_in(phrases) < 0))]
