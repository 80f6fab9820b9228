"""Mikolov-style passes over the table of distinct sequences, and the choice of what to list."""

from collections.abc import Iterator
from itertools import chain, islice, repeat

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, following, pair_keys, previous, take_or, tally
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.sequences import HYPHENATED
from compound_finder.discovery.settings import Settings

_HEAD_START_BITS = (6, 3)  # how far above the final threshold the first passes are


def thresholds(settings: Settings) -> Iterator[float]:
    """Falling to `settings.threshold`, which the last pass has however few there are."""
    early = _HEAD_START_BITS[max(len(_HEAD_START_BITS) + 1 - (settings.passes or 99), 0) :]
    return islice((settings.threshold + bits for bits in chain(early, repeat(0))), settings.passes)


def grow(ngrams: Ngrams, settings: Settings) -> Array:
    """True for each entry that some sequence joined."""
    sequences = ngrams.sequences
    joined = np.zeros(len(ngrams.frequency), bool)

    # A hyphenated word is one unit from the start, and a compound if it would have joined.
    start = np.flatnonzero(sequences.role & HYPHENATED == 0)
    size = np.diff(start, append=len(sequences)).astype(np.int8)
    first, length = start[size > 1], size[size > 1]
    passed = _strength(ngrams, settings, first, length - 1, np.ones_like(length)) >= settings.threshold
    joined[ngrams.entry_at(first[passed], length[passed])] = True

    for threshold in thresholds(settings):
        left = np.flatnonzero(sequences.room[start] > size)
        strength = np.full(len(start), -np.inf)
        strength[left] = _strength(ngrams, settings, start[left], size[left], size[left + 1])
        chosen = _strongest_first(np.where(strength >= threshold, strength, -np.inf))
        if not len(chosen) and threshold == settings.threshold:
            break
        size[chosen] += size[chosen + 1]
        joined[ngrams.entry_at(start[chosen], size[chosen])] = True

        # A sequence in which no pair is strong enough for any pass will never change again.
        sequence = np.cumsum(sequences.opens[start])
        kept = np.bincount(sequence, strength >= settings.threshold)[sequence] > 0
        kept[chosen + 1] = False
        start, size = start[kept], size[kept]
    return joined


def _strength(ngrams: Ngrams, settings: Settings, first: Array, left: Array, right: Array) -> Array:
    """Discounted PMI of units of these sizes, or minus infinity where they may not join."""
    entry = ngrams.entry_at(first, left + right)
    may_join = take_or(ngrams.is_listable & (ngrams.frequency >= settings.min_count), entry, False)
    at = np.flatnonzero(may_join)
    at = at[ngrams.sequences.can_stand_alone(first[at], left[at] + right[at])]
    together = ngrams.frequency[entry[at]]

    def unit_count(start: Array, size: Array, single: Array) -> Array:
        several = np.flatnonzero(size > 1)
        single[several] = take_or(ngrams.frequency, ngrams.entry_at(start[several], size[several]), 0)
        return np.maximum(single, together)

    vocabulary, first, second = ngrams.vocabulary, first[at], first[at] + left[at]
    a = unit_count(first, left[at], vocabulary.count[ngrams.sequences.word[first]])
    b = unit_count(second, right[at], vocabulary.head_count[ngrams.head[second]])
    strength = np.full(len(entry), -np.inf)
    strength[at] = np.nan_to_num(pmi(together, a, b, vocabulary.total, settings.effective_discount), nan=-np.inf)
    return strength


def _strongest_first(strength: Array) -> Array:
    """The pairs that join if the strongest goes first and each unit joins once. The left wins a tie."""
    pair = np.flatnonzero(strength > -np.inf)
    chosen = [pair[:0]]
    while len(pair):
        value = strength[pair]
        shares_left = pair == previous(pair, -2) + 1
        shares_right = following(shares_left)
        wins = ~(shares_left & (previous(value) >= value)) & ~(shares_right & (following(value) > value))
        chosen.append(pair[wins])
        pair = pair[~(wins | shares_left & previous(wins) | shares_right & following(wins))]
    return np.concatenate(chosen)


def without_fragments(ngrams: Ngrams, listed: Array) -> Array:
    """Leave out each entry all of whose uses lie inside one longer listed entry."""
    keys, weights = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for length in np.unique(ngrams.length[listed & (ngrams.length > 2)]).tolist():
        first = np.flatnonzero(ngrams.sequences.room >= length)
        first = first[take_or(listed, ngrams.entry_at(first, length), False)]
        outer = ngrams.entry_at(first, length)
        for inner_length in range(2, length):
            for offset in range(length - inner_length + 1):
                inner = ngrams.entry_at(first + offset, inner_length)
                found = take_or(listed, inner, False)
                keys.append(pair_keys(inner[found], outer[found]))
                weights.append(ngrams.weight[first[found]])
    pair, pairs = pd.factorize(np.concatenate(keys))
    inner = pairs >> 32
    kept = listed.copy()
    kept[inner[tally(pair, np.concatenate(weights), len(pairs)) >= ngrams.frequency[inner]]] = False
    return kept
