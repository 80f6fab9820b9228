"""All that is known of a list's entries. Each fact is worked out once, when a column first needs it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.profile import Profile
from compound_finder.ranking.cues import cues_of
from compound_finder.ranking.settings import Scoring
from compound_finder.ranking.termhood import bundled_model
from compound_finder.semantics.composing import composition_model
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.observing import Observed
from compound_finder.semantics.space_making import kept_space
from compound_finder.semantics.vectors import Vectors


@dataclass(frozen=True)
class Facts:
    corpus: Corpus
    ngrams: Ngrams
    profile: Profile
    settings: Settings
    scoring: Scoring
    is_compound: Array | None = None  # which entries to list, where they were discovered

    @cached_property
    def pair_counts(self) -> Array:
        """Three rows: the uses of the whole, of the left side and of the right side of the top split."""
        entries, split, uses = self.profile.entries, self.profile.split, self.profile.usage.frequency
        left, right = entries.phrases.sides(split)
        # A solid spelling is a use of both parts that their own counts lack.
        solid_uses = take_or(self.corpus.vocabulary.head_count, entries.solid, 0)
        head_is_left = entries.phrases.head_places(self.corpus.vocabulary) < split
        left_uses = np.where(head_is_left, self._uses_of(left, as_head=True), self._uses_of(left, as_head=False))
        left_uses = np.maximum(left_uses + solid_uses, uses)
        right_uses = np.maximum(self._uses_of(right, as_head=True) + solid_uses, uses)
        return np.stack([np.where(split > 0, uses, 0), left_uses, right_uses])

    @cached_property
    def cues(self) -> dict[str, Array]:
        return cues_of(self.corpus, self.profile, self.pair_counts)

    @cached_property
    def termhood(self) -> Array:
        return np.where(self.profile.usage.frequency > 0, bundled_model()(self.cues), np.nan)

    @cached_property
    def meaning(self) -> pd.DataFrame:
        if self.scoring.vectors is not None:
            return self.observed.against_parts().assign(idiomaticity=np.nan)
        profile = self.profile
        phrases, solid = profile.entries.phrases, profile.entries.solid
        usage = profile.usage
        as_name = np.maximum(usage.signs["first is name"], usage.signs["head is name"]) / np.maximum(usage.frequency, 1)
        return kept_space(self.corpus).measure(phrases, profile.split, solid, usage.documents, as_name)

    @cached_property
    def observed(self) -> Observed:
        if (own := self.scoring.vectors) is None:
            return Observed.counted(kept_space(self.corpus), self.profile)
        space = own if isinstance(own, Lookup) else Lookup(Vectors.load(own))
        return Observed.looked_up(space, self.profile, self.corpus.vocabulary.words)

    @cached_property
    def composed(self) -> pd.DataFrame:
        assert self.scoring.composition is not None
        model = composition_model(self.scoring.composition)
        return self.observed.against_model(model)

    @cached_property
    def reference_counts(self) -> tuple[Array, int]:
        """Each entry's uses in the reference, and the reference's words."""
        reference = self.scoring.reference
        assert reference is not None
        entries, vocabulary = self.profile.entries, reference.vocabulary
        apart = [parts or name for parts, name in zip(entries.parts, self.profile.shown, strict=True)]
        solid = [apart[row].replace(" ", "") for row in np.flatnonzero(entries.solid >= 0).tolist()]
        phrases = Phrases.typed(list(map(tidy, apart + solid)), vocabulary).singular(vocabulary)
        first, which = phrases.distinct()
        index, uses = PhraseIndex(phrases[first], vocabulary), np.zeros(len(first), np.int64)
        for found in reference.map(index.find_in, "Counting in the reference"):
            np.add.at(uses, found.phrase, 1)
        counts, of_solid = np.split(uses[which], [len(apart)])
        counts[entries.solid >= 0] += of_solid
        return counts, reference.word_count

    def _uses_of(self, sides: Phrases, *, as_head: bool) -> Array:
        uses = self.ngrams.count(sides.words[:, :1], as_head=as_head)
        several = np.flatnonzero(sides.length > 1)
        uses[several] = self.profile.uses_of_parts(self.ngrams.with_singular_heads(sides[several]))
        return uses
