"""When two typed compounds are the same one: case, hyphens, British spelling and the head's number do not count."""

from collections.abc import Iterable

from compound_finder.core.words import tidy, words_of
from compound_finder.english.linking import PREPOSITIONS
from compound_finder.english.plurals import possible_singulars
from compound_finder.english.spelling import american

Key = tuple[str, ...]


def keys_of(compound: str) -> list[Key]:
    return keys_of_words(words_of(tidy(compound)))


def keys_of_words(words: list[str]) -> list[Key]:
    """American and in lower case: with each singular that the head may have, and then as they stand."""
    *modifiers, head = (american(word.lower()) for word in words)
    keys = [(*modifiers, american(each)) for each in (*possible_singulars(head), head)]
    for at, word in enumerate(modifiers[:-1]):
        if modifiers[at + 1] in PREPOSITIONS:  # angles of attack
            return [
                (*key[:at], american(each), *key[at + 1 :])
                for each in (*possible_singulars(word), word)
                for key in keys
            ]
    return keys


class Identities:
    """Numbers the distinct compounds among those given."""

    def __init__(self, compounds: Iterable[str]) -> None:
        self._number_of: dict[Key, int] = {}
        # Singulars first, so that tax bases cannot make one compound of tax base and tax basis.
        for number, keys in enumerate(sorted(map(keys_of, compounds), key=len)):
            known = self._find(keys)
            for key in keys:
                self._number_of.setdefault(key, number if known is None else known)

    def number_of(self, compound: str) -> int | None:
        return self._find(keys_of(compound))

    def __contains__(self, compound: str) -> bool:
        return self.number_of(compound) is not None

    def _find(self, keys: list[Key]) -> int | None:
        return next((self._number_of[key] for key in keys if key in self._number_of), None)
