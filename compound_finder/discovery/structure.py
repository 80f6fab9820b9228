"""Bracketing a compound from the counts of its parts."""

from collections.abc import Sequence

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.general_ids import general_ids
from compound_finder.corpus.uses import Use
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases, cut_as
from compound_finder.english.general import general_english
from compound_finder.english.linking import COORDINATED, HYPHEN, LINKING_WORDS, SOLID, SPACE, tightness
from compound_finder.english.word_lists import PARTICLES, PREFIXES
from compound_finder.tagging.typed import Cut

_BOUND = frozenset(PREFIXES + PARTICLES)
_GENERAL_WEIGHT = 0.25  # of a use in general English, against one in the corpus
_LEFT_BIAS = 1.5  # two English compounds in three branch left


def bracket(ngrams: Ngrams, phrases: Phrases, compounds: Sequence[str]) -> tuple[list[str], Array]:
    """Each compound's structure, and how many words lie left of its top split (0 for a single word)."""
    structures = np.empty(len(phrases), object)
    splits = np.zeros(len(phrases), np.int64)
    vocabulary = ngrams.vocabulary

    def is_verb(word: str) -> bool:
        found = vocabulary.find_typed(word)
        return found >= 0 and vocabulary.uses[found, Use.VERB] > vocabulary.count[found] / 2

    for rows, words in phrases.by_length():
        length = words.shape[1]
        labels = [compounds[row].split(" ") for row in rows.tolist()]
        joints, tight = np.full((len(rows), length - 1), " "), np.full((len(rows), length - 1), SPACE)
        for row, chunks in enumerate(labels):
            if len(chunks) != length or not LINKING_WORDS.isdisjoint(map(str.lower, chunks[1:-1])):
                labels[row], joints[row] = parts = cut_as(" ".join(chunks), length, vocabulary)
                tight[row] = tightness(*parts, is_verb)
        structures[rows], splits[rows] = _bracket(ngrams, words, np.array(labels, object), joints, tight)
    return structures.tolist(), splits


def _bracket(ngrams: Ngrams, words: Array, labels: Array, joints: Array, tight: Array) -> tuple[Array, Array]:
    length = words.shape[1]
    if length == 1:
        return labels[:, 0], np.zeros(len(words), np.int64)
    split = _top_split(ngrams, words, labels, tight)
    structure = np.empty(len(words), object)
    for at in np.unique(split).tolist():
        rows = np.flatnonzero(split == at)
        left, _ = _bracket(ngrams, words[rows, :at], labels[rows, :at], joints[rows, : at - 1], tight[rows, : at - 1])
        right, _ = _bracket(ngrams, words[rows, at:], labels[rows, at:], joints[rows, at:], tight[rows, at:])
        structure[rows] = "[" + left + " " + right + "]"
    loosest = tight.min(axis=1)
    for row in np.flatnonzero(loosest > SPACE).tolist():
        parts = Cut(labels[row].tolist(), joints[row].tolist())
        has_bound_half = any(len(word) < 3 or word.lower() in _BOUND for word in parts.words)
        if loosest[row] == COORDINATED:
            structure[row] = f"[{parts.text()}]"
        elif loosest[row] == SOLID or (loosest[row] == HYPHEN and has_bound_half):
            structure[row] = parts.text()  # x-ray and input/output are one word
    return structure, split


def _top_split(ngrams: Ngrams, words: Array, labels: Array, tight: Array) -> Array:
    """Split where the corpus best attests what would lie on the two sides."""
    length = words.shape[1]
    if length == 2:
        return np.ones(len(words), np.int64)

    def evidence(columns: slice | list[int]) -> Array:
        return _evidence(ngrams, words[:, columns], labels[:, columns])

    # A lone first word modifies the head, so it should be seen with it too: city [fire engine], city engine.
    support = [(evidence(slice(1, None)) + evidence([0, -1])) / 2 - _LEFT_BIAS]
    support += [np.minimum(evidence(slice(at)), evidence(slice(at, None))) for at in range(2, length - 1)]
    support += [evidence(slice(length - 1))]
    score = np.stack(support, axis=1)
    score[tight > tight.min(axis=1, keepdims=True)] = -np.inf
    return length - 1 - score[:, ::-1].argmax(axis=1)


def _evidence(ngrams: Ngrams, words: Array, labels: Array) -> Array:
    """That these words are a compound in their own right. Uses inside longer ones prove nothing."""
    entry = ngrams.entries(words)
    parts = ngrams.count(words[:, :-1], as_head=False), ngrams.count(words[:, -1:])
    bits = pmi(take_or(ngrams.frequency, entry, 0), *parts, ngrams.vocabulary.total)
    own = take_or(ngrams.standalone, entry, 0) * np.fmax(bits, 0)
    return np.log2(1 + own + (_general_evidence(ngrams.vocabulary, words, labels) if words.shape[1] == 2 else 0))


def _general_evidence(vocabulary: Vocabulary, pairs: Array, labels: Array) -> Array:
    """What a small corpus cannot show. The larger the corpus, the less it adds."""
    general = general_english()
    modifier = general_ids(vocabulary, pairs[:, 0])
    head = general_ids(vocabulary, take_or(vocabulary.singular, pairs[:, 1], -1))
    for ids, column in (modifier, 0), (head, 1):
        only_typed = np.flatnonzero(pairs[:, column] < 0)
        ids[only_typed] = general.ids(labels[only_typed, column].tolist())
    found = general.pairs(modifier, head)
    weight = _GENERAL_WEIGHT * max(1 - vocabulary.total / general.total / _GENERAL_WEIGHT, 0)
    return weight * found.alone * np.fmax(general.pmi(found.uses, modifier, head), 0)
