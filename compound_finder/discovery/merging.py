"""Mikolov-style passes over the table of distinct sequences, and the choice of what to list."""

from collections.abc import Iterator
from itertools import chain, islice, repeat

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, following, pair_keys, previous, split_keys, take_or, tally
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.sequences import HYPHENATED
from compound_finder.discovery.settings import Settings

_HEAD_START_BITS = [6, 3]  # how far above the final threshold the first passes are


def thresholds(settings: Settings) -> Iterator[float]:
    """Falling to `settings.threshold`, which the last pass has however few there are."""
    head_starts = _HEAD_START_BITS
    if settings.passes is not None and settings.passes <= len(head_starts):
        head_starts = head_starts[len(head_starts) - (settings.passes - 1) :]
    return islice((settings.threshold + bits for bits in chain(head_starts, repeat(0))), settings.passes)


def grow(ngrams: Ngrams, settings: Settings) -> Array:
    """For each entry, the uses in which its words joined into one unit."""
    sequences = ngrams.sequences
    joined = np.zeros(len(ngrams.frequency), np.int64)

    def join(first: Array, length: Array) -> None:
        np.add.at(joined, ngrams.entry_at(first, length), ngrams.weight[first].astype(np.int64))

    # The units that sequences consist of so far. A hyphenated word is one from the start.
    start = np.flatnonzero(~sequences.has(HYPHENATED))
    size = np.diff(start, append=len(sequences)).astype(np.int8)
    first, length = start[size > 1], size[size > 1]
    would_have_joined = _strength(ngrams, settings, first, length - 1, np.ones_like(length)) >= settings.threshold
    join(first[would_have_joined], length[would_have_joined])

    for threshold in thresholds(settings):
        has_next = np.flatnonzero(sequences.remaining[start] > size)
        strength = np.full(len(start), -np.inf)  # of each unit with the next
        strength[has_next] = _strength(ngrams, settings, start[has_next], size[has_next], size[has_next + 1])
        chosen = _strongest_first(np.where(strength >= threshold, strength, -np.inf))
        if not len(chosen) and threshold == settings.threshold:
            break
        size[chosen] += size[chosen + 1]
        join(start[chosen], size[chosen])

        sequence = np.cumsum(sequences.opens[start])
        may_still_change = np.bincount(sequence, strength >= settings.threshold)[sequence] > 0
        was_absorbed = np.zeros(len(start), bool)
        was_absorbed[chosen + 1] = True
        kept = may_still_change & ~was_absorbed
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
    left_uses = unit_count(first, left[at], vocabulary.count[ngrams.sequences.word[first]])
    right_uses = unit_count(second, right[at], vocabulary.head_count[ngrams.head[second]])
    strength = np.full(len(entry), -np.inf)
    bits = pmi(together, left_uses, right_uses, vocabulary.total, settings.effective_discount)
    strength[at] = np.nan_to_num(bits, nan=-np.inf)
    return strength


def _strongest_first(strength: Array) -> Array:
    """The pairs that join if the strongest goes first and each unit joins once. The left wins a tie."""
    pair = np.flatnonzero(strength > -np.inf)
    chosen = [pair[:0]]
    while len(pair):
        value = strength[pair]
        overlaps_left = pair == previous(pair, -2) + 1
        overlaps_right = following(overlaps_left)
        loses_to_left = overlaps_left & (previous(value) >= value)
        loses_to_right = overlaps_right & (following(value) > value)
        wins = ~loses_to_left & ~loses_to_right
        lost_a_unit = (overlaps_left & previous(wins)) | (overlaps_right & following(wins))
        chosen.append(pair[wins])
        pair = pair[~wins & ~lost_a_unit]
    return np.concatenate(chosen)


def without_fragments(ngrams: Ngrams, listed: Array) -> Array:
    """Leave out each entry all of whose uses lie inside one longer listed entry."""
    keys, weights = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for length in np.unique(ngrams.length[listed & (ngrams.length > 2)]).tolist():
        first = np.flatnonzero(ngrams.sequences.remaining >= length)
        first = first[take_or(listed, ngrams.entry_at(first, length), False)]
        outer = ngrams.entry_at(first, length)
        for inner_length in range(2, length):
            for offset in range(length - inner_length + 1):
                inner = ngrams.entry_at(first + offset, inner_length)
                found = take_or(listed, inner, False)
                keys.append(pair_keys(inner[found], outer[found]))
                weights.append(ngrams.weight[first[found]])
    pair, pairs = pd.factorize(np.concatenate(keys))
    inner, _ = split_keys(pairs)
    kept = listed.copy()
    uses_inside = tally(pair, np.concatenate(weights), len(pairs))
    kept[inner[uses_inside >= ngrams.frequency[inner]]] = False
    return kept
