"""Fitting the composition models on the same compounds, and comparing them on held-out ones."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.errors import CompoundFinderError, require
from compound_finder.core.progress import report
from compound_finder.semantics.composition import closed_form, neural
from compound_finder.semantics.composition.base import Examples, Pairs
from compound_finder.semantics.ranks import Split, rank_summary, split_rows
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.vectors import Vectors, cosine, unit

KINDS = closed_form.KINDS | neural.KINDS
MIN_COMPOUNDS = 30
Function = Callable[[Array, Array], Array]


class CompositionModel(SavedModel):
    kind = "composition model"

    def compose(self, u: Array, v: Array, modifier: int = -1, head: int = -1) -> Array:
        """The vector of one compound, from its parts' vectors and, if they have them, their rows."""
        return self.apply(Pairs(unit(u)[None], unit(v)[None], *np.array([[modifier], [head]])))[0]

    def apply(self, pairs: Pairs) -> Array:
        return KINDS[self.name].apply(self.weights, pairs)


@dataclass(frozen=True)
class OwnFunction(CompositionModel):
    """The user's way from the unit vectors of modifiers and heads, a row each, to those of compounds."""

    function: Function

    def apply(self, pairs: Pairs) -> Array:
        composed = np.asarray(self.function(pairs.u.copy(), pairs.v.copy()))
        fits = composed.shape == pairs.u.shape and composed.dtype.kind in "fiu" and np.isfinite(composed).all()
        require({f"the function '{self.name}' must return finite numbers, shaped like each argument": bool(fits)})
        return composed

    def members(self) -> dict[str, Any]:
        raise CompoundFinderError(f"'{self.name}' is your own function, which cannot be saved as a model")


def compare(
    vectors: Vectors,
    triples: Array,
    names: Sequence[str],
    seed: int,
    split: Split | None = None,
    functions: Mapping[str, Function] | None = None,
) -> tuple[pd.DataFrame, list[CompositionModel]]:
    """Test results, and the models in order of their mean cosine on the development split."""
    if split is None:
        needed = f"composing needs {MIN_COMPOUNDS} two-part compounds that have vectors, as do their parts"
        hint = ". If they are not named like apple_tree, give `triples`" * (not len(triples))
        require({f"{needed}; there are {len(triples)}{hint}": len(triples) >= MIN_COMPOUNDS})
        split = split_rows(len(triples), seed)

    def examples(rows: Array) -> Examples:
        whole, modifier, head = triples[rows].T
        return Examples(Pairs(vectors.unit[modifier], vectors.unit[head], modifier, head), vectors.unit[whole])

    train, development, test = map(examples, split)
    results, scored = [], []

    def evaluate(model: CompositionModel, parameters: int, seconds: float) -> None:
        summary = rank_summary(model.apply(test.pairs), triples[split.test, 0], vectors)
        results.append({"model": model.name} | summary | {"parameters": parameters, "seconds": seconds})
        scored.append((cosine(model.apply(development.pairs), development.observed).mean(), model))

    for name, function in (functions or {}).items():
        evaluate(OwnFunction(name, {}, vectors.fingerprint, function), 0, 0.0)
    for name in names:
        report(f"Fitting {name}")
        kind, started = KINDS[name], time.perf_counter()
        weights = kind.fit(train, development, np.random.default_rng(seed))
        seconds = time.perf_counter() - started
        evaluate(CompositionModel(name, weights, vectors.fingerprint), kind.parameters(weights), seconds)
    frame = pd.DataFrame(results).assign(tested=len(split.test))
    return frame, [model for _, model in sorted(scored, key=lambda each: -each[0])]
