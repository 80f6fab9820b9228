"""Training a thinc model to point where the observed vectors do, with early stopping."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from compound_finder.core.arrays import Array
from compound_finder.core.progress import report
from compound_finder.semantics.vectors import cosine, unit

if TYPE_CHECKING:
    from thinc.api import Model

Weights = dict[str, Array]
Backprop = Callable[[Array], Weights]
Forward = Callable[[Weights, Any, np.random.Generator | None], tuple[Array, Backprop]]
"""Gives outputs, and the way from their gradient to those of the weights. A generator turns dropout on."""

BATCH = 256
_MOST_EPOCHS = 60
_PATIENCE = 3


def cosine_loss(output: Array, target: Array) -> tuple[float, Array]:
    """The mean cosine distance to unit targets, and its gradient."""
    length = np.maximum(np.linalg.norm(output, axis=1, keepdims=True), 1e-6)
    similarity = cosine(output, target)[:, None]
    return float(1 - similarity.mean()), (unit(output) * similarity - target) / (length * len(output))


def dropout_mask(shape: tuple[int, ...], rate: float, generator: np.random.Generator | None) -> Array:
    if generator is None:
        return np.ones(1, np.float32)
    return (generator.random(shape, np.float32) >= rate) / np.float32(1 - rate)


def random_matrix(generator: np.random.Generator, rows: int, columns: int, scale: float) -> Array:
    return generator.standard_normal((rows, columns), np.float32) * np.float32(scale)


def sum_by_row(rows: Array, values: Array, count: int) -> Array:
    """The gradient of a table from that of the rows that were looked up in it."""
    picks = sparse.csr_array((np.ones(len(rows), values.dtype), (rows, np.arange(len(rows)))), (count, len(rows)))
    return picks @ values


def train(
    name: str,
    forward: Forward,
    weights: Weights,
    batches: Callable[[], Iterable[tuple[Any, Array]]],
    development: list[tuple[Any, Array]],
    generator: np.random.Generator,
    rates: Mapping[str, float],
) -> tuple[Weights, float]:
    """The weights of the epoch with the best mean cosine on the development batches, and that cosine."""
    from thinc.api import Adam

    model = _as_model(name, forward, weights, generator)
    optimizers = {key: Adam(rates[key], use_averages=False) for key in weights}

    def checkpoint() -> tuple[Weights, float]:
        score = np.concatenate([cosine(model.predict(inputs), target) for inputs, target in development]).mean()
        return {key: np.array(model.get_param(key)) for key in weights}, float(score)

    best, stale = checkpoint(), 0
    for epoch in range(_MOST_EPOCHS):
        report(f"Training {name}", epoch)
        for inputs, target in batches():
            output, backprop = model.begin_update(inputs)
            backprop(cosine_loss(output, target)[1])
            for key, optimizer in optimizers.items():
                model.set_param(key, optimizer((model.id, key), model.get_param(key), model.get_grad(key))[0])
        latest = checkpoint()
        stale = 0 if latest[1] > best[1] + 2e-4 else stale + 1
        best = max(best, latest, key=lambda each: each[1])
        if stale == _PATIENCE:
            break
        for optimizer in optimizers.values():
            optimizer.learn_rate /= 2 if stale else 1
    return best


def _as_model(name: str, forward: Forward, weights: Weights, generator: np.random.Generator) -> "Model":
    from thinc.api import Model

    def run(model: Any, inputs: Any, is_train: bool) -> tuple[Array, Callable[[Array], None]]:
        output, backprop = forward(
            {key: model.get_param(key) for key in weights}, inputs, generator if is_train else None
        )

        def accumulate(d_output: Array) -> None:
            for key, gradient in backprop(d_output).items():
                model.set_grad(key, np.ascontiguousarray(gradient, np.float32))

        return output, accumulate

    start: dict[str, Any] = {key: np.array(value, np.float32, order="C") for key, value in weights.items()}
    return Model(name, run, params=start)
