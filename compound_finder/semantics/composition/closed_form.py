"""Models with no weights, or with weights that least squares gives."""

from collections.abc import Callable

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.semantics.composition.base import Examples, Kind, Pairs
from compound_finder.semantics.training import Weights
from compound_finder.semantics.vectors import cosine

_PENALTIES = (0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)


def _mixture(terms: list[Array], observed: Array) -> Array:
    """The scalars by which a sum of the terms comes nearest to the observed vectors."""
    return np.linalg.lstsq(np.stack([term.ravel() for term in terms], axis=1), observed.ravel())[0]


def _best_penalty(fit: Callable[[float], Weights], apply: Callable[[Weights, Pairs], Array], held: Examples) -> Weights:
    return max(map(fit, _PENALTIES), key=lambda weights: cosine(apply(weights, held.pairs), held.observed).mean())


def _ridge(inputs: Array, observed: Array, prior: Array) -> Callable[[float], Array]:
    """Least squares with a penalty on the distance from `prior`."""
    gram, moment = inputs.T @ inputs, inputs.T @ (observed - inputs @ prior)
    return lambda penalty: (prior + np.linalg.solve(gram + penalty * np.eye(len(gram)), moment)).astype(np.float32)


def _dot(a: Array, b: Array) -> Array:
    return (a * b).sum(axis=1, keepdims=True)


def _weighted_additive(weights: Weights, pairs: Pairs) -> Array:
    return weights["alpha_beta"][0] * pairs.u + weights["alpha_beta"][1] * pairs.v


def _fit_weighted_additive(train: Examples, *_: object) -> Weights:
    return {"alpha_beta": _mixture([train.pairs.u, train.pairs.v], train.observed)}


def _dilation_terms(pairs: Pairs) -> list[Array]:
    return [_dot(pairs.u, pairs.u) * pairs.v, _dot(pairs.u, pairs.v) * pairs.u]


def _dilation(weights: Weights, pairs: Pairs) -> Array:
    plain, along_u = _dilation_terms(pairs)
    return plain + (weights["lambda"] - 1) * along_u


def _fit_dilation(train: Examples, *_: object) -> Weights:
    plain, along_u = _mixture(_dilation_terms(train.pairs), train.observed)  # cosines ignore the scale
    return {"lambda": np.array([1 + along_u / max(plain, 1e-6)], np.float32)}


def _full_additive(weights: Weights, pairs: Pairs) -> Array:
    return pairs.stacked @ weights["AB"]


def _fit_full_additive(train: Examples, development: Examples, *_: object) -> Weights:
    identity = np.eye(train.observed.shape[1], dtype=np.float32)
    prior = np.vstack([weight * identity for weight in _fit_weighted_additive(train)["alpha_beta"]])
    solve = _ridge(train.pairs.stacked, train.observed, prior)
    return _best_penalty(lambda penalty: {"AB": solve(penalty)}, _full_additive, development)


def _lexical_function(weights: Weights, pairs: Pairs) -> Array:
    """A modifier's matrix is a shared one plus its own correction, kept as the few heads that it was fitted on."""
    composed = pairs.v @ weights["shared"]
    starts, stops = (np.searchsorted(weights["modifier"], pairs.modifier, side) for side in ("left", "right"))
    for row, own in enumerate(map(slice, starts, stops)):
        composed[row] += weights["heads"][own] @ pairs.v[row] @ weights["duals"][own]
    return composed


def _fit_lexical_function(train: Examples, development: Examples, *_: object) -> Weights:
    order = np.argsort(train.pairs.modifier, kind="stable")
    modifier, heads, observed = train.pairs.modifier[order], train.pairs.v[order], train.observed[order]
    shared = _ridge(heads, observed, np.eye(heads.shape[1], dtype=np.float32))(1.0)
    residual = observed - heads @ shared
    groups = np.split(np.arange(len(order)), np.flatnonzero(np.diff(modifier)) + 1)

    def fit(penalty: float) -> Weights:
        duals = [np.linalg.solve(heads[g] @ heads[g].T + penalty * np.eye(len(g)), residual[g]) for g in groups]
        return {"shared": shared, "modifier": modifier, "heads": heads, "duals": np.vstack(duals).astype(np.float32)}

    return _best_penalty(fit, _lexical_function, development)


KINDS = {
    "head": Kind(lambda _, pairs: pairs.v),
    "modifier": Kind(lambda _, pairs: pairs.u),
    "additive": Kind(lambda _, pairs: pairs.u + pairs.v),
    "weighted-additive": Kind(_weighted_additive, _fit_weighted_additive),
    "multiplicative": Kind(lambda _, pairs: pairs.u * pairs.v),
    "dilation": Kind(_dilation, _fit_dilation),
    "full-additive": Kind(_full_additive, _fit_full_additive),
    "lexical-function": Kind(
        _lexical_function,
        _fit_lexical_function,
        lambda weights: (1 + len(np.unique(weights["modifier"]))) * weights["shared"].size,
    ),
}
