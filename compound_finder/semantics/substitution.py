"""Whether a compound's words can be swapped for similar ones (after Lin 1999): apple tree, but not red herring."""

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, split_keys, take_or
from compound_finder.discovery.word_pairs import WordPairs

_NEAREST = 3
_MIN_PAIR_USES = 2  # a pair that is seen once is often the tagger's slip
_BLOCK = 500


def substitutability(modifier: Array, head: Array, pairs: WordPairs, row_of: Array, vectors: Array) -> Array:
    """Two rows: how like the head are its modifier's nearest other heads, and the same the other way round.

    `row_of` gives each word's row in the unit `vectors`, or -1. A word without a row gets NaN.
    """
    modifiers, heads = split_keys(pairs.key[pairs.counts.uses >= _MIN_PAIR_USES])
    return np.stack(
        [
            _nearest_substitutes(modifier, take_or(row_of, head, -1), modifiers, row_of[heads], vectors),
            _nearest_substitutes(head, take_or(row_of, modifier, -1), heads, row_of[modifiers], vectors),
        ]
    )


def _nearest_substitutes(kept: Array, swapped: Array, pair_word: Array, pair_partner: Array, vectors: Array) -> Array:
    """The mean cosine of each swapped row with the kept word's nearest other partners. A missing one counts as 0."""
    order = np.argsort(pair_word, kind="stable")
    order = order[pair_partner[order] >= 0]
    pair_word, pair_partner = pair_word[order], pair_partner[order]
    nearness = np.full(len(kept), np.nan)
    known = np.flatnonzero(swapped >= 0)
    for word, places in pd.Series(known).groupby(kept[known]).indices.items():
        partners = np.unique(pair_partner[pair_word.searchsorted(word) : pair_word.searchsorted(word, "right")])
        for start in range(0, len(places), _BLOCK):
            rows = known[places[start : start + _BLOCK]]
            cosines = np.zeros((len(rows), len(partners) + _NEAREST), np.float32)
            cosines[:, _NEAREST:] = (vectors[swapped[rows]] @ vectors[partners].T) * (swapped[rows, None] != partners)
            nearness[rows] = np.partition(cosines, -_NEAREST, axis=1)[:, -_NEAREST:].mean(axis=1)
    return nearness
