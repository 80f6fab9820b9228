"""Every modifier with the noun after it, whatever the pattern: what shows which two words belong together."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from compound_finder.core.arrays import (
    Array,
    KeyCounter,
    RowCounter,
    pair_keys,
    positions_in,
    run_starts,
    split_keys,
    take_or,
)
from compound_finder.core.tags import (
    WordClass,
    class_of,
    is_content_modifier,
    is_hyphen,
    is_modifier,
    is_noun,
    starts_sentence,
)
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.english.general import PairUses
from compound_finder.english.word_lists import DETERMINING

# How a pair is used, in the lowest bits of its key.
_MODIFIED, _MODIFIES, _HYPHENATED = 1, 2, 4
_USE_BITS = 3


@dataclass(frozen=True)
class WordPairs:
    vocabulary: Vocabulary
    key: Array  # sorted; the noun is in the singular
    counts: PairUses
    triples: Array  # rows of a modifier, a noun that modifies too, and a noun, with spaces between them

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        vocabulary = corpus.vocabulary
        may_modify = vocabulary.is_lexical & ~vocabulary.among(DETERMINING)

        def look(view: ShardView) -> tuple[Array, Array]:
            word, tag = view.word, view.tag
            first, second = modifier_pairs(tag)
            kept = may_modify[word[first]] & vocabulary.is_lexical[word[second]]
            first, second = first[kept], second[kept]
            before = first - 1
            modified = ~starts_sentence(tag[first]) & (
                is_hyphen(tag[before]) | (is_content_modifier(tag[before]) & may_modify[word[before]])
            )
            modifies = goes_on_to_noun(tag, second)
            use = modified * _MODIFIED | modifies * _MODIFIES | (second > first + 1) * _HYPHENATED
            keys = pair_keys(word[first], vocabulary.singular[word[second]].astype(np.int64) << _USE_BITS | use)
            return keys, word[first[modifies & (second == first + 1), None] + np.arange(3)]

        counter, triples = KeyCounter(), RowCounter()
        triples.add(np.zeros((0, 3), np.int32))
        for keys, rows in corpus.map(look, "Counting pairs"):
            counter.add(keys)
            triples.add(rows)
        keys, uses = counter.result()
        modifier, noun_and_use = split_keys(keys)
        key, use = pair_keys(modifier, noun_and_use >> _USE_BITS), noun_and_use % 2**_USE_BITS
        starts = np.flatnonzero(run_starts(key))
        kinds = True, use & _MODIFIED == 0, use & (_MODIFIED | _MODIFIES) == 0, use & _HYPHENATED > 0
        counts = PairUses(*(np.add.reduceat(uses * kind, starts, dtype=np.int32) for kind in kinds))
        return cls(vocabulary, key[starts], counts, triples.result()[0])

    def uses_of(self, modifier: Array, noun: Array) -> PairUses:
        found = positions_in(self.key, pair_keys(modifier, take_or(self.vocabulary.singular, noun, -1)))
        return PairUses(*(take_or(column, found, 0) for column in self.counts))

    @cached_property
    def partners(self) -> tuple[Array, Array]:
        """For each word, how many nouns it modifies, and how many modifiers it takes."""
        modifier, noun = split_keys(self.key)
        return np.bincount(modifier, minlength=len(self.vocabulary)), np.bincount(noun, minlength=len(self.vocabulary))


def modifier_pairs(tag: Array) -> tuple[Array, Array]:
    """The tokens of each word that modifies the next, or is hyphenated to it, and of that noun."""
    second = np.flatnonzero(is_noun(tag) & ~starts_sentence(tag))
    hyphenated = is_hyphen(tag[second - 1])
    first = second - 1 - hyphenated
    kept = is_content_modifier(tag[first]) | (
        hyphenated & (is_noun(tag[first]) | (class_of(tag[first]) == WordClass.ADJECTIVE))
    )
    return first[kept], second[kept]


def goes_on_to_noun(tag: Array, token: Array) -> Array:
    after = np.minimum(token + 1, len(tag) - 1)
    return is_modifier(tag[token]) & is_noun(tag[after]) & ~starts_sentence(tag[after]) & (after > token)
