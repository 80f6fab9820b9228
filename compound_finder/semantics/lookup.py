"""A vector for any query, from vectors that have no corpus behind them."""

from typing import Any, TypeVar

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.errors import OptionError, require, warn
from compound_finder.core.options import public
from compound_finder.core.seeding import Seeded
from compound_finder.core.words import tidy, words_of
from compound_finder.semantics import subword
from compound_finder.semantics.composition.comparison import CompositionModel
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.settings import NeighbourSettings
from compound_finder.semantics.subword import SubwordModel
from compound_finder.semantics.vectors import Vectors

M = TypeVar("M", bound=SavedModel)


class Lookup:
    """A vector for any query: observed if there is one, else composed from its parts or its letters."""

    def __init__(self, vectors: Vectors) -> None:
        self.vectors = vectors
        self._models: dict[type, Any] = {}

    @public()
    def vector(self, query: str, *, model: SavedModel | None = None) -> Array:
        """The vector of a word or compound.

        Args:
            query: A word or compound. Underscores are as good as spaces.
            model: A composition or subword model, for a query that has no vector of its own.
        """
        require({"the query is empty": bool(tidy(query))}, OptionError)
        if model:
            model.check_fits(self.vectors)
        return self._vector(words_of(tidy(query.replace("_", " "))), model)

    @public(NeighbourSettings)
    def neighbours(
        self, query: str, *, top: int = NeighbourSettings.top, model: SavedModel | None = None
    ) -> pd.DataFrame:
        """The nearest words and compounds, by cosine.

        Args:
            query: A word or compound. Underscores are as good as spaces.
            model: A composition or subword model, for a query that has no vector of its own.
        """
        NeighbourSettings(top=top)
        return self.vectors.nearest(self.vector(query, model=model), top, [self._row(tidy(query.replace("_", " ")))])

    def triples(self) -> Array:
        """The rows of compound, modifier and head, for each name of two words joined by an underscore."""
        named = ((row, name.split("_")) for row, name in enumerate(self.vectors.names) if name.count("_") == 1)
        triples = np.array([[row, *map(self.vectors.row, words)] for row, words in named], np.int64).reshape(-1, 3)
        return triples[(triples >= 0).all(axis=1)]

    def keep(self, model: SavedModel, seed: int = Seeded.seed) -> None:
        """Use this model, which was trained with that seed, from now on where no other is given."""
        self._models[type(model)] = model

    def _row(self, query: str) -> int:
        return self.vectors.row(query)

    def _observed(self, query: str) -> Array | None:
        row = self._row(query)
        return self.vectors.matrix[row] if row >= 0 else None

    def _kept(self, kind: type[M]) -> M | None:
        return self._models.get(kind)

    def _top_split(self, words: list[str]) -> int:
        return len(words) - 1

    def _vector(self, words: list[str], model: SavedModel | None) -> Array:
        query = " ".join(words)
        if (observed := self._observed(query)) is not None:
            return observed
        if len(words) == 1:
            warn(f"'{query}' has no vector of its own: composed one from its letters")
            return (model if isinstance(model, SubwordModel) else self._subword_model()).vector(query)
        at = self._top_split(words)
        parts = words[:at], words[at:]
        composer = model if isinstance(model, CompositionModel) else self._kept(CompositionModel)
        composer = composer or CompositionModel("additive", {}, self.vectors.fingerprint)
        warn(f"'{query}' has no vector of its own: composed one with the {composer.name} model")
        u, v = (self._vector(part, model) for part in parts)
        return composer.compose(u, v, *(self._row(" ".join(part)) for part in parts))

    def _subword_model(self) -> SubwordModel:
        model = self._kept(SubwordModel)
        if model is None:
            model = subword.compare(self.vectors, set(), [subword.DEFAULT_ORDER], Seeded.seed)[1][0]
            self.keep(model)
        return model
