"""Tagged text as integer columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from compound_finder.core.arrays import Array, following, number_strings, previous, starts_of
from compound_finder.core.tags import WordClass, is_hyphen, starts_sentence
from compound_finder.core.words import ALL_CAPS_MARK, is_word


@dataclass(frozen=True)
class Tokens:
    spellings: list[str]  # distinct, normalised, in their own case
    spelling: Array  # of each token, as an index into `spellings`
    tag: Array
    start: Array  # in code points of the original text
    end: Array
    lemmas: dict[str, str] = field(default_factory=dict)  # of plural nouns, where the input gave them

    def __len__(self) -> int:
        return len(self.tag)

    @classmethod
    def from_tagged(
        cls,
        spellings: list[str],
        spelling: Array,
        tag: Array,
        start: Array,
        end: Array,
        lemmas: dict[str, str] | None = None,
    ) -> Self:
        """Tokens from any tagger's output, with joining hyphens and runs of capitals worked out."""
        word = np.fromiter(map(is_word, spellings), bool, len(spellings))[spelling]
        touches_previous = start == previous(end, -1)
        hyphen = np.array([s == "-" for s in spellings], bool)[spelling]
        hyphen &= touches_previous & following(touches_previous) & previous(word) & following(word)
        tag = np.where(hyphen, np.uint8(WordClass.HYPHEN), tag).astype(np.uint8)
        spellings, spelling = _mark_all_caps(spellings, spelling, tag)
        return cls(spellings, spelling, tag, start, end, lemmas or {})

    @classmethod
    def concatenate(cls, parts: Sequence["Tokens"], offsets: Sequence[int]) -> Self:
        """The tokens of a text in which each part's text begins at its offset."""
        renumbered, spellings = number_strings([s for part in parts for s in part.spellings])
        bases = starts_of(np.array([len(part.spellings) for part in parts]))
        return cls(
            spellings,
            renumbered[np.concatenate([p.spelling + base for p, base in zip(parts, bases, strict=True)])],
            np.concatenate([part.tag for part in parts]),
            np.concatenate([part.start + offset for part, offset in zip(parts, offsets, strict=True)]),
            np.concatenate([part.end + offset for part, offset in zip(parts, offsets, strict=True)]),
            {plural: lemma for part in parts for plural, lemma in part.lemmas.items()},
        )

    def between(self, start: int, end: int) -> "Tokens":
        """The tokens of `text[start:end]`."""
        return self.only(slice(*np.searchsorted(self.start, [start, end])), start)

    def only(self, kept: Array | slice, dropped_before: Array | int) -> "Tokens":
        """Some tokens, in a text that has lost so many characters before each."""
        used, spelling = np.unique(self.spelling[kept], return_inverse=True)
        spellings = [self.spellings[index] for index in used.tolist()]
        lemmas = {s: self.lemmas[s] for s in spellings if s in self.lemmas}
        starts, ends = self.start[kept] - dropped_before, self.end[kept] - dropped_before
        return Tokens(spellings, spelling, self.tag[kept], starts, ends, lemmas)


def _mark_all_caps(spellings: list[str], spelling: Array, tag: Array) -> tuple[list[str], Array]:
    capitals = np.fromiter(map(str.isupper, spellings), bool, len(spellings))[spelling]
    words = np.flatnonzero(~is_hyphen(tag))
    pair = capitals[words] & previous(capitals[words]) & ~starts_sentence(tag[words])
    all_caps = words[pair | following(pair)]
    twins, twin = np.unique(spelling[all_caps], return_inverse=True)
    spelling = spelling.astype(np.int32)
    spelling[all_caps] = len(spellings) + twin
    return spellings + [spellings[index] + ALL_CAPS_MARK for index in twins.tolist()], spelling
