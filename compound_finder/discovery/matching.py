"""Finding given phrases in running text."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, pair_keys, take_or
from compound_finder.core.errors import OptionError, require
from compound_finder.core.tags import is_hyphen, starts_sentence
from compound_finder.core.words import tidy
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.heads import Heads
from compound_finder.discovery.phrases import Phrases
from compound_finder.english.linking import PREPOSITIONS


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


_OfPlaces = Callable[[Array], Array]
_NONE = Matches(*np.zeros((3, 0), np.int64))


class PhraseIndex:
    """A trie of phrases with singular heads, walked for all positions of a text at once."""

    def __init__(self, phrases: Phrases, vocabulary: Vocabulary, solid: Array | None = None) -> None:
        """`solid` gives a phrase a second, one-word spelling, where it is not -1."""
        self._vocabulary = vocabulary
        spellings = [np.where(phrases.length == 1, phrases.words[:, 0], -1), *([] if solid is None else [solid])]
        # A table each, since a word can be both a phrase and another's solid spelling.
        self._phrase_of_word = [_by_word(words, vocabulary) for words in spellings if (words >= 0).any()]

        rows = np.flatnonzero(phrases.is_known & (phrases.length > 1))
        node = phrases.words[rows, 0]
        self._opens = np.zeros(len(vocabulary), bool)
        self._opens[node] = True
        self._opens |= self._opens[vocabulary.singular]
        self._is_preposition = vocabulary.among(PREPOSITIONS)
        later = phrases.words[rows, 1:]
        self._follows = np.zeros(len(vocabulary), bool)
        self._follows[later[later >= 0]] = True
        self._follows |= self._follows[vocabulary.singular] | self._follows[vocabulary.other_singular]
        self._levels: list[tuple[pd.Index, Array, pd.Index]] = []
        while len(rows):
            depth = len(self._levels) + 1
            keys, ends = pair_keys(node, phrases.words[rows, depth]), phrases.length[rows] == depth + 1
            final, first = np.unique(keys[ends], return_index=True)
            node, inner = pd.factorize(keys[~ends])
            self._levels.append((_hashed(final), rows[ends][first], _hashed(inner)))
            rows = rows[~ends]

    def find_single(self, word: Array) -> Matches:
        found = [_NONE]
        for table in self._phrase_of_word:
            phrase = table[word]
            at = np.flatnonzero(phrase >= 0)
            found.append(Matches(phrase[at], at, at))
        return Matches.joined(found)

    def find_several(self, word: Array, remaining: Array, head: Array | None = None) -> Matches:
        """Every match of two or more words within the `remaining` words of its sequence.

        Unless `head` gives each word's singular, a plural with two singulars matches either.
        """
        singulars = None if head is None else lambda at: head[at]
        first = np.flatnonzero(self._opens[word])
        return self._walk(first, word.take, lambda at: np.where(remaining[at] > 1, at + 1, -1), word.take, singulars)

    def find_in(self, view: ShardView, heads: Heads | None = None) -> Matches:
        """Wherever the words follow each other in a sentence, whatever their tags."""
        found = [_NONE]
        if any((table[view.own_words] >= 0).any() for table in self._phrase_of_word):
            found.append(self.find_single(view.word))
        if len(first := view.tokens_of(self._opens)):
            found.append(self._find_from(first, view.word_at, view.tag, heads))
        return Matches.joined(found)

    def find_in_a_row(self, word: Array, tag: Array, heads: Heads | None = None) -> Matches:
        """The same for the phrases of several words, in any tagged text."""
        return self._find_from(np.flatnonzero(self._opens[word]), word.take, tag, heads)

    def _find_from(self, first: Array, word: _OfPlaces, tag: Array, heads: Heads | None) -> Matches:
        def next_word(at: Array) -> Array:
            after = np.minimum(at + 1, len(tag) - 1)
            return np.where((after == at) | starts_sentence(tag[after]), -1, after + is_hyphen(tag[after]))

        def inner_word(at: Array) -> Array:
            """A head before a preposition may be in either number: angles of attack."""
            is_head = self._is_preposition[word(np.minimum(at + 1, len(tag) - 1))]
            written = word(at)
            return np.where(is_head, self._vocabulary.singular[written], written)

        singulars = None if heads is None else lambda at: heads(word(at - 1 - is_hyphen(tag[at - 1])), word(at))
        return self._walk(first, word, next_word, inner_word, singulars)

    def _walk(
        self, first: Array, word: _OfPlaces, next_word: _OfPlaces, inner_word: _OfPlaces, singulars: _OfPlaces | None
    ) -> Matches:
        singular, other = self._vocabulary.singular, self._vocabulary.other_singular
        found = [_NONE]
        at, node = first, inner_word(first)
        for final, phrase_of, inner in self._levels:
            at = next_word(at)
            goes_on = np.flatnonzero((at >= 0) & self._follows[word(at)])
            first, at, node = first[goes_on], at[goes_on], node[goes_on]
            if not len(at):
                break
            last = word(at)
            ending = final.get_indexer(pair_keys(node, singulars(at) if singulars else singular[last]))
            if not singulars:
                retry = np.flatnonzero((ending < 0) & (other[last] != singular[last]))
                ending[retry] = final.get_indexer(pair_keys(node[retry], other[last[retry]]))
            found.append(Matches(take_or(phrase_of, ending, -1), first, at).where(ending >= 0))
            node = inner.get_indexer(pair_keys(node, inner_word(at)))
            first, at, node = first[node >= 0], at[node >= 0], node[node >= 0]
        return Matches.joined(found)


def query_index(query: str, vocabulary: Vocabulary) -> PhraseIndex:
    require({"the query is empty": bool(tidy(query))}, OptionError)
    return PhraseIndex(Phrases.typed([tidy(query)], vocabulary).singular(vocabulary), vocabulary)


def _by_word(words: Array, vocabulary: Vocabulary) -> Array:
    """For each word of the vocabulary, the first row of `words` that is its singular, or -1."""
    rows = np.flatnonzero(words >= 0)[::-1]
    row_of = np.full(len(vocabulary), -1, np.int32)
    row_of[words[rows]] = rows
    usual = row_of[vocabulary.singular]
    return np.where(usual >= 0, usual, row_of[vocabulary.other_singular])


def _hashed(keys: Array) -> pd.Index:
    index = pd.Index(keys)
    index.get_indexer(keys[:1])  # builds the table now, before threads share it
    return index
