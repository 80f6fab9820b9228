"""Which compounds have one of the user's stop words, in any case and number."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.words import tidy, words_of
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.english.plural_only import PLURAL_ONLY
from compound_finder.english.plurals import possible_singulars


class StopWords:
    """An entry of several words (et al, e-mail) matches where they stand in a row."""

    def __init__(self, entries: Iterable[str], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._key = cache(self._singular)
        typed = (tidy(part) for entry in entries for part in entry.split(","))
        self._runs = {self._keys(each) for each in typed if each}
        self._lengths = set(map(len, self._runs))

    def are_in(self, compounds: Iterable[str]) -> Array:
        return np.fromiter(map(self._is_in, compounds), bool)

    def _is_in(self, compound: str) -> bool:
        keys = self._keys(compound)
        return any(keys[at : at + length] in self._runs for length in self._lengths for at in range(len(keys)))

    def _keys(self, text: str) -> tuple[str, ...]:
        return tuple(map(self._key, words_of(text.lower())))

    def _singular(self, word: str) -> str:
        word = word.removesuffix("'s").rstrip("'") or word
        if word in PLURAL_ONLY:  # so that `new` does not drop news agency
            return word
        known = self._vocabulary.find_typed(word)
        if known >= 0 and self._vocabulary.singular[known] != known:
            return self._vocabulary.words[self._vocabulary.singular[known]].lower()
        return next(iter(possible_singulars(word)), word)
