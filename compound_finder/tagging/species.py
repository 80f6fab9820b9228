"""Abbreviated names of species, whose Latin the tagger cannot know."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.tags import MODIFIER, SENTENCE_START, WordClass, class_of, is_noun
from compound_finder.english.dictionary import is_known
from compound_finder.english.initials import is_initial, may_name_a_species


def with_species_as_nouns(spellings: list[str], spelling: Array, tag: Array) -> Array:
    """E. coli becomes two nouns, of which the first modifies the second."""
    genus = np.flatnonzero(np.fromiter(map(is_initial, spellings), bool, len(spellings))[spelling[:-1]])
    genus = genus[tag[genus + 1] & SENTENCE_START == 0]
    words = [spellings[each] for each in spelling[genus + 1].tolist()]
    is_latin = np.array([not is_known(word) for word in words], bool)
    nominal = is_noun(tag[genus + 1]) | (class_of(tag[genus + 1]) == WordClass.OTHER)
    genus = genus[np.array(list(map(may_name_a_species, words)), bool) & (is_latin | nominal)]
    tag = tag.copy()
    tag[genus] = tag[genus] & SENTENCE_START | WordClass.NOUN | MODIFIER
    tag[genus + 1] = tag[genus + 1] & MODIFIER | WordClass.NOUN
    return tag
