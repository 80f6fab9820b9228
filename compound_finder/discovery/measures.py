"""Association measures of a pair seen `ab` times, whose parts are seen `a` and `b` times in `n` words.

A measure that is undefined is NaN, never infinite.
"""

import numpy as np
from numpy.typing import ArrayLike

from compound_finder.core.arrays import Array


def _log2(values: Array) -> Array:
    return np.log2(np.where(values > 0, values, np.nan))


def _floats(*values: ArrayLike) -> list[Array]:
    return [np.asarray(value, np.float64) for value in values]


def pmi(ab: ArrayLike, a: ArrayLike, b: ArrayLike, n: ArrayLike, discount: float = 0) -> Array:
    """Church and Hanks's ratio in bits. With a discount, it is the logarithm of Mikolov et al.'s score."""
    ab, a, b, n = _floats(ab, a, b, n)
    return _log2((ab - discount) * n / np.where(a * b > 0, a * b, np.nan))


def npmi(ab: ArrayLike, a: ArrayLike, b: ArrayLike, n: ArrayLike) -> Array:
    """PMI scaled to lie between -1 and 1 (Bouma)."""
    ab, n = _floats(ab, n)
    surprise = _log2(n) - _log2(ab)
    return pmi(ab, a, b, n) / np.where(surprise > 0, surprise, np.nan)


def log_likelihood(ab: ArrayLike, a: ArrayLike, b: ArrayLike, n: ArrayLike) -> Array:
    """Dunning's G². As in the textbook it has no sign, so a pair that is too rare scores high too."""
    ab, a, b, n = _floats(ab, a, b, n)
    # In "data data data" a word is both a left and a right part, so the parts' uses can outnumber the words.
    n = np.maximum(n, a + b - ab)
    cells = [(ab, a, b), (a - ab, a, n - b), (b - ab, n - a, b), (n - a - b + ab, n - a, n - b)]
    bits = sum(np.nan_to_num(observed * pmi(observed, row, column, n)) for observed, row, column in cells)
    return np.where(ab > 0, 2 * np.log(2) * np.maximum(bits, 0), np.nan)


def log_dice(ab: ArrayLike, a: ArrayLike, b: ArrayLike) -> Array:
    """Rychlý's measure: 14 where the parts only ever occur together."""
    ab, a, b = _floats(ab, a, b)
    return 14 + _log2(2 * ab) - _log2(a + b)


def keyness(here: ArrayLike, words_here: int, there: ArrayLike, words_there: int) -> Array:
    """Kilgarriff's simple maths: the ratio of the frequencies per million, each with 1 added."""
    here, there = _floats(here, there)
    return (here * 1e6 / max(words_here, 1) + 1) / (there * 1e6 / max(words_there, 1) + 1)
