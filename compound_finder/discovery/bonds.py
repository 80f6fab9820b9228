"""Where a compound may not start: inside "first aid" in "first aid kit". What started there would be a stump."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from compound_finder.core.arrays import Array, pair_keys, positions_in
from compound_finder.corpus.general_ids import general_ids
from compound_finder.corpus.uses import Use
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.word_pairs import WordPairs, goes_on_to_noun, modifier_pairs
from compound_finder.english.general import PairUses, general_english

_LEAST_BITS = 3  # below this, an adjective is only passing by: new image
_OWN_SHARE = 0.15  # of a pair's uses: if so many have no modifier before them, it is a compound in its own right
_GENERAL_USES, _CORPUS_USES = 5, 2  # that show two words to be a unit


@dataclass(frozen=True)
class Bonds:
    """The runs of three words in which the first two are a unit, and the last two are none."""

    pair_key: Array  # sorted
    triple_key: Array  # sorted: the pair's place in `pair_key`, and the third word

    @classmethod
    def of(cls, pairs: WordPairs) -> Self:
        vocabulary, general = pairs.vocabulary, general_english()
        first, second, third = pairs.triples.T
        modifiers, heads = (
            general_ids(vocabulary, words) for words in (pairs.triples, vocabulary.singular[pairs.triples])
        )

        there = general.pairs(modifiers[:, 0], heads[:, 1])
        is_unit = _is_unit(there, _GENERAL_USES, general.pmi(there.uses, modifiers[:, 0], heads[:, 1]))
        # Among nouns, merging weighs the corpus's own evidence.
        here = pairs.uses_of(first, second)
        describes = 2 * vocabulary.uses[first][:, [Use.ADJECTIVE, Use.VERB]].sum(axis=1) > vocabulary.count[first]
        bits = pmi(
            here.uses, vocabulary.count[first], vocabulary.head_count[vocabulary.singular[second]], vocabulary.total
        )
        is_unit |= describes & _is_unit(here, _CORPUS_USES, bits)

        rest_there = general.pairs(modifiers[:, 1], heads[:, 2])
        rest_stands = _stands_alone(pairs.uses_of(second, third), 1) | _stands_alone(rest_there, _GENERAL_USES)
        bound = is_unit & ~rest_stands
        pair_key, pair = np.unique(pair_keys(first[bound], second[bound]), return_inverse=True)
        return cls(pair_key, np.unique(pair_keys(pair, third[bound])))

    def first_tokens(self, word: Array, tag: Array) -> Array:
        """Those that are bound to the token after them."""
        first, second = modifier_pairs(tag)
        first = first[(second == first + 1) & goes_on_to_noun(tag, second)]
        pair = positions_in(self.pair_key, pair_keys(word[first], word[first + 1]))
        return first[positions_in(self.triple_key, pair_keys(pair, word[first + 2])) >= 0]


def _is_unit(pair: PairUses, least_uses: int, bits: Array) -> Array:
    """Only uses on their own and hyphenated ones count, since the others are what is in question."""
    return (pair.alone + pair.hyphenated >= least_uses) & (bits >= _LEAST_BITS)


def _stands_alone(pair: PairUses, least_uses: int) -> Array:
    return pair.unmodified >= np.maximum(least_uses, _OWN_SHARE * pair.uses)
