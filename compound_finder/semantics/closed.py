"""Compounds that are written solid: airport, database."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
import simplemma

from compound_finder.core.arrays import Array
from compound_finder.corpus.vocabulary import Use, Vocabulary
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.sequences import PARTICLES, PREFIXES

SHORTEST_PART = 3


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
        found = vocabulary.find(part)
        count = float(vocabulary.count[found]) if found >= 0 else 0.0
        # The dictionary knows parts that the corpus lacks, and that its stray fragments (tion) are no words.
        return count + 1 if simplemma.is_known(part, "en") else count / 100

    lower = word.lower()
    cut = (best_split(lower, weight) or best_split(lower, weight, 2)) if len(lower) == len(word) else 0
    return f"{word[:cut]} {word[cut:]}" if cut else word


def possible_splits(vocabulary: Vocabulary, min_count: int) -> Splits:
    """Every common noun that is spelled as two others. Most are so by accident (carpet)."""
    common = vocabulary.uses[:, [Use.NOUN, Use.PLURAL_NOUN]].sum(axis=1, dtype=np.int64)
    not_name = vocabulary.count - vocabulary.uses[:, [Use.NAME, Use.PLURAL_NAME]].sum(axis=1, dtype=np.int64)
    # Often enough for its tags to be more than slips.
    is_noun = (common > 0) & (4 * common >= not_name) & (10 * common >= vocabulary.count)
    is_noun &= ~vocabulary.is_acronym & ~vocabulary.among(PREFIXES + PARTICLES)
    nouns = {vocabulary.words[word]: float(common[word]) for word in np.flatnonzero(is_noun).tolist()}
    heads = np.unique(vocabulary.singular[is_noun])
    for head in heads.tolist():  # a head that the corpus has only in the plural
        nouns.setdefault(vocabulary.words[head], 1.0)

    solid, parts = [], []
    for word in heads[vocabulary.head_count[heads] >= min_count].tolist():
        text = vocabulary.words[word]
        if text.isalpha() and (cut := best_split(text, lambda part: nouns.get(part, 0.0))):
            solid.append(word)
            parts.append([vocabulary.find(text[:cut]), vocabulary.find(text[cut:])])
    return Splits(np.array(solid, np.int64), Phrases.of(parts).singular(vocabulary))


def is_spelled_apart(open_uses: Array, solid_uses: Array) -> Array:
    """Whether writers also put a space or hyphen in it, more often than by a slip (relation ship)."""
    return (open_uses > 0) & (solid_uses <= 300 * open_uses - 250)


def means_its_parts(measured: pd.DataFrame) -> Array:
    return (measured["head_similarity"] > 0.5).to_numpy()
