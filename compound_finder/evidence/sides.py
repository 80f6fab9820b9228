"""The modifier and the head of a compound, as text."""

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.words import words_of
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import Phrases


def spell_modifiers(phrases: Phrases, spelled: Array, split: Array, vocabulary: Vocabulary) -> list[str]:
    """The words before each split. A plural that the corpus never has in the singular stays: news, Reynolds."""
    last = phrases.sides(split)[0].head
    singular = take_or(vocabulary.singular, last, -1)
    changes = (singular != last) & (take_or(vocabulary.count, singular, 0) > 0)
    return [
        _with_last_word(_cut(text, length, at)[0], vocabulary.words[word] if change else None)
        for text, length, at, word, change in _rows(spelled, phrases.length, split, singular, changes)
    ]


def spell_heads(phrases: Phrases, spelled: Array, split: Array, vocabulary: Vocabulary) -> list[str]:
    """The words after each split. `phrases` has its heads in the singular already."""
    return [
        _with_last_word(_cut(text, length, at)[1], vocabulary.words[word] if word >= 0 else None)
        for text, length, at, word in _rows(spelled, phrases.length, split, phrases.head)
    ]


def _rows(*columns: Array) -> zip:
    return zip(*(column.tolist() for column in columns), strict=True)


def _cut(text: str, length: int, at: int) -> tuple[str, str]:
    words = text.split(" ")
    if len(words) != length:
        words = words_of(text)
    edge = sum(map(len, words[:at])) + at
    return text[: max(edge - 1, 0)], text[edge:]


def _with_last_word(text: str, word: str | None) -> str:
    """In the case of the word that it replaces."""
    if word is None or text.endswith(word):
        return text
    old = text.rpartition(" ")[2] if "-" in word else words_of(text)[-1]
    if old.lower() == word.lower():
        return text
    return text.removesuffix(old) + (word.capitalize() if old.istitle() else word)
