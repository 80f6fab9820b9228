"""A vector for any query, from vectors that have no corpus behind them."""

from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.errors import ArgumentError, OptionError, require, warn
from compound_finder.core.options import public
from compound_finder.core.seeding import Seeded
from compound_finder.core.words import tidy, words_of
from compound_finder.semantics import subword
from compound_finder.semantics.composition.comparison import CompositionModel
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.settings import NeighbourSettings
from compound_finder.semantics.subword import SubwordModel
from compound_finder.semantics.vectors import Vectors, cosine, unit

Query = str | Iterable[float]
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
            model: Compose the vector with this model, even if the query has one of its own.
        """
        words = _words(query)
        if model is None:
            return self._vector(words)
        model.check_fits(self.vectors)
        if isinstance(model, CompositionModel) and len(words) == 1:
            warn(f"'{query}' is one word, so the {model.name} model was not used: put a space between its parts")
            return self._vector(words)
        return self._composed(words, model)

    @public(NeighbourSettings)
    def neighbours(
        self, query: Query, *, top: int = NeighbourSettings.top, model: SavedModel | None = None
    ) -> pd.DataFrame:
        """The nearest words and compounds, by cosine.

        Args:
            query: A word, a compound or any vector. Underscores are as good as spaces.
            model: Compose the query's vector with this model. Its observed vector may then be a neighbour.
        """
        NeighbourSettings(top=top)
        vector = self._as_vector(query, model)
        row = self._row(" ".join(_words(query))) if isinstance(query, str) else -1
        is_own = row >= 0 and np.array_equal(vector, self.vectors.matrix[row])
        return self.vectors.nearest(vector, top, [row] * is_own)

    @public()
    def similarity(self, a: Query, b: Query, *, model: SavedModel | None = None) -> float:
        """The cosine of two words, compounds or vectors.

        Args:
            a: A word, a compound or any vector.
            b: Another, or the same to compare its composed vector with its observed one.
            model: Compose the vector of `a` with this model.
        """
        if model and isinstance(a, str) and isinstance(b, str) and _words(a) == _words(b):
            is_observed = self._observed(" ".join(_words(b))) is not None
            require({f"'{b}' has no vector of its own to compare the composed one with": is_observed})
        return float(np.clip(cosine(self._as_vector(a, model), self._as_vector(b, None)), -1, 1))

    @public()
    def compositionality(self, compound: str) -> float | None:
        """The cosine of a compound with the sum of its parts, or None if it or a part has no vector.

        Args:
            compound: Two or more words. Its own vector is named apple_tree, or else appletree.
        """
        words = _words(compound)
        whole, solid, *parts = self.rows([" ".join(words), "".join(words), " ".join(words[:-1]), words[-1]])
        rows = [whole if whole >= 0 else solid, *parts]
        if min(rows) < 0:
            return None
        w, u, v = unit(self.vectors.matrix[rows])
        return float(cosine(w, u + v))

    def rows(self, names: list[str]) -> Array:
        """The row of each name, or -1."""
        return np.array([self.vectors.row(name) for name in names], np.int64)

    def triples(self) -> Array:
        """The rows of compound, modifier and head, for each name of two words joined by an underscore."""
        named = ((row, name.split("_")) for row, name in enumerate(self.vectors.names) if name.count("_") == 1)
        triples = np.array([[row, *map(self.vectors.row, words)] for row, words in named], np.int64).reshape(-1, 3)
        return triples[(triples >= 0).all(axis=1)]

    def keep(self, model: SavedModel, seed: int = Seeded.seed) -> None:
        """Use this model, which was trained with that seed, from now on where no other is given."""
        self.use(model)

    def use(self, model: SavedModel) -> None:
        """Like `keep`, but for this object alone: no index stores it."""
        self._models[CompositionModel if isinstance(model, CompositionModel) else type(model)] = model

    def _row(self, query: str) -> int:
        return self.vectors.row(query)

    def _observed(self, query: str) -> Array | None:
        row = self._row(query)
        return self.vectors.matrix[row] if row >= 0 else None

    def _kept(self, kind: type[M]) -> M | None:
        return self._models.get(kind)

    def _top_split(self, words: list[str]) -> int:
        return len(words) - 1

    def _as_vector(self, query: Query, model: SavedModel | None) -> Array:
        if isinstance(query, str):
            return self.vector(query, model=model)
        require({"`model` composes words, and cannot take a vector": model is None}, OptionError)
        size, vector = self.vectors.matrix.shape[1], np.asarray(query)
        if vector.shape != (size,) or vector.dtype.kind not in "fiu":
            raise ArgumentError(f"expected a string, or a vector of {size} numbers")
        require({"the vector must be finite, and not all zeros": bool(np.isfinite(vector).all() and vector.any())})
        return vector

    def _vector(self, words: list[str], model: SavedModel | None = None) -> Array:
        observed = self._observed(" ".join(words))
        return self._composed(words, model) if observed is None else observed

    def _composed(self, words: list[str], model: SavedModel | None) -> Array:
        query = " ".join(words)
        is_unseen = self._observed(query) is None
        if len(words) == 1:
            if is_unseen:
                warn(f"'{query}' has no vector of its own: composed one from its letters")
            return (model if isinstance(model, SubwordModel) else self._subword_model()).vector(query)
        at = self._top_split(words)
        parts = words[:at], words[at:]
        composer = model if isinstance(model, CompositionModel) else self._kept(CompositionModel)
        composer = composer or CompositionModel("additive", {}, self.vectors.fingerprint)
        if is_unseen:
            warn(f"'{query}' has no vector of its own: composed one with the {composer.name} model")
        of_part = self._composed if isinstance(model, SubwordModel) else self._vector
        u, v = (of_part(part, model) for part in parts)
        return composer.compose(u, v, *(self._row(" ".join(part)) for part in parts))

    def _subword_model(self) -> SubwordModel:
        model = self._kept(SubwordModel)
        if model is None:
            model = subword.compare(self.vectors, set(), [subword.DEFAULT_ORDER], Seeded.seed)[1][0]
            self.keep(model)
        return model


def _words(query: str) -> list[str]:
    words = words_of(tidy(query.replace("_", " ")))
    require({"the query is empty": any(words)}, OptionError)
    return words
