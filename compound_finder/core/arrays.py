"""Array idioms that stand in for loops."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]


def ranges(starts: Array, lengths: Array) -> Array:
    """The ranges `start, start + 1, ..., start + length - 1`, one after another."""
    return np.repeat(starts - starts_of(lengths), lengths) + np.arange(lengths.sum(dtype=np.int64))


def starts_of(lengths: Array) -> Array:
    """Where each item starts when items of these lengths are laid end to end."""
    return np.cumsum(lengths, dtype=np.int64) - lengths


def previous(values: Array, fill: Any = 0) -> Array:
    shifted = np.full_like(values, fill)
    shifted[1:] = values[:-1]
    return shifted


def following(values: Array, fill: Any = 0) -> Array:
    shifted = np.full_like(values, fill)
    shifted[:-1] = values[1:]
    return shifted


def run_starts(values: Array) -> Array:
    """True where a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def place_in_run(values: Array) -> Array:
    """0, 1, 2, ... along each run of equal values."""
    index = np.arange(len(values))
    return index - np.maximum.accumulate(np.where(run_starts(values), index, 0))


def pair_keys(left: Array, right: Array) -> Array:
    """Two ids as one integer. A key is negative if either id is."""
    return left.astype(np.int64) << 32 | right.astype(np.int64)


def split_keys(keys: Array) -> tuple[Array, Array]:
    return keys >> 32, keys & 0xFFFFFFFF


def positions_in(keys: Array, wanted: Array) -> Array:
    """Where each wanted value stands in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1)


def take_or(values: Array, index: Array, missing: Any) -> Array:
    """`values[index]`, with `missing` where the index is negative."""
    if not len(values):
        return np.full(index.shape, missing, values.dtype)
    return np.where(index >= 0, values[np.maximum(index, 0)], missing)


def tally(ids: Array, weights: Array, size: int) -> Array:
    """The whole-number sum of the weights of each id."""
    return np.bincount(ids, weights, size).astype(np.int64)


def number_strings(strings: Sequence[str]) -> tuple[Array, list[str]]:
    """An id for each string, and the distinct strings in order of first appearance."""
    # Not pandas.factorize, which compares strings only as far as their first NUL.
    ids: dict[str, int] = {}
    first_seen = np.fromiter(map(ids.setdefault, strings, range(len(strings))), np.int32, len(strings))
    rank = np.cumsum(first_seen == np.arange(len(strings)), dtype=np.int32) - 1
    return rank[first_seen], list(ids)


class KeyCounter:
    """Counts equal integers, in memory that follows the number of distinct ones."""

    def __init__(self) -> None:
        self._keys = self._counts = np.zeros(0, np.int64)
        self._backlog: list[Array] = []

    def add(self, keys: Array) -> None:
        self._backlog.append(keys)
        if sum(map(len, self._backlog)) > max(len(self._keys), 2**21):
            self.result()

    def result(self) -> tuple[Array, Array]:
        """The distinct keys in order, and how often each was added."""
        keys, counts = np.unique(np.concatenate([self._keys[:0], *self._backlog]), return_counts=True)
        known = positions_in(self._keys, keys)
        self._counts[known[known >= 0]] += counts[known >= 0]
        places = np.searchsorted(self._keys, keys[known < 0])
        self._keys = np.insert(self._keys, places, keys[known < 0])
        self._counts, self._backlog = np.insert(self._counts, places, counts[known < 0]), []
        return self._keys, self._counts


class RowCounter:
    """Counts equal rows of non-negative integers, in memory that follows the number of distinct rows."""

    def __init__(self) -> None:
        self._batches: list[tuple[Array, Array]] = []

    def add(self, rows: Array) -> None:
        self._batches.append((rows, np.ones(len(rows), np.int64)))
        # Merging only when the backlog has outgrown the table keeps the total work linear.
        if sum(len(counts) for _, counts in self._batches[1:]) > max(len(self._batches[0][1]), 2**20):
            self._batches = [self.result()]

    def result(self) -> tuple[Array, Array]:
        """The distinct rows and how often each was added."""
        rows, counts = (np.concatenate(parts) for parts in zip(*self._batches, strict=True))
        ids = rows[:, 0]
        for column in rows.T[1:]:
            ids = pd.factorize(pair_keys(ids, column))[0]
        distinct = np.empty((ids.max(initial=-1) + 1, rows.shape[1]), rows.dtype)
        distinct[ids] = rows
        return distinct, tally(ids, counts, len(distinct))
