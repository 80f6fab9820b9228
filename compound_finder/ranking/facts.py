"""All that is known of a list's entries. Each fact is worked out once, when a column first needs it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import ngrams_of, typed_phrases
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.profile import Profile
from compound_finder.ranking.settings import Scoring
from compound_finder.semantics.space_making import kept_space


@dataclass(frozen=True)
class Facts:
    corpus: Corpus
    ngrams: Ngrams
    profile: Profile
    settings: Settings
    scoring: Scoring

    @cached_property
    def ngram(self) -> Array:
        """Each entry's number among the n-grams, or -1."""
        return self.ngrams.entries_of(self.profile.entries.phrases)

    @cached_property
    def pair_counts(self) -> Array:
        """Three rows: the uses of the whole, of the left side and of the right side of the top split."""
        entries, split, uses = self.profile.entries, self.profile.split, self.profile.usage.frequency
        left, right = entries.phrases.sides(split)
        # A solid spelling is a use of both parts that their own counts lack.
        solid_uses = np.where(entries.solid < 0, 0, uses - take_or(self.ngrams.frequency, self.ngram, 0))
        left_uses = np.maximum(self.ngrams.count_of(left, as_head=False) + solid_uses, uses)
        right_uses = np.maximum(self.ngrams.count_of(right) + solid_uses, uses)
        return np.stack([np.where(split > 0, uses, 0), left_uses, right_uses])

    @cached_property
    def meaning(self) -> pd.DataFrame:
        profile = self.profile
        phrases, solid = profile.entries.phrases, profile.entries.solid
        return kept_space(self.corpus).measure(phrases, profile.split, solid, profile.usage.documents)

    @cached_property
    def reference_counts(self) -> tuple[Array, int]:
        """Each entry's uses in the reference, and the reference's words."""
        reference = self.scoring.reference
        assert reference is not None
        entries, there = self.profile.entries, ngrams_of(reference, self.settings.pattern)
        apart = [parts or name for parts, name in zip(entries.parts, self.profile.shown, strict=True)]
        counts = there.count_of(typed_phrases(there, apart))
        closed = np.flatnonzero(entries.solid >= 0)
        counts[closed] += there.count_of(typed_phrases(there, (apart[row].replace(" ", "") for row in closed)))
        return counts, reference.word_count
