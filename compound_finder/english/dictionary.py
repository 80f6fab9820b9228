"""Which strings are English words."""

from functools import cache
from types import ModuleType


def is_known(word: str) -> bool:
    return _simplemma().is_known(word, "en")


def lemma_of(word: str) -> str:
    return _simplemma().lemmatize(word, "en").lower()


def is_name(word: str) -> bool:
    """Whether the dictionary has this capitalised word with its capital."""
    return is_known(word) and _simplemma().lemmatize(word, "en")[0].isupper()


@cache
def _simplemma() -> ModuleType:
    """Imported late, since a look-up in an index seldom needs it."""
    import simplemma

    return simplemma
