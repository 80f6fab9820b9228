"""Fitting the composition models on the same compounds, and comparing them on held-out ones."""

import time
from collections.abc import Sequence

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.errors import require
from compound_finder.core.progress import report
from compound_finder.semantics.composition import closed_form, neural
from compound_finder.semantics.composition.base import Examples, Pairs
from compound_finder.semantics.ranks import rank_summary, split_rows
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.vectors import Vectors, cosine, unit

KINDS = closed_form.KINDS | neural.KINDS
MIN_COMPOUNDS = 30


class CompositionModel(SavedModel):
    kind = "composition model"

    def compose(self, u: Array, v: Array, modifier: int = -1, head: int = -1) -> Array:
        """The vector of one compound, from its parts' vectors and, if they have them, their rows."""
        return KINDS[self.name].apply(
            self.weights, Pairs(unit(u)[None], unit(v)[None], *np.array([[modifier], [head]]))
        )[0]


def compare(
    vectors: Vectors, triples: Array, names: Sequence[str], seed: int
) -> tuple[pd.DataFrame, list[CompositionModel]]:
    """Test results, and the models in order of their mean cosine on the development split."""
    needed = f"composing needs {MIN_COMPOUNDS} two-part compounds that have vectors, as do their parts"
    require({f"{needed}; there are {len(triples)}": len(triples) >= MIN_COMPOUNDS})
    split = split_rows(len(triples), seed)

    def examples(rows: Array) -> Examples:
        whole, modifier, head = triples[rows].T
        return Examples(Pairs(vectors.unit[modifier], vectors.unit[head], modifier, head), vectors.unit[whole])

    train, development, test = map(examples, split)
    results, scored = [], []
    for name in names:
        report(f"Fitting {name}")
        kind, started = KINDS[name], time.perf_counter()
        weights = kind.fit(train, development, np.random.default_rng(seed))
        cost = {"parameters": kind.parameters(weights), "seconds": time.perf_counter() - started}
        results.append(
            {"model": name} | rank_summary(kind.apply(weights, test.pairs), triples[split.test, 0], vectors) | cost
        )
        held_cosine = cosine(kind.apply(weights, development.pairs), development.observed).mean()
        scored.append((held_cosine, CompositionModel(name, weights, vectors.fingerprint)))
    frame = pd.DataFrame(results).assign(tested=len(split.test))
    return frame, [model for _, model in sorted(scored, key=lambda each: -each[0])]
