"""A vocabulary's words in the table of general English."""

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.vocabulary import NOT_LOOKED_UP, Vocabulary
from compound_finder.english.general import general_english


def general_ids(vocabulary: Vocabulary, words: Array) -> Array:
    """-1 for a word that the table or the vocabulary lacks."""
    is_wanted = np.zeros(len(vocabulary), bool)
    is_wanted[words[words >= 0]] = True
    ids = vocabulary.known_general_ids
    wanted = np.flatnonzero(is_wanted & (ids == NOT_LOOKED_UP))
    ids[wanted] = general_english().ids([vocabulary.words[word] for word in wanted.tolist()])
    return take_or(ids, words, -1)
