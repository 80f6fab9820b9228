"""Which strings are English words."""

import simplemma


def is_known(word: str) -> bool:
    return simplemma.is_known(word, "en")


def lemma_of(word: str) -> str:
    return simplemma.lemmatize(word, "en").lower()


def is_name(word: str) -> bool:
    """Whether the dictionary has this capitalised word with its capital."""
    return is_known(word) and simplemma.lemmatize(word, "en")[0].isupper()
