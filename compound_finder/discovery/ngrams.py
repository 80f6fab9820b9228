"""Exact counts of every run of words inside noun sequences."""

from collections import defaultdict
from typing import Self

import numpy as np

from compound_finder.core.archive import narrow
from compound_finder.core.arrays import (
    Array,
    RowCounter,
    pair_keys,
    positions_in,
    previous,
    starts_of,
    take_or,
    tally,
)
from compound_finder.core.errors import warn
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.progress import report
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import UNKNOWN, Phrases
from compound_finder.discovery.sequence_finder import SequenceFinder
from compound_finder.discovery.sequences import ROLE_BITS, Sequences


def _is_usual(some: Array, of_all: Array) -> Array:
    """Whether some uses are more than slips of the writer or the tagger: one in five, or any among few.

    So a stray "united states" does not draw every "United States" into a list of common nouns.
    """
    return (some > 0) & (of_all <= 5 * some + 10)


class Ngrams:
    """The table of distinct sequences, and an entry for each run of two or more of their words.

    An entry is its words with the last made singular. `entry_at` leads from the table to entries.
    """

    def __init__(self, sequences: Sequences, weight: Array, vocabulary: Vocabulary, pattern: str) -> None:
        self.sequences, self.weight, self.vocabulary, self.pattern = sequences, weight, vocabulary, pattern
        self._takes_rival = self._pairs_that_take_the_rival()
        self.head = self.heads(previous(sequences.word), sequences.word)
        self._span_base = starts_of(sequences.room - 1).astype(np.uint32)
        self._span_entry = np.full(int((sequences.room - 1).sum(dtype=np.int64)), -1, np.int32)
        self._levels: list[tuple[Array, Array, int]] = []  # keys of entries, keys of prefixes, first entry

        columns = [(np.zeros(0, np.int64), *[np.zeros(0, bool)] * 2, np.zeros(0, np.int32), np.zeros(0, np.int8))]
        first = np.flatnonzero(sequences.room > 1)
        prefix, entries = sequences.word[first], 0
        for length in range(2, int(sequences.room.max(initial=0)) + 1):
            keys, entry = np.unique(pair_keys(prefix, self.head[first + length - 1]), return_inverse=True)
            columns.append(self._count_level(first, length, entry, len(keys), entries))
            longer = sequences.room[first] > length
            first, prefix = first[longer], prefix[longer]
            prefixes, prefix = np.unique(pair_keys(prefix, sequences.word[first + length - 1]), return_inverse=True)
            self._levels.append((keys, prefixes, entries))
            entries += len(keys)
        self.frequency, self.counts_doubtful, self.is_listable, self._place, self.length = map(
            np.concatenate, zip(*columns, strict=True)
        )
        self.standalone = self._count_standalone()

    @classmethod
    def of(cls, corpus: Corpus, pattern: str) -> Self:
        finder = SequenceFinder(corpus.vocabulary, pattern)

        def rows_by_length(view: ShardView) -> tuple[list[Array], int]:
            sequences, _, too_long = finder(view.word, view.tag)
            code = sequences.word.astype(np.uint32) << ROLE_BITS | sequences.role
            first = np.flatnonzero(sequences.opens)
            size = sequences.room[first]
            return [code[first[size == n, None] + np.arange(n)] for n in np.unique(size)], too_long

        counters: dict[int, RowCounter] = defaultdict(RowCounter)
        counters[2].add(np.zeros((0, 2), np.uint32))
        skipped = 0
        for groups, too_long in corpus.map(rows_by_length, "Counting noun sequences"):
            skipped += too_long
            for rows in groups:
                counters[rows.shape[1]].add(rows)
        if skipped:
            warn(f"skipped runs of nouns past the limit of {MAX_SEQUENCE_WORDS}, as lists: {skipped:,}")
        report("Counting n-grams")
        tables = [counters.pop(length).result() for length in sorted(counters)]
        code = np.concatenate([rows.ravel() for rows, _ in tables])
        room = np.concatenate([np.tile(np.arange(r.shape[1], 0, -1, dtype=np.int8), len(r)) for r, _ in tables])
        weight = np.concatenate([np.repeat(narrow(counts), rows.shape[1]) for rows, counts in tables])
        role = (code & (2**ROLE_BITS - 1)).astype(np.uint8)
        return cls(Sequences((code >> ROLE_BITS).astype(np.int32), role, room), weight, corpus.vocabulary, pattern)

    def entry_at(self, first: Array, length: Array | int) -> Array:
        """The entry that each span of the table is a use of, or -1."""
        return self._span_entry[self._span_base[first] + (np.asarray(length, np.int64) - 2)]

    def heads(self, before: Array, word: Array) -> Array:
        """Each word's singular, given the word before it: rotor axes are axis, battle axes are axe."""
        head = take_or(self.vocabulary.singular, word, UNKNOWN)
        rival = take_or(self.vocabulary.rival_singular, word, UNKNOWN)
        either = np.flatnonzero(head != rival)
        chosen = either[positions_in(self._takes_rival, pair_keys(before[either], word[either])) >= 0]
        head[chosen] = rival[chosen]
        return head

    def with_singular_heads(self, phrases: Phrases) -> Phrases:
        before = phrases.words[np.arange(len(phrases)), np.maximum(phrases.length - 2, 0)]
        return phrases.with_heads(self.heads(before, phrases.head))

    def phrases(self, entries: Array) -> Phrases:
        first, length = self._place[entries], self.length[entries].astype(np.int64)
        columns = np.arange(length.max(initial=1))
        words = take_or(self.sequences.word, np.where(columns < length[:, None], first[:, None] + columns, -1), UNKNOWN)
        return Phrases(words, length).with_heads(self.head[first + length - 1])

    def entries(self, words: Array) -> Array:
        """The entry of each row of two or more words, or -1."""
        if words.shape[1] - 2 >= len(self._levels):
            return np.full(len(words), -1)
        prefix = words[:, 0]
        for column, (_, prefixes, _) in zip(words.T[1:-1], self._levels, strict=False):
            prefix = positions_in(prefixes, pair_keys(prefix, column))
        keys, _, base = self._levels[words.shape[1] - 2]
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

    def count_of(self, phrases: Phrases, *, as_head: bool = True) -> Array:
        counts = np.zeros(len(phrases), np.int64)
        for rows, words in phrases.by_length():
            counts[rows] = self.count(words, as_head=as_head)
        return counts

    def _pairs_that_take_the_rival(self) -> Array:
        vocabulary, word = self.vocabulary, self.sequences.word
        has_two = vocabulary.singular != vocabulary.rival_singular
        is_option = np.zeros(len(vocabulary), bool)
        is_option[vocabulary.singular[has_two]] = is_option[vocabulary.rival_singular[has_two]] = True
        at = np.flatnonzero(is_option[word] & ~self.sequences.opens)
        seen, pair = np.unique(pair_keys(word[at - 1], word[at]), return_inverse=True)
        uses = tally(pair, self.weight[at], len(seen))

        plural = np.flatnonzero(has_two[word] & ~self.sequences.opens)
        usual, rival = (
            take_or(uses, positions_in(seen, pair_keys(word[plural - 1], singulars[word[plural]])), 0)
            for singulars in (vocabulary.singular, vocabulary.rival_singular)
        )
        return np.unique(pair_keys(word[plural - 1], word[plural])[rival > usual])

    def _count_level(self, first: Array, length: int, entry: Array, size: int, base: int) -> tuple[Array, ...]:
        sequences, weight = self.sequences, self.weight[first]
        whole, common = sequences.is_whole(first, length), sequences.is_common(first, length)
        counts_doubtful = _is_usual(tally(entry, weight * (whole & common), size), tally(entry, weight * whole, size))
        counted = whole & (common | counts_doubtful[entry])
        frequency = tally(entry, weight * counted, size)
        alone = tally(entry, weight * (counted & sequences.can_stand_alone(first, length)), size)
        self._span_entry[self._span_base[first[counted]] + (length - 2)] = base + entry[counted]
        place = np.empty(size, np.int32)
        place[entry] = first
        return frequency, counts_doubtful, _is_usual(alone, frequency), place, np.full(size, length, np.int8)

    def _count_standalone(self) -> Array:
        """Uses that no longer noun sequence contains. Under `nouns`, a name before one does not count."""
        longest = np.zeros(len(self.sequences), np.int8)
        first: Array = np.arange(len(self.sequences), dtype=np.int32)
        for length in range(2, len(self._levels) + 2):
            first = first[self.sequences.room[first] >= length]
            counted = first[self.entry_at(first, length) >= 0]
            longest[counted[self.sequences.can_stand_alone(counted, length)]] = length
        first = np.flatnonzero(longest)
        stop = first + longest[first]
        first = first[stop > previous(np.maximum.accumulate(stop))]
        return tally(self.entry_at(first, longest[first]), self.weight[first], len(self.frequency))
