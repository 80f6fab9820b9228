"""How much a sentence tells about a compound that it uses, by the words on either side."""

from enum import IntEnum

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches
from compound_finder.english.definitions import ARTICLES, DEFINING, DESCRIBING, NAMING, QUOTES


class Telling(IntEnum):
    MENTIONS = 0
    IS_ABOUT = 1  # the compound opens the sentence
    DESCRIBES = 2
    DEFINES = 3


_PATTERN_WORDS = 3
_CUES = sorted({*" ".join([*NAMING, *DEFINING, *DESCRIBING, *ARTICLES, *QUOTES]).split(), "(", ")", ",", "of"})
_CODE = {word: code for code, word in enumerate(_CUES, 2)}
_ANY_OTHER, _OUTSIDE = 0, 1  # the codes of a word that is no cue, and of a place beyond the sentence
_CODES = len(_CUES) + 2


def _table(patterns: dict[Telling, list[str]], step: int) -> Array:
    """What the codes of three words tell, read away from the compound."""
    table = np.zeros((_CODES,) * _PATTERN_WORDS, np.uint8)
    for telling, phrases in patterns.items():
        for phrase in phrases:
            table[tuple(_CODE[word] for word in phrase.split()[::step])] = telling
    return table


_BEFORE = _table({Telling.DEFINES: NAMING}, -1)
_AFTER = _table({Telling.DESCRIBES: DESCRIBING, Telling.DEFINES: DEFINING}, 1)
_IS_ARTICLE, _IS_QUOTE = (np.isin(np.arange(_CODES), [_CODE[word] for word in each]) for each in (ARTICLES, QUOTES))


class Definitions:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._code = np.full(len(vocabulary), _ANY_OTHER, np.uint8)
        for word, code in _CODE.items():
            if (known := vocabulary.find(word)) >= 0:
                self._code[known] = code

    def __call__(self, view: ShardView, found: Matches) -> Array:
        """The `Telling` of each use."""
        sentence = view.sentence[found.first]
        start, stop = view.sentence_edges[sentence], view.sentence_edges[sentence + 1]

        def code_at(tokens: Array) -> Array:
            codes = self._code.take(view.word.take(tokens, mode="clip"))
            return np.where((tokens >= start) & (tokens < stop), codes, np.uint8(_OUTSIDE))

        before, after = found.first - 1, found.last + 1
        before = before - _IS_QUOTE[code_at(before)]
        before = before - _IS_ARTICLE[code_at(before)]
        after = after + _IS_QUOTE[code_at(after)]
        has_abbreviation = (code_at(after) == _CODE["("]) & (code_at(after + 2) == _CODE[")"])
        after = after + 3 * has_abbreviation
        left = tuple(code_at(before - n) for n in range(_PATTERN_WORDS))
        right = tuple(code_at(after + n) for n in range(_PATTERN_WORDS))

        # In "the size of a rotor blade is a ...", the compound is not what is defined.
        opens_sentence = left[0] == _OUTSIDE
        may_be_subject = opens_sentence | (left[0] == _CODE[","])
        as_subject = np.maximum(_AFTER[right] * may_be_subject, opens_sentence * Telling.IS_ABOUT)
        return np.maximum(as_subject, _BEFORE[left] * (right[0] != _CODE["of"]))
