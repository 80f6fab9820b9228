"""The counts of every run of words inside noun sequences, and how to look them up."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import (
    Array,
    pair_keys,
    positions_in,
    starts_of,
    take_or,
)
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.heads import Heads
from compound_finder.discovery.phrases import UNKNOWN, Phrases
from compound_finder.discovery.sequence_finder import SequenceFinder
from compound_finder.discovery.sequences import Sequences


class Level(NamedTuple):
    """The runs of one length, as a level of a trie. A key is a shorter run's number and the next word."""

    entry_keys: Array  # with the last word in the singular
    prefix_keys: Array  # of the runs that longer ones start with
    first_entry: int


class SpanEntries:
    """For each span of two or more words in the table of sequences, the entry that it is a use of, or -1."""

    def __init__(self, sequences: Sequences) -> None:
        spans_from_here = sequences.remaining - 1
        self._first_span = starts_of(spans_from_here).astype(np.uint32)
        self._entry = np.full(int(spans_from_here.sum(dtype=np.int64)), -1, np.int32)

    def __call__(self, first: Array, length: Array | int) -> Array:
        return self._entry[self._first_span[first] + (np.asarray(length, np.int64) - 2)]

    def set(self, first: Array, length: int, entry: Array) -> None:
        self._entry[self._first_span[first] + (length - 2)] = entry


@dataclass(frozen=True, kw_only=True)
class Ngrams:
    """The table of distinct sequences, and an entry for each run of two or more of their words.

    An entry is its words with the last made singular. `counting.count_ngrams` makes all this.
    """

    vocabulary: Vocabulary
    pattern: str
    finder: SequenceFinder
    heads: Heads
    levels: list[Level]
    entry_at: SpanEntries

    # For each word of the table:
    sequences: Sequences
    weight: Array  # how often the corpus has its sequence
    head: Array  # its singular

    # For each entry:
    frequency: Array
    standalone: Array
    counts_off_pattern: Array  # whether its uses as a name or participle count too
    is_listable: Array
    place: Array  # of one of its uses in the table
    length: Array

    def with_singular_heads(self, phrases: Phrases) -> Phrases:
        before = phrases.words[np.arange(len(phrases)), np.maximum(phrases.length - 2, 0)]
        return phrases.with_heads(self.heads(before, phrases.head))

    def phrases(self, entries: Array) -> Phrases:
        first, length = self.place[entries], self.length[entries].astype(np.int64)
        columns = np.arange(length.max(initial=1))
        words = take_or(self.sequences.word, np.where(columns < length[:, None], first[:, None] + columns, -1), UNKNOWN)
        return Phrases(words, length).with_heads(self.head[first + length - 1])

    def entries(self, words: Array) -> Array:
        """The entry of each row of two or more words, or -1."""
        if words.shape[1] - 2 >= len(self.levels):
            return np.full(len(words), -1)
        prefix = words[:, 0]
        for column, (_, prefixes, _) in zip(words.T[1:-1], self.levels, strict=False):
            prefix = positions_in(prefixes, pair_keys(prefix, column))
        keys, _, base = self.levels[words.shape[1] - 2]
        found = positions_in(keys, pair_keys(prefix, self.heads(words[:, -2], words[:, -1])))
        return np.where(found >= 0, found + base, -1)

    def entries_of(self, phrases: Phrases) -> Array:
        found = np.full(len(phrases), -1)
        for rows, words in phrases.by_length():
            if words.shape[1] > 1:
                found[rows] = self.entries(words)
        return found

    def count(self, words: Array, *, as_head: bool = True) -> Array:
        """c(x) of each row: a word in the whole corpus, several words inside noun sequences."""
        if words.shape[1] > 1:
            return take_or(self.frequency, self.entries(words), 0)
        if as_head:
            return take_or(self.vocabulary.head_count, take_or(self.vocabulary.singular, words[:, 0], -1), 0)
        return take_or(self.vocabulary.count, words[:, 0], 0)

    def count_of(self, phrases: Phrases) -> Array:
        counts = np.zeros(len(phrases), np.int64)
        for rows, words in phrases.by_length():
            counts[rows] = self.count(words)
        return counts
