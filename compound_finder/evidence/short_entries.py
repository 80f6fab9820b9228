"""Entries that are only the short forms of others."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.words import word_key
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.english.short_forms import in_singular, is_ordinary_word
from compound_finder.evidence.profile import Profile


def is_short_form(profile: Profile, vocabulary: Vocabulary, listed: Array) -> Array:
    """True for each entry that is the abbreviation of one of the `listed`, in either number: CAT and CATs, not cat."""
    shorts = set(filter(None, profile.usage.abbreviations[listed]))
    is_short_word = vocabulary.among(word_key(short + ending) for short in shorts for ending in ("", "s"))
    phrases = profile.entries.phrases
    is_short = (phrases.length == 1) & phrases.is_known & is_short_word[phrases.head]
    # The tagger cuts some short forms into several words: RT-PCR.
    is_short |= np.array([in_singular(shown) in shorts for shown in profile.shown], bool)
    rows = np.flatnonzero(is_short)
    is_short[rows] = [not is_ordinary_word(profile.shown[row]) for row in rows]
    return np.asarray(is_short)
