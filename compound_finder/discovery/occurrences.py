"""Where in a shard given compounds are used as compounds."""

import numpy as np

from compound_finder.core.arrays import Array, previous, take_or
from compound_finder.core.choices import Pattern
from compound_finder.core.tags import is_noun
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches, PhraseIndex
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.sequence_finder import SequenceFinder
from compound_finder.english.linking import LINKING_WORDS


class Occurrences:
    """With `ngrams`, the uses that it counted; without, any inside a sequence of the widest pattern.

    A phrase of one word counts wherever it stands, and one that no sequence can hold (angle of attack, Ohm's law)
    wherever it ends in a noun.
    """

    def __init__(self, phrases: Phrases, vocabulary: Vocabulary, ngrams: Ngrams | None = None) -> None:
        self._heads = ngrams.heads if ngrams else None
        self._finder = ngrams.finder if ngrams else SequenceFinder(vocabulary, Pattern.TERMS)
        self._counts_off_pattern = np.ones(len(phrases), bool)
        if ngrams:
            self._counts_off_pattern = take_or(ngrams.counts_off_pattern, ngrams.entries_of(phrases), False)
        self._index = PhraseIndex(phrases, vocabulary)
        links = vocabulary.among([*LINKING_WORDS, "'s"]) | ~vocabulary.is_word
        self._linked = np.flatnonzero(take_or(links, phrases.words[:, 1:], False).any(axis=1))
        self._linked_index = PhraseIndex(phrases[self._linked], vocabulary)

    def __call__(self, word: Array, tag: Array) -> Matches:
        sequences, token, _ = self._finder(word, tag)
        head = self._heads(previous(sequences.word), sequences.word) if self._heads else None
        found = self._index.find_several(sequences.word, sequences.remaining, head)
        length = found.last - found.first + 1
        counted = sequences.is_on_pattern(found.first, length) | self._counts_off_pattern[found.phrase]
        found = found.where(counted & sequences.is_whole(found.first, length))
        linked = self._linked_index.find_in_a_row(word, tag)
        linked = linked._replace(phrase=self._linked[linked.phrase]).where(is_noun(tag[linked.last]))
        return Matches.joined([found.at(token), linked, self._index.find_single(word)])
