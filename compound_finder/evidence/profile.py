"""Entries as the corpus has them: their uses, the spelling to show, and their structure."""

from dataclasses import dataclass
from typing import Self

from compound_finder.core.arrays import Array
from compound_finder.core.progress import report
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import Entries
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.occurrences import Occurrences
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

    @classmethod
    def of(cls, corpus: Corpus, ngrams: Ngrams, entries: Entries, examples: int = 1) -> Self:
        occurrences = Occurrences(entries.phrases, corpus.vocabulary, ngrams, entries.solid)
        usage = Usage.of(corpus, occurrences, len(entries), examples)
        report("Scoring")
        shown = [seen or typed or "" for seen, typed in zip(usage.forms.shown.tolist(), entries.parts, strict=True)]
        is_open = (entries.solid < 0).tolist()
        apart = [name if is_open[row] else entries.parts[row] or name for row, name in enumerate(shown)]
        return cls(entries, usage, shown, apart, *bracket(ngrams, entries.phrases, apart))
