"""The singular of a compound's head, where its plural has two."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from compound_finder.core.arrays import Array, pair_keys, positions_in, take_or, tally
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import UNKNOWN
from compound_finder.discovery.sequences import Sequences


@dataclass(frozen=True)
class Heads:
    """The word before decides: rotor axes are axis, battle axes are axe."""

    vocabulary: Vocabulary
    take_other_singular: Array  # sorted keys of a word and the plural after it

    @classmethod
    def of(cls, sequences: Sequences, weight: Array, vocabulary: Vocabulary) -> Self:
        word = sequences.word
        has_two = vocabulary.singular != vocabulary.other_singular
        is_option = np.zeros(len(vocabulary), bool)
        is_option[vocabulary.singular[has_two]] = is_option[vocabulary.other_singular[has_two]] = True
        at = np.flatnonzero(is_option[word] & ~sequences.opens)
        seen, pair = np.unique(pair_keys(word[at - 1], word[at]), return_inverse=True)
        uses = tally(pair, weight[at], len(seen))

        at = np.flatnonzero(has_two[word] & ~sequences.opens)
        before, plural = word[at - 1], word[at]
        usual, other = (
            take_or(uses, positions_in(seen, pair_keys(before, singular[plural])), 0)
            for singular in (vocabulary.singular, vocabulary.other_singular)
        )
        return cls(vocabulary, np.unique(pair_keys(before, plural)[other > usual]))

    def __call__(self, before: Array, word: Array) -> Array:
        head = take_or(self.vocabulary.singular, word, UNKNOWN)
        other = take_or(self.vocabulary.other_singular, word, UNKNOWN)
        either = np.flatnonzero(head != other)
        chosen = either[positions_in(self.take_other_singular, pair_keys(before[either], word[either])) >= 0]
        head[chosen] = other[chosen]
        return head
