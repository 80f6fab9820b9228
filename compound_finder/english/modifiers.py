"""Which words modify the next, where no parse says so."""

import numpy as np

from compound_finder.core.arrays import Array, following
from compound_finder.core.tags import MODIFIER, WordClass, class_of
from compound_finder.english.word_lists import TIME_WORDS


def assume_modifiers(spellings: list[str], spelling: Array, tag: Array) -> Array:
    """MODIFIER flags for text without a parse: neighbours are one phrase, but for verbs and time words."""
    is_time_word = np.array([s.lower() in TIME_WORDS for s in spellings], bool)[spelling]
    stands_apart = is_time_word | following(is_time_word) | (class_of(tag) == WordClass.VERB)
    return np.where(stands_apart, 0, MODIFIER).astype(np.uint8)
