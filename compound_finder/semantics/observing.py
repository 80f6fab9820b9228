"""Compounds' observed vectors beside those of their parts, and how near the parts come to them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.progress import track
from compound_finder.core.words import tidy, words_of
from compound_finder.evidence.profile import Profile
from compound_finder.semantics.composition.base import Pairs
from compound_finder.semantics.composition.comparison import CompositionModel
from compound_finder.semantics.compositionality import CompoundParts
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.ranks import ranks
from compound_finder.semantics.settings import MIN_USES
from compound_finder.semantics.space import Space
from compound_finder.semantics.vectors import Vectors, cosine, unit

_BLOCK = 2000


@dataclass(frozen=True)
class Observed:
    among: Vectors  # the competitors for a rank
    unit: Array  # the vectors of compounds and parts
    row: Array  # of each of those in `among`, or -1
    triples: Array  # for each entry, where `unit` has the compound, its modifier and its head, or -1

    @classmethod
    def counted(cls, space: Space, profile: Profile) -> Self:
        """From the corpus, so also for what is too rare to have a row in the space."""
        entries, projection = profile.entries, space.embedding.projection
        parts = CompoundParts.of(entries.phrases, profile.split, entries.solid, space.corpus.vocabulary)
        counted = parts.count(space.corpus, projection.contexts, projection.settings.window)
        vectors = unit(projection(counted.counts))
        is_usable = (counted.frequency >= MIN_USES) & vectors.any(axis=1)
        triples = np.column_stack([parts.whole, parts.modifier, parts.head])
        triples = np.where(take_or(is_usable, triples, False), triples, -1)
        return cls(space.vectors, vectors, parts.units.rows_in(space.embedding.phrases), triples)

    @classmethod
    def looked_up(cls, space: Lookup, profile: Profile, words: list[str]) -> Self:
        """By name: as the list spells each, or else with the singular head, as the corpus's `words` do."""
        phrases, triples = profile.entries.phrases, np.full((len(profile.split), 3), -1)
        apart = [parts or name for parts, name in zip(profile.entries.parts, profile.shown, strict=True)]
        spelled = [words_of(tidy(name)) for name in apart]
        singular = [
            [words[word] for word in ids[:length]] if is_known else own
            for ids, length, is_known, own in zip(phrases.words, phrases.length, phrases.is_known, spelled, strict=True)
        ]
        for spellings in singular, spelled:
            sides = zip(spellings, profile.split.tolist(), strict=True)
            names = [" ".join(side) for each, at in sides for side in (each, each[:at], each[at:])]
            triples = np.where(triples >= 0, triples, space.rows(names).reshape(-1, 3))
        triples[:, 0] = np.where(triples[:, 0] >= 0, triples[:, 0], space.rows(list(profile.shown)))
        triples[profile.split <= 0] = -1
        return cls(space.vectors, space.vectors.unit, np.arange(len(space.vectors)), triples)

    def against_parts(self) -> pd.DataFrame:
        """Cosines with the sum of the parts, and with each."""
        values = np.full((len(self.triples), 3), np.nan)
        for block in self._blocks():
            w, u, v = self.unit[self.triples[block].T]
            values[block] = np.column_stack([cosine(w, u + v), cosine(w, u), cosine(w, v)])
        return pd.DataFrame(values, columns=["compositionality", "modifier_similarity", "head_similarity"])

    def against_model(self, model: CompositionModel) -> pd.DataFrame:
        """The cosine with the composed vector, and that vector's rank."""
        model.check_fits(self.among)
        values = np.full((len(self.triples), 2), np.nan)
        for block in track(self._blocks(), "Composing"):
            (w, u, v), (whole, modifier, head) = (each[self.triples[block].T] for each in (self.unit, self.row))
            composed = model.apply(Pairs(u, v, modifier, head))
            values[block] = np.column_stack([cosine(composed, w), ranks(composed, whole, self.among, w)])
        return pd.DataFrame(values, columns=["cosine", "rank"])

    def _blocks(self) -> list[Array]:
        whole = np.flatnonzero((self.triples >= 0).all(axis=1))
        return [whole[start : start + _BLOCK] for start in range(0, len(whole), _BLOCK)]
