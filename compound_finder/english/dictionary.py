"""Which strings are English words."""

import simplemma


def is_known(word: str) -> bool:
    return simplemma.is_known(word, "en")


def lemma_of(word: str) -> str:
    return simplemma.lemmatize(word, "en").lower()
