"""Nouns that belong to the number before them, and not to the next noun: a four year term is no kind of "year term"."""

from functools import cache

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.tags import PLURAL, WordClass, class_of, is_hyphen, is_modifier, is_noun, starts_sentence
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.english import word_lists
from compound_finder.english.general import general_english

_LONGEST_PHRASE = 5  # words after a unit, among which to look for the head
_UNIT_SHARE = 0.3  # of a word's uses as a modifier in general English: those after an amount
_OPEN_A_PHRASE = [WordClass.DETERMINER, WordClass.ADJECTIVE]


@cache
def _units() -> list[str]:
    general = general_english()
    return [general.words[word] for word in np.flatnonzero(general.statistics["after amount"] >= _UNIT_SHARE).tolist()]


class MeasureFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._unit = np.zeros(len(vocabulary), bool)
        self._unit[[found for found in map(vocabulary.find_typed, _units()) if found >= 0]] = True
        self._era = vocabulary.among(word_lists.ERAS)
        self._century = vocabulary.among(word_lists.CENTURIES)
        numerals = vocabulary.between("0", ":")
        self._ordinal = vocabulary.among(word for word in numerals if word.endswith(word_lists.ORDINAL_ENDINGS))
        # One counts a singular head, and a year or a version counts nothing.
        labels = (word for word in numerals if (len(word) == 4 and word.isdigit()) or word.count(".") > 1)
        self._no_amount = vocabulary.among([*word_lists.ONE, *labels])

    def __call__(self, token: Array, word: Array, tag: Array) -> Array:
        """Which of these tokens are units or eras."""

        def is_number(at: Array) -> Array:
            return self._ordinal[word[at]] | (class_of(tag[at]) == WordClass.NUMBER)

        goes_on, after = ~starts_sentence(tag[token]), np.minimum(token + 1, len(tag) - 1)
        follows_number = goes_on & is_number(token - 1)
        in_date = follows_number | (goes_on & self._century[word[token - 1]]) | is_number(after)
        is_measure = (follows_number & self._unit[word[token]]) | (in_date & self._era[word[token]])
        others = np.flatnonzero(follows_number & ~is_measure)
        is_measure[others] = self._is_unit_by_grammar(token[others], word, tag)
        return is_measure

    def _is_unit_by_grammar(self, token: Array, word: Array, tag: Array) -> Array:
        """In "a 5 litre bottle" the number cannot count the head, which is singular, so it counts the first noun."""
        number = token - 1
        is_amount = (
            (class_of(tag[number]) == WordClass.NUMBER) & ~self._no_amount[word[number]] & ~self._ordinal[word[number]]
        )
        opens_phrase = np.isin(class_of(tag[number - 1]), _OPEN_A_PHRASE) & ~starts_sentence(tag[number])
        head = token
        for _ in range(_LONGEST_PHRASE):
            after = np.minimum(head + 1, len(tag) - 1)
            modifies = is_modifier(tag[head]) & (is_noun(tag[after]) | (class_of(tag[after]) == WordClass.ADJECTIVE))
            head = np.where(modifies | is_hyphen(tag[head]) | is_hyphen(tag[after]), after, head)
        return is_amount & opens_phrase & (head > token) & is_noun(tag[head]) & (tag[head] & PLURAL == 0)
