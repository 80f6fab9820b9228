"""Noun sequences as arrays, and questions about spans of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from compound_finder.core.arrays import Array, previous

# What a word is within its sequence.
HYPHENATED = 1  # to the word before
BOUND = 2  # half of a hyphenated word that is no full noun (e-mail, start-up)
NO_HEAD = 4  # can only modify
OFF_PATTERN = 8  # a name or participle that the pattern does not allow: counts if also seen as a noun here
NAME_AS_HEAD = 16  # an acronym, which is as good as a common noun when it modifies
ROLE_BITS = 5

Length = Any  # of spans: one number, or an array with one for each


@dataclass(frozen=True)
class Sequences:
    """Sequences laid end to end, a row a word."""

    word: Array
    role: Array
    remaining: Array  # words from this one to the end of its sequence

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def opens(self) -> Array:
        return previous(self.remaining, 1) == 1

    def has(self, role: int, at: Array | slice = slice(None)) -> Array:
        return self.role[at] & role > 0

    def is_whole(self, first: Array, length: Length) -> Array:
        """Whether each span starts and ends outside hyphenated words."""
        return ~self._hyphenated[first] & ~self._hyphenated[first + length]

    def is_on_pattern(self, first: Array, length: Length) -> Array:
        """Whether the pattern allows each span as it was tagged."""
        off_pattern = self._off_pattern_before[first + length] - self._off_pattern_before[first]
        return (off_pattern == 0) & ~self.has(NAME_AS_HEAD, first + length - 1)

    def can_stand_alone(self, first: Array, length: Length) -> Array:
        """Whether each span ends in a noun, and is more than one hyphenated word with a bound half."""
        stop = first + length
        spaces = self._spaces_before[stop] - self._spaces_before[first + 1]
        bound = self._bound_before[stop] - self._bound_before[first]
        return ~self.has(NO_HEAD, stop - 1) & ((spaces > 0) | (bound == 0))

    @cached_property
    def _hyphenated(self) -> Array:
        return np.append(self.has(HYPHENATED), False)

    @cached_property
    def _off_pattern_before(self) -> Array:
        return _running_total(self.has(OFF_PATTERN))

    @cached_property
    def _spaces_before(self) -> Array:
        return _running_total(~self.has(HYPHENATED))

    @cached_property
    def _bound_before(self) -> Array:
        return _running_total(self.has(BOUND))


def _running_total(flags: Array) -> Array:
    # One byte is enough: it wraps around, but differences within a sequence are small.
    return np.concatenate([np.zeros(1, np.uint8), np.cumsum(flags, dtype=np.uint8)])
