"""The modifier and the head of a compound, as text."""

from collections.abc import Iterator

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import Phrases, cut_as
from compound_finder.english.linking import CONJUNCTIONS, modifier_start
from compound_finder.english.spelling import spellings_of
from compound_finder.tagging.typed import Cut

_Side = tuple[Cut, int, int, int]  # the compound, where the side starts and stops in it, and its last word's id


def spell_sides(phrases: Phrases, spelled: Array, split: Array, vocabulary: Vocabulary) -> tuple[Array, Array]:
    """The modifiers and the heads, in the singular."""
    singular = take_or(vocabulary.singular, phrases.words, -1)
    sides = np.empty((len(phrases), 2), object)
    # Most are two words that are shown in the singular.
    is_plain = (phrases.length == 2) & phrases.is_known & (singular == phrases.words).all(axis=1)
    plain = np.flatnonzero(is_plain)
    for row, text, word in zip(plain.tolist(), spelled[plain].tolist(), phrases.head[plain].tolist(), strict=True):
        modifier, _, last = text.partition(" ")
        is_plain[row] = last == vocabulary.words[word] and last.isalpha()
        sides[row] = modifier, vocabulary.words[word]

    is_seen = vocabulary.count[vocabulary.singular] > 0
    rest = np.flatnonzero(~is_plain)
    for row, (modifier, head) in zip(
        rest.tolist(), _sides(phrases[rest], spelled[rest], split[rest], vocabulary), strict=True
    ):
        # A plural modifier that the corpus never has in the singular stays: news, Reynolds.
        sides[row] = (
            _spell(
                *modifier[:3], _singular(modifier[3], vocabulary) if modifier[3] >= 0 and is_seen[modifier[3]] else None
            ),
            _spell(*head[:3], _singular(head[3], vocabulary)),
        )
    return sides[:, 0], sides[:, 1]


def _singular(word: int, vocabulary: Vocabulary) -> str | None:
    return vocabulary.words[vocabulary.singular[word]] if word >= 0 else None


def _sides(phrases: Phrases, spelled: Array, split: Array, vocabulary: Vocabulary) -> Iterator[tuple[_Side, _Side]]:
    columns = (column.tolist() for column in (phrases.words, phrases.length, spelled, split))
    for ids, length, text, at in zip(*columns, strict=True):
        parts = cut_as(text, length, vocabulary)
        if parts.words[at] == "(" and parts.words[-1] == ")" and 0 < at < length - 2:  # a gloss follows its head
            modifier, head = (at + 1, length - 1), (0, at)
        elif start := modifier_start(*parts, at):
            modifier, head = (start, length), (0, at)
        else:
            modifier, head = (0, at - (at > 1 and parts.words[at - 1] in CONJUNCTIONS)), (at, length)
        yield (parts, *modifier, ids[modifier[1] - 1] if at else -1), (parts, *head, ids[head[1] - 1])


def _spell(parts: Cut, start: int, stop: int, singular: str | None) -> str:
    """With the last word made singular, in the case and spelling that it had."""
    text, old = parts.text(start, stop), parts.words[stop - 1]
    if singular is None or old == singular:
        return text
    stems = [stem for stem in spellings_of(singular.lower()) if old.lower().startswith(stem)]
    new = old[: max(map(len, stems))] if stems else singular.capitalize() if old.istitle() else singular
    return text.removesuffix(old) + new
