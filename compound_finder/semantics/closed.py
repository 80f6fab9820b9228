"""Compounds that are written solid: airport, database."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, tally
from compound_finder.corpus.vocabulary import Use, Vocabulary
from compound_finder.discovery.phrases import Phrases
from compound_finder.english.dictionary import is_known
from compound_finder.english.spelling import spellings_of
from compound_finder.english.word_lists import PARTICLES, PREFIXES

SHORTEST_PART = 3
_SCRAP_RATIO = 20
_SLIP_RATIO = 200
_FAMILY_SHARE = 0.2
_SOMEWHAT_LIKE, _CLOSELY_LIKE = 0.4, 0.65  # cosines


class Splits(NamedTuple):
    solid: Array
    parts: Phrases


def best_split(word: str, weight: Callable[[str], float], shortest: int = SHORTEST_PART) -> int:
    """Where to cut so that the product of the parts' weights is largest, or 0 if no cut gives two words."""
    best, cut = 0.0, 0
    for at in range(shortest, len(word) - shortest + 1):
        if (left := weight(word[:at])) and (product := left * weight(word[at:])) > best:
            best, cut = product, at
    return cut


def split_typed(word: str, vocabulary: Vocabulary) -> str:
    """A candidate with a space at its likeliest joint. The user vouches that it has one."""

    def weight(part: str) -> float:
        found = vocabulary.find_written(part)
        count = float(vocabulary.count[found]) if found >= 0 else 0.0
        # The dictionary knows parts that the corpus lacks, and that its stray fragments (tion) are no words.
        return count + 1 if is_known(part) else count / 100

    lower = word.lower()
    cut = (best_split(lower, weight) or best_split(lower, weight, 2)) if len(lower) == len(word) else 0
    return f"{word[:cut]} {word[cut:]}" if cut else word


def possible_splits(vocabulary: Vocabulary) -> Splits:
    """Every common noun that is spelled as two others. Many are so by accident (carpet)."""

    def with_plurals(*uses: Use) -> Array:
        return tally(vocabulary.singular, vocabulary.uses[:, uses].sum(axis=1), len(vocabulary))[vocabulary.singular]

    common, name, every = (
        with_plurals(Use.NOUN, Use.PLURAL_NOUN),
        with_plurals(Use.NAME, Use.PLURAL_NAME),
        with_plurals(*Use),
    )
    # Often enough a noun for that not to be a slip of the tagger.
    is_noun = (common > 0) & (4 * common >= every - name) & (10 * common >= every)
    may_be_part = is_noun & ~vocabulary.among(PREFIXES + PARTICLES)

    def weight(part: str) -> float:
        return float(common[id_of[part]]) if part in id_of and is_known(part) else 0.0

    # A part may go by another spelling than it has in the whole: NET in network, colour in watercolor.
    id_of = {
        spelling: word
        for word in np.flatnonzero(may_be_part).tolist()
        for spelling in spellings_of(vocabulary.words[word].lower())
        if vocabulary.find_written(spelling) == word
    }
    solid, parts = [], []
    for word in np.unique(vocabulary.singular[is_noun]).tolist():
        text = vocabulary.words[word]
        if text.isalpha() and (cut := best_split(text, weight)):
            solid.append(word)
            parts.append([id_of[text[:cut]], id_of[text[cut:]]])
    words, split = np.array(solid, np.int64), Phrases.of(parts)
    # A part is a word in its own right, not a scrap of the whole (sys tem).
    free = _SCRAP_RATIO * np.minimum(common[split.words[:, 0]], common[split.head]) >= common[words]
    free &= vocabulary.singular[split.head] == split.head
    return Splits(words[free], split[free])


def is_spelled_apart(open_uses: Array, solid_uses: Array) -> Array:
    """Whether writers put a space or hyphen in it more often than they would by a slip."""
    return (open_uses > 0) & (solid_uses <= _SLIP_RATIO * open_uses)


def is_shown_by_meaning(parts: Phrases, open_uses: Array, measured: pd.DataFrame) -> Array:
    """Whether a word is used like one of its parts, and those parts form compounds and are no affixes.

    A word is also like the stem that it derives from (leader, leadership). But words in -ship or -ion are hardly
    ever spelled apart, while many in -way or -line are.
    """
    ever_apart = open_uses > 0

    def forms_compounds(part: Array) -> Array:
        family = np.unique(part, return_inverse=True)[1]
        others_apart, others = np.bincount(family, ever_apart)[family] - ever_apart, np.bincount(family)[family] - 1
        return (others_apart > 0) & (others_apart >= _FAMILY_SHARE * others)

    modifier, head = (measured[f"{part}_similarity"].to_numpy() for part in ("modifier", "head"))
    in_family = forms_compounds(parts.words[:, 0]) & forms_compounds(parts.head)
    like_both = np.minimum(modifier, head) >= _SOMEWHAT_LIKE
    like_one = np.maximum(modifier, head) >= _CLOSELY_LIKE
    return (ever_apart & (in_family | like_both)) | (in_family & like_one)
