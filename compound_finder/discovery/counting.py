"""Counting a corpus's noun sequences, and from them every run of their words."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from compound_finder.core.archive import narrow
from compound_finder.core.arrays import Array, RowCounter, pair_keys, previous, tally
from compound_finder.core.errors import warn
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.progress import report
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.bonds import Bonds
from compound_finder.discovery.heads import Heads
from compound_finder.discovery.ngrams import Level, Ngrams, SpanEntries
from compound_finder.discovery.sequence_finder import SequenceFinder
from compound_finder.discovery.sequences import ROLE_BITS, Sequences


class _EntryColumns(NamedTuple):
    frequency: Array
    counts_off_pattern: Array
    is_listable: Array
    place: Array
    length: Array


def count_ngrams(corpus: Corpus, pattern: str, bonds: Bonds | None) -> Ngrams:
    finder = SequenceFinder(corpus.vocabulary, pattern, bonds)
    sequences, weight = _distinct_sequences(corpus, finder)
    report("Counting n-grams")
    heads = Heads.of(sequences, weight, corpus.vocabulary)
    head = heads(previous(sequences.word), sequences.word)
    entry_at, levels, columns = SpanEntries(sequences), [], []

    first = np.flatnonzero(sequences.remaining > 1)
    prefix, first_entry = sequences.word[first], 0
    for length in range(2, int(sequences.remaining.max(initial=2)) + 1):
        entry_keys, entry = np.unique(pair_keys(prefix, head[first + length - 1]), return_inverse=True)
        counted, of_level = _count_level(sequences, weight[first], first, length, entry)
        entry_at.set(first[counted], length, first_entry + entry[counted])
        columns.append(of_level)

        goes_on = sequences.remaining[first] > length
        first, prefix = first[goes_on], prefix[goes_on]
        prefix_keys, prefix = np.unique(pair_keys(prefix, sequences.word[first + length - 1]), return_inverse=True)
        levels.append(Level(entry_keys, prefix_keys, first_entry))
        first_entry += len(entry_keys)

    return Ngrams(
        vocabulary=corpus.vocabulary,
        pattern=pattern,
        finder=finder,
        heads=heads,
        levels=levels,
        entry_at=entry_at,
        sequences=sequences,
        weight=weight,
        head=head,
        standalone=_count_standalone(sequences, weight, entry_at, first_entry),
        **_EntryColumns(*map(np.concatenate, zip(*columns, strict=True)))._asdict(),
    )


def rows_by_length(finder: SequenceFinder, view: ShardView) -> tuple[list[Array], int]:
    """A shard's sequences, in a table for each length, and how many were too long."""
    sequences, _, too_long = finder(view.word, view.tag)
    word_and_role = sequences.word.astype(np.uint32) << ROLE_BITS | sequences.role
    first = np.flatnonzero(sequences.opens)
    size = sequences.remaining[first]
    return [word_and_role[first[size == n, None] + np.arange(n)] for n in np.unique(size)], too_long


def _distinct_sequences(corpus: Corpus, finder: SequenceFinder) -> tuple[Sequences, Array]:
    """Each sequence once, and for each of its words how often the corpus has that sequence."""
    counters: dict[int, RowCounter] = defaultdict(RowCounter)
    counters[2].add(np.zeros((0, 2), np.uint32))
    skipped = 0
    for groups, too_long in corpus.map(partial(rows_by_length, finder), "Counting noun sequences"):
        skipped += too_long
        for rows in groups:
            counters[rows.shape[1]].add(rows)
    if skipped:
        warn(f"skipped runs of nouns past the limit of {MAX_SEQUENCE_WORDS}, as lists: {skipped:,}")

    tables = [counters.pop(length).result() for length in sorted(counters)]
    word_and_role = np.concatenate([rows.ravel() for rows, _ in tables])
    word, role = (word_and_role >> ROLE_BITS).astype(np.int32), (word_and_role % 2**ROLE_BITS).astype(np.uint8)
    remaining = [np.tile(np.arange(rows.shape[1], 0, -1, dtype=np.int8), len(rows)) for rows, _ in tables]
    weight = [np.repeat(narrow(counts), rows.shape[1]) for rows, counts in tables]
    return Sequences(word, role, np.concatenate(remaining)), np.concatenate(weight)


def _count_level(
    sequences: Sequences, weight: Array, first: Array, length: int, entry: Array
) -> tuple[Array, _EntryColumns]:
    """Which of the spans of one length count as uses, and the columns of their entries."""
    size = int(entry.max(initial=-1)) + 1

    def uses(spans: Array) -> Array:
        return tally(entry, weight * spans, size)

    whole, on_pattern = sequences.is_whole(first, length), sequences.is_on_pattern(first, length)
    counts_off_pattern = _is_usual(uses(whole & on_pattern), uses(whole))
    counted = whole & (on_pattern | counts_off_pattern[entry])
    frequency = uses(counted)
    is_listable = _is_usual(uses(counted & sequences.can_stand_alone(first, length)), frequency)
    place = np.empty(size, np.int32)
    place[entry] = first
    return counted, _EntryColumns(frequency, counts_off_pattern, is_listable, place, np.full(size, length, np.int8))


def _is_usual(some: Array, of_all: Array) -> Array:
    """Whether some uses are more than slips of the writer or the tagger: one in five, or any among few.

    So a stray "united states" does not draw every "United States" into a list of common nouns.
    """
    return (some > 0) & (of_all <= 5 * some + 10)


def _count_standalone(sequences: Sequences, weight: Array, entry_at: SpanEntries, entries: int) -> Array:
    """Uses that no longer noun sequence contains. Under `nouns`, a name before one does not count."""
    longest = np.zeros(len(sequences), np.int8)
    first: Array = np.arange(len(sequences), dtype=np.int32)
    for length in range(2, int(sequences.remaining.max(initial=0)) + 1):
        first = first[sequences.remaining[first] >= length]
        counted = first[entry_at(first, length) >= 0]
        longest[counted[sequences.can_stand_alone(counted, length)]] = length
    first = np.flatnonzero(longest)
    stop = first + longest[first]
    first = first[stop > previous(np.maximum.accumulate(stop))]  # the others lie inside an earlier one
    return tally(entry_at(first, longest[first]), weight[first], entries)
