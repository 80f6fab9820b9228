"""Models that are trained by gradient descent."""

from collections.abc import Iterator

import numpy as np

from compound_finder.core.arrays import Array, positions_in
from compound_finder.semantics.composition import closed_form
from compound_finder.semantics.composition.base import Examples, Kind, Pairs
from compound_finder.semantics.training import (
    BATCH,
    Backprop,
    Forward,
    Weights,
    dropout_mask,
    random_matrix,
    sum_by_row,
    train,
)

Generator = np.random.Generator
MATRIX_COUNTS = (2, 4, 8)
_MASK_RATE = 0.01


def matrix(weights: Weights, pairs: Pairs, generator: Generator | None = None) -> tuple[Array, Backprop]:
    """tanh(W[u; v] + b)"""
    inputs = pairs.stacked
    output = np.tanh(inputs @ weights["W"] + weights["b"])
    return output, lambda d_output: _affine_gradients(inputs, d_output * (1 - output**2))


def wmask(weights: Weights, pairs: Pairs, generator: Generator | None = None) -> tuple[Array, Backprop]:
    """tanh(W[u ⊙ u'; v ⊙ v''] + b). Here `pairs` numbers words by their masks; one without a mask has ones."""
    sides = [("modifier_masks", pairs.modifier, pairs.u), ("head_masks", pairs.head, pairs.v)]
    inputs = np.hstack([np.where(row[:, None] >= 0, weights[key][row], 1) * vector for key, row, vector in sides])
    output = np.tanh(inputs @ weights["W"] + weights["b"])

    def backprop(d_output: Array) -> Weights:
        d_sum = d_output * (1 - output**2)
        gradients = _affine_gradients(inputs, d_sum)
        for (key, row, vector), d_side in zip(sides, np.hsplit(d_sum @ weights["W"].T, 2), strict=True):
            gradients[key] = sum_by_row(row[row >= 0], (d_side * vector)[row >= 0], len(weights[key]))
        return gradients

    return output, backprop


def multimatrix(weights: Weights, pairs: Pairs, generator: Generator | None = None) -> tuple[Array, Backprop]:
    """W relu([W_1[u; v] + b_1; …; W_m[u; v] + b_m]) + b, with the m matrices side by side in `Ws`."""
    inputs = pairs.stacked
    before = inputs @ weights["Ws"] + weights["bs"]
    gate = (before > 0) * dropout_mask(before.shape, 0.1, generator)
    hidden = before * gate

    def backprop(d_output: Array) -> Weights:
        inner = _affine_gradients(inputs, d_output @ weights["W"].T * gate)
        return _affine_gradients(hidden, d_output) | {"Ws": inner["W"], "bs": inner["b"]}

    return hidden @ weights["W"] + weights["b"], backprop


def _affine_gradients(inputs: Array, d_sum: Array) -> Weights:
    return {"W": inputs.T @ d_sum, "b": d_sum.sum(axis=0)}


def _descend(
    name: str, forward: Forward, weights: Weights, examples: Examples, held: Examples, generator: Generator, rate: float
) -> tuple[Weights, float]:
    def batches() -> Iterator[tuple[Pairs, Array]]:
        order = generator.permutation(len(examples.observed))
        for rows in np.array_split(order, len(order) // BATCH + 1):
            yield examples.pairs.at(rows), examples.observed[rows]

    # A mask is near 1 and is rarely used, so it needs far larger steps than a matrix does.
    rates = {key: _MASK_RATE if key.endswith("masks") else rate for key in weights}
    return train(name, forward, weights, batches, [held], generator, rates)


def _linear_start(examples: Examples, held: Examples, generator: Generator) -> Weights:
    """tanh is nearly linear for unit vectors, so the best linear map is a good place to start."""
    best = closed_form.KINDS["full-additive"].fit(examples, held, generator)["AB"]
    return {"W": best, "b": np.zeros(best.shape[1], np.float32)}


def _fit_matrix(examples: Examples, held: Examples, generator: Generator) -> Weights:
    return _descend("matrix", matrix, _linear_start(examples, held, generator), examples, held, generator, 3e-4)[0]


def _by_mask(weights: Weights, pairs: Pairs) -> Pairs:
    return pairs._replace(
        modifier=positions_in(weights["modifiers"], pairs.modifier), head=positions_in(weights["heads"], pairs.head)
    )


def _fit_wmask(examples: Examples, held: Examples, generator: Generator) -> Weights:
    words = {"modifiers": np.unique(examples.pairs.modifier), "heads": np.unique(examples.pairs.head)}
    start = _linear_start(examples, held, generator)
    for side in ("modifier", "head"):
        start[f"{side}_masks"] = np.ones((len(words[f"{side}s"]), examples.observed.shape[1]), np.float32)
    examples, held = (Examples(_by_mask(words, each.pairs), each.observed) for each in (examples, held))
    return words | _descend("wmask", wmask, start, examples, held, generator, 3e-4)[0]


def _fit_multimatrix(examples: Examples, held: Examples, generator: Generator) -> Weights:
    size = examples.observed.shape[1]
    linear = _linear_start(examples, held, generator)["W"]

    def fitted(count: int) -> tuple[Weights, float]:
        # relu(x) - relu(-x) is x, so the first two matrices start as the best linear map.
        extra = (count - 2) * size
        start = {
            "Ws": np.hstack([linear, -linear, random_matrix(generator, 2 * size, extra, size**-0.5)]),
            "bs": np.zeros(count * size),
            "W": np.vstack([np.eye(size), -np.eye(size), np.zeros((extra, size))]),
            "b": np.zeros(size),
        }
        return _descend(f"multimatrix with {count} matrices", multimatrix, start, examples, held, generator, 1e-3)

    return max(map(fitted, MATRIX_COUNTS), key=lambda result: result[1])[0]


KINDS = {
    "matrix": Kind(lambda weights, pairs: matrix(weights, pairs)[0], _fit_matrix),
    "wmask": Kind(lambda weights, pairs: wmask(weights, _by_mask(weights, pairs))[0], _fit_wmask),
    "multimatrix": Kind(lambda weights, pairs: multimatrix(weights, pairs)[0], _fit_multimatrix),
}
