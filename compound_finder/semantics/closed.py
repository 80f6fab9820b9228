"""Compounds that are written solid: airport, database."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, tally
from compound_finder.corpus.vocabulary import Use, Vocabulary
from compound_finder.discovery.phrases import Phrases
from compound_finder.english.affixes import has_affix, may_be_derived
from compound_finder.english.dictionary import is_known
from compound_finder.english.spelling import spellings_of

SHORTEST_PART = 3
_AS_MODIFIER = [Use.NOUN, Use.PLURAL_NOUN, Use.ADJECTIVE, Use.VERB]
_SCRAP_RATIO = 20
_SLIP_RATIO = 200
_FAMILY_SHARE = 0.2
_LONG_PART = 4  # letters
_ALIKE = 0.5  # a cosine
_SIGNS_NEEDED = 2


class Splits(NamedTuple):
    solid: Array
    parts: Phrases


def best_split(
    word: str,
    weight: Callable[[str], float],
    shortest: int = SHORTEST_PART,
    head_weight: Callable[[str], float] | None = None,
) -> int:
    """Where to cut so that the product of the parts' weights is largest, or 0 if no cut gives two words."""
    best, cut = 0.0, 0
    for at in range(shortest, len(word) - shortest + 1):
        if (left := weight(word[:at])) and (product := left * (head_weight or weight)(word[at:])) > best:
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
    """Every common noun spelled as a noun, adjective or verb and then a noun, if only by accident (carpet)."""

    def with_plurals(*uses: Use) -> Array:
        return tally(vocabulary.singular, vocabulary.uses[:, uses].sum(axis=1), len(vocabulary))[vocabulary.singular]

    common, name, every = (
        with_plurals(Use.NOUN, Use.PLURAL_NOUN),
        with_plurals(Use.NAME, Use.PLURAL_NAME),
        with_plurals(*Use),
    )
    # Often enough a noun for that not to be a slip of the tagger.
    is_noun = (common > 0) & (4 * common >= every - name) & (10 * common >= every)
    as_head = np.where(is_noun & (vocabulary.singular == np.arange(len(vocabulary))), common, 0)
    # A plural has only its own uses, or boots trap would be as likely as boot strap.
    as_modifier = vocabulary.uses[:, _AS_MODIFIER].sum(axis=1)
    as_modifier[10 * as_modifier < vocabulary.uses.sum(axis=1)] = 0

    # A part may go by another spelling than it has in the whole: NET in network, colour in watercolor.
    id_of = {
        spelling: word
        for word in np.flatnonzero((as_modifier > 0) | (as_head > 0)).tolist()
        for spelling in spellings_of(vocabulary.words[word].lower())
        if vocabulary.find_written(spelling) == word
    }

    def weight(uses: Array, part: str) -> float:
        return float(uses[id_of[part]]) if part in id_of and is_known(part) else 0.0

    modifier_weight, head_weight = partial(weight, as_modifier), partial(weight, as_head)
    solid, parts = [], []
    for word in np.unique(vocabulary.singular[is_noun]).tolist():
        text = vocabulary.words[word]
        cut = best_split(text, modifier_weight, head_weight=head_weight) if text.isalpha() else 0
        if cut and not has_affix(text[:cut], text[cut:]):
            solid.append(word)
            parts.append([id_of[text[:cut]], id_of[text[cut:]]])
    words, split = np.array(solid, np.int64), Phrases.of(parts)
    # A part is a word in its own right, not a scrap of the whole (sys tem).
    free = _SCRAP_RATIO * np.minimum(as_modifier[split.words[:, 0]], as_head[split.head]) >= common[words]
    return Splits(words[free], split[free])


def is_spelled_apart(open_uses: Array, solid_uses: Array) -> Array:
    """Whether writers put a space or hyphen in it more often than they would by a slip."""
    return (open_uses > 0) & (solid_uses <= _SLIP_RATIO * open_uses)


def is_shown_by_signs(parts: Phrases, words: list[str], open_uses: Array, measured: pd.DataFrame) -> Array:
    """Whether it has two of five signs of a compound. An opaque one (cowboy) needs no likeness to its parts.

    An accident (carpet) often has one sign. A derived word (leadership) has more, so a likely affix rules it out.
    """
    ever_apart = open_uses > 0

    def forms_compounds(part: Array) -> Array:
        family = np.unique(part, return_inverse=True)[1]
        others_apart, others = np.bincount(family, ever_apart)[family] - ever_apart, np.bincount(family)[family] - 1
        return (others_apart > 0) & (others_apart >= _FAMILY_SHARE * others)

    modifiers, heads = parts.words[:, 0], parts.head
    spelled = [(words[first].lower(), words[last].lower()) for first, last in zip(modifiers, heads, strict=True)]
    has_long_parts = np.array([min(map(len, pair)) >= _LONG_PART for pair in spelled], bool)
    is_like_a_part = (measured[["modifier_similarity", "head_similarity"]].to_numpy() >= _ALIKE).any(axis=1)
    signs = [ever_apart, forms_compounds(modifiers), forms_compounds(heads), has_long_parts, is_like_a_part]
    is_derived = np.array([may_be_derived(*pair) for pair in spelled], bool)
    return (np.sum(signs, axis=0) >= _SIGNS_NEEDED) & ~is_derived
