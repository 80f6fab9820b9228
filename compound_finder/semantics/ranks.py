"""Rank evaluation: how near a composed vector comes to the observed one."""

from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.semantics.vectors import Vectors, cosine


class Split(NamedTuple):
    train: Array
    development: Array
    test: Array


def split_rows(count: int, seed: int) -> Split:
    """80, 10 and 10 in a hundred, at random."""
    order = np.random.default_rng(seed).permutation(count)
    held = max(count // 10, 1)
    return Split(order[2 * held :], order[:held], order[held : 2 * held])


def ranks(composed: Array, observed: Array, vectors: Vectors, targets: Array | None = None) -> Array:
    """The place of each composed vector among all, by cosine to the observed row, which is no competitor.

    `targets` are the observed unit vectors, where some have no row (-1).
    """
    targets = vectors.unit[observed] if targets is None else targets
    places = np.zeros(len(observed), np.int64)
    step = max(2**25 // len(vectors), 1)
    for start in range(0, len(observed), step):
        rows, aims = observed[start : start + step], targets[start : start + step]
        competitors = aims @ vectors.unit.T
        competitors[np.flatnonzero(rows >= 0), rows[rows >= 0]] = -np.inf
        own = cosine(composed[start : start + step], aims)
        # The margin keeps a baseline such as "the head" from losing to itself by rounding.
        places[start : start + step] = 1 + (competitors > own[:, None] + 1e-5).sum(axis=1)
    return places


def rank_summary(composed: Array, observed: Array, vectors: Vectors) -> dict[str, float]:
    places = ranks(composed, observed, vectors)
    q1, median, q3 = np.percentile(places, [25, 50, 75]).tolist()
    mean_cosine = float(cosine(composed, vectors.unit[observed]).mean())
    return {
        "rank_q1": q1,
        "rank_median": median,
        "rank_q3": q3,
        "top_5": float((places <= 5).mean()),
        "cosine": mean_cosine,
    }
