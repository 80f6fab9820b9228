"""Bracketing a compound from the counts of its parts."""

from collections.abc import Sequence

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases, joints_of, words_of
from compound_finder.discovery.sequences import PARTICLES, PREFIXES

_BOUND = frozenset(PREFIXES + PARTICLES)
_UNSEEN = 0.1  # the count that stands in for none
_LEFT_BITS = 0.0


def bracket(ngrams: Ngrams, phrases: Phrases, compounds: Sequence[str]) -> tuple[list[str], Array]:
    """Each compound's structure, and how many words lie left of its top split (0 for a single word)."""
    structures = np.empty(len(phrases), object)
    splits = np.zeros(len(phrases), np.int64)
    for rows, words in phrases.by_length():
        spelled = [compounds[row] for row in rows.tolist()]
        hyphens = np.zeros((len(rows), words.shape[1] - 1), bool)
        labels = [compound.split(" ") for compound in spelled]
        for row, compound in enumerate(spelled):
            if len(labels[row]) != words.shape[1]:
                labels[row] = words_of(compound)
                hyphens[row] = [joint == "-" for joint in joints_of(compound)]
        structures[rows], splits[rows] = _bracket(ngrams, words, np.array(labels, object), hyphens)
    return structures.tolist(), splits


def _bracket(ngrams: Ngrams, words: Array, labels: Array, hyphens: Array) -> tuple[Array, Array]:
    length = words.shape[1]
    if length == 1:
        return labels[:, 0], np.zeros(len(words), np.int64)
    split = _top_split(ngrams, words, hyphens)
    structure = np.empty(len(words), object)
    for at in np.unique(split).tolist():
        rows = np.flatnonzero(split == at)
        left, _ = _bracket(ngrams, words[rows, :at], labels[rows, :at], hyphens[rows, : at - 1])
        right, _ = _bracket(ngrams, words[rows, at:], labels[rows, at:], hyphens[rows, at:])
        structure[rows] = "[" + left + " " + right + "]"
    for row in np.flatnonzero(hyphens.all(axis=1)).tolist():
        if any(len(word) < 3 or word.lower() in _BOUND for word in labels[row]):
            structure[row] = "-".join(labels[row])  # x-ray is one word
    return structure, split


def _top_split(ngrams: Ngrams, words: Array, hyphens: Array) -> Array:
    length = words.shape[1]
    if length == 2:
        return np.ones(len(words), np.int64)
    score = np.stack(
        [
            _cohesion(ngrams, words[:, :at]) + _cohesion(ngrams, words[:, at:]) + _LEFT_BITS * at
            for at in range(1, length)
        ],
        axis=1,
    )
    score[hyphens & ~hyphens.all(axis=1, keepdims=True)] = -np.inf
    return length - 1 - score[:, ::-1].round(9).argmax(axis=1)


def _cohesion(ngrams: Ngrams, words: Array) -> Array:
    if words.shape[1] == 1:
        return np.zeros(len(words))
    total = max(ngrams.vocabulary.total, 1)
    bits = np.log2((ngrams.count(words) + _UNSEEN) / total)
    for n in range(words.shape[1]):
        bits -= np.log2((ngrams.count(words[:, n : n + 1]) + 1) / total)
    return bits
