"""Where in a shard given compounds are used as compounds."""

import numpy as np

from compound_finder.core.arrays import Array, following, previous, take_or
from compound_finder.core.choices import Pattern
from compound_finder.core.tags import (
    is_modifier,
    is_noun,
)
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches, PhraseIndex
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.sequence_finder import SequenceFinder


class Occurrences:
    """With `ngrams`, exactly the uses that it counted; without, any inside a sequence of the widest pattern.

    A phrase of one word, or the `solid` spelling of a longer one, counts wherever it stands.
    """

    def __init__(
        self,
        phrases: Phrases,
        vocabulary: Vocabulary,
        ngrams: Ngrams | None = None,
        solid: Array | None = None,
    ) -> None:
        self._heads = ngrams.heads if ngrams else None
        self._finder = SequenceFinder(vocabulary, ngrams.pattern if ngrams else Pattern.TERMS)
        self._counts_off_pattern = np.ones(len(phrases), bool)
        if ngrams:
            self._counts_off_pattern = take_or(ngrams.counts_off_pattern, ngrams.entries_of(phrases), False)
        self._index = PhraseIndex(phrases, vocabulary, solid)

    def __call__(self, word: Array, tag: Array) -> Matches:
        sequences, token, _ = self._finder(word, tag)
        head = self._heads(previous(sequences.word), sequences.word) if self._heads else None
        found = self._index.find_several(sequences.word, sequences.remaining, head)
        length = found.last - found.first + 1
        counted = sequences.is_on_pattern(found.first, length) | self._counts_off_pattern[found.phrase]
        found = found.where(counted & sequences.is_whole(found.first, length))
        return Matches.joined([found.at(token), self._index.find_single(word)])


def is_lone_word(found: Matches, tag: Array) -> Array:
    """Whether each match is one word that neither modifies a noun nor is modified by one."""
    single = found.first == found.last
    if not single.any():
        return single
    noun = is_noun(tag)
    linked = noun & following(noun) & is_modifier(tag)
    return single & ~(linked | previous(linked))[found.first]
