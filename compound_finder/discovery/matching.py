"""Finding given phrases in running text."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, pair_keys, take_or
from compound_finder.core.tags import CLASS_BITS, SENTENCE_START, WordClass
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import Phrases


class Matches(NamedTuple):
    phrase: Array
    first: Array
    last: Array

    @staticmethod
    def joined(parts: list["Matches"]) -> "Matches":
        return Matches(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, kept: Array) -> "Matches":
        return Matches(self.phrase[kept], self.first[kept], self.last[kept])

    def at(self, token: Array) -> "Matches":
        """From positions in a selection of tokens to the tokens themselves."""
        return Matches(self.phrase, token[self.first], token[self.last])


class PhraseIndex:
    """A trie of phrases with singular heads, walked for all positions of a text at once."""

    def __init__(self, phrases: Phrases, vocabulary: Vocabulary, solid: Array | None = None) -> None:
        """`solid` gives a phrase a second, one-word spelling, where it is not -1."""
        self._vocabulary = vocabulary
        one_word = np.where(phrases.length == 1, phrases.words[:, 0], -1 if solid is None else solid)
        single = np.flatnonzero(one_word >= 0)[::-1]
        self._phrase_of_word = None
        if len(single):
            of_singular = np.full(len(vocabulary), -1, np.int32)
            of_singular[one_word[single]] = single
            usual, rival = of_singular[vocabulary.singular], of_singular[vocabulary.rival_singular]
            self._phrase_of_word = np.where(usual >= 0, usual, rival)

        rows = np.flatnonzero(phrases.is_known & (phrases.length > 1))
        node = phrases.words[rows, 0]
        self._opens = np.zeros(len(vocabulary), bool)
        self._opens[node] = True
        self._levels: list[tuple[pd.Index, Array, pd.Index]] = []
        while len(rows):
            depth = len(self._levels) + 1
            keys, ends = pair_keys(node, phrases.words[rows, depth]), phrases.length[rows] == depth + 1
            final, first = np.unique(keys[ends], return_index=True)
            node, inner = pd.factorize(keys[~ends])
            self._levels.append((_hashed(final), rows[ends][first], _hashed(inner)))
            rows = rows[~ends]

    def find_single(self, word: Array) -> Matches:
        phrase = word[:0] if self._phrase_of_word is None else self._phrase_of_word[word]
        at = np.flatnonzero(phrase >= 0)
        return Matches(phrase[at], at, at)

    def find_several(self, word: Array, room: Array, head: Array | None = None) -> Matches:
        """Every match of two or more words that fits the room at its position.

        Unless `head` gives each word's singular, a plural with two singulars matches either.
        """
        singular, rival = self._vocabulary.singular, self._vocabulary.rival_singular
        found = [Matches(*np.zeros((3, 0), np.int64))]
        first = np.flatnonzero(self._opens[word] & (room > 1))
        node = word[first]
        for depth, (final, phrase_of, inner) in enumerate(self._levels, 1):
            last = word[first + depth]
            ending = final.get_indexer(
                pair_keys(node, singular[last] if head is None else head[first + depth])
            )
            if head is None:
                other = np.flatnonzero((ending < 0) & (rival[last] != singular[last]))
                ending[other] = final.get_indexer(pair_keys(node[other], rival[last[other]]))
            found.append(Matches(take_or(phrase_of, ending, -1), first, first + depth).where(ending >= 0))
            node = inner.get_indexer(pair_keys(node, last))
            goes_on = (node >= 0) & (room[first] > depth + 1)
            first, node = first[goes_on], node[goes_on]
        return Matches.joined(found)

    def find_in_a_row(self, word: Array, tag: Array) -> Matches:
        """Wherever the words follow each other in a sentence, whatever their tags."""
        token = np.flatnonzero(tag & CLASS_BITS != WordClass.HYPHEN)
        edges = np.append(np.flatnonzero(tag[token] & SENTENCE_START), len(token))
        room = np.repeat(edges[1:], np.diff(edges)) - np.arange(len(token))
        return Matches.joined([self.find_several(word[token], room).at(token), self.find_single(word)])


def _hashed(keys: Array) -> pd.Index:
    index = pd.Index(keys)
    index.get_indexer(keys[:1])  # builds the table now, before threads share it
    return index
