"""The modifier and the head of a compound, as text."""

from collections.abc import Iterator

from compound_finder.core.arrays import Array
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import Phrases, cut_as
from compound_finder.english.linking import CONJUNCTIONS, modifier_start
from compound_finder.english.spelling import spellings_of
from compound_finder.tagging.typed import Cut

_Side = tuple[Cut, int, int, int]  # the compound, where the side starts and stops in it, and its last word's id


def spell_modifiers(phrases: Phrases, spelled: Array, split: Array, vocabulary: Vocabulary) -> list[str]:
    """A plural that the corpus never has in the singular stays: news, Reynolds."""
    is_seen = vocabulary.count[vocabulary.singular] > 0
    return [
        _spell(parts, start, stop, vocabulary.words[vocabulary.singular[word]] if word >= 0 and is_seen[word] else None)
        for (parts, start, stop, word), _ in _sides(phrases, spelled, split, vocabulary)
    ]


def spell_heads(phrases: Phrases, spelled: Array, split: Array, vocabulary: Vocabulary) -> list[str]:
    return [
        _spell(parts, start, stop, vocabulary.words[vocabulary.singular[word]] if word >= 0 else None)
        for _, (parts, start, stop, word) in _sides(phrases, spelled, split, vocabulary)
    ]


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
