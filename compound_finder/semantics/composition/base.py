"""The one interface of all composition models."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.semantics.training import Weights


class Pairs(NamedTuple):
    """Unit vectors of modifiers and heads, and which words they are (-1 for one without a row)."""

    u: Array
    v: Array
    modifier: Array
    head: Array

    def at(self, rows: Array) -> "Pairs":
        return Pairs(*(column[rows] for column in self))

    @property
    def stacked(self) -> Array:
        return np.hstack([self.u, self.v])


class Examples(NamedTuple):
    """Pairs of parts, and the observed vector of the compound that each pair makes."""

    pairs: Pairs
    observed: Array


def _float_count(weights: Weights) -> int:
    return sum(value.size for value in weights.values() if value.dtype.kind == "f")


@dataclass(frozen=True)
class Kind:
    apply: Callable[[Weights, Pairs], Array]
    fit: Callable[[Examples, Examples, np.random.Generator], Weights] = lambda *_: {}
    """From training examples, development examples and a source of randomness."""
    parameters: Callable[[Weights], int] = _float_count
