"""Compounds as tuples of word ids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, pair_keys, take_or
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.words import joints_of, words_of
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.english.linking import LINKING_PREPOSITIONS, PREPOSITIONS
from compound_finder.tagging.typed import Cut, cut

UNKNOWN = -1


@dataclass(frozen=True)
class Phrases:
    """A row of word ids for each phrase, padded with UNKNOWN."""

    words: Array
    length: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> Self:
        length = np.array(list(map(len, rows)), np.int64)
        words = np.full((len(rows), length.max(initial=1)), UNKNOWN, np.int32)
        words[np.arange(words.shape[1]) < length[:, None]] = [word for row in rows for word in row]
        return cls(words, length)

    @classmethod
    def of_words(cls, words: Array) -> Self:
        return cls(words.astype(np.int32).reshape(-1, 1), np.ones(len(words), np.int64))

    @classmethod
    def typed(cls, compounds: Sequence[str], vocabulary: Vocabulary) -> Self:
        """Tidied compounds in the corpus's words. Heads are as typed: see `with_heads`."""
        return cls.of([_typed_ids(compound, vocabulary) for compound in compounds])

    def __len__(self) -> int:
        return len(self.length)

    def __getitem__(self, rows: Array | slice) -> "Phrases":
        return Phrases(self.words[rows], self.length[rows])

    @property
    def head(self) -> Array:
        return self.words[np.arange(len(self)), self.length - 1]

    @property
    def is_known(self) -> Array:
        return (self.words != UNKNOWN).sum(axis=1) == self.length

    def with_heads(self, heads: Array) -> "Phrases":
        words = self.words.copy()
        words[np.arange(len(self)), self.length - 1] = heads
        return Phrases(words, self.length)

    def singular(self, vocabulary: Vocabulary) -> "Phrases":
        return self.with_heads(take_or(vocabulary.singular, self.head, UNKNOWN))

    def part(self, start: Array, stop: Array) -> "Phrases":
        """Words `start` to `stop` of each phrase."""
        columns = start[:, None] + np.arange(self.words.shape[1])
        taken = np.take_along_axis(self.words, np.minimum(columns, self.words.shape[1] - 1), axis=1)
        return Phrases(np.where(columns < stop[:, None], taken, UNKNOWN), stop - start)

    def sides(self, split: Array) -> tuple["Phrases", "Phrases"]:
        """The words before and after each split. A single word, whose split is 0, is both."""
        return self.part(np.zeros_like(split), np.maximum(split, 1)), self.part(split, self.length)

    def joined(self, *others: "Phrases") -> "Phrases":
        """These phrases, then the others."""
        every = [self, *others]
        width = max(each.words.shape[1] for each in every)
        words = [np.pad(p.words, ((0, 0), (0, width - p.words.shape[1])), constant_values=UNKNOWN) for p in every]
        return Phrases(np.concatenate(words), np.concatenate([each.length for each in every]))

    def head_places(self, vocabulary: Vocabulary) -> Array:
        """The last word, or the one before a preposition that has more words after it."""
        is_inner = np.arange(self.words.shape[1]) < self.length[:, None] - 1
        links = take_or(vocabulary.among(LINKING_PREPOSITIONS), self.words, False) & is_inner
        return np.where(links[:, 1:].any(axis=1), links.argmax(axis=1) - 1, self.length - 1).clip(0)

    def by_length(self) -> Iterator[tuple[Array, Array]]:
        """For each length: the rows that have it, and their words."""
        for length in np.unique(self.length).tolist():
            rows = np.flatnonzero(self.length == length)
            yield rows, self.words[rows, :length]

    def identities(self) -> Array:
        """Equal numbers for equal phrases, in order of first appearance. One with an unknown word equals none."""
        ids = np.where(self.is_known, 0, np.arange(1, len(self) + 1))
        for column in self.words.T:
            ids = pd.factorize(pair_keys(ids, column + 1))[0]
        return ids

    def distinct(self) -> tuple[Array, Array]:
        """The first row of each distinct phrase, and for every row which of those it is."""
        ids = self.identities()
        return np.unique(ids, return_index=True)[1], ids

    def rows_in(self, others: "Phrases") -> Array:
        """For each phrase, the first row of `others` that equals it, or -1."""
        first, ids = others.joined(self).distinct()
        found = first[ids[len(others) :]]
        return np.where(found < len(others), found, -1)


def cut_as(spelled: str, length: int, vocabulary: Vocabulary) -> Cut:
    """The `length` words of a phrase, as one of its spellings has them."""
    words = spelled.split(" ")
    if len(words) == length:
        return Cut(words, [" "] * (length - 1))
    if len(words := words_of(spelled)) == length:
        return Cut(words, joints_of(spelled))
    words, joints = _cut(spelled, vocabulary)
    # Text that was cut by other rules may have more words, which then go with the last, or fewer.
    words = [*words[: length - 1], Cut(words, joints).text(length - 1), *[""] * length]
    return Cut(words[:length], [*joints, *[""] * length][: length - 1])


def _cut(compound: str, vocabulary: Vocabulary) -> Cut:
    return cut(compound, lambda word: vocabulary.find_typed(word) >= 0)


def _typed_ids(compound: str, vocabulary: Vocabulary) -> list[int]:
    words = words_of(compound)
    if len(words) <= MAX_SEQUENCE_WORDS:
        words, joints = _cut(compound, vocabulary)
    if len(words) > MAX_SEQUENCE_WORDS:
        raise CompoundFinderError(f"'{compound[:60]}…' is past the limit of {MAX_SEQUENCE_WORDS} words a compound")
    all_caps = compound.isupper()
    heads = [at for at, joint in enumerate(joints) if joint == " " and words[at + 1].lower() in PREPOSITIONS]
    ids = [
        vocabulary.find_typed(word, all_caps=all_caps, head=at in heads or at == len(words) - 1)
        for at, word in enumerate(words)
    ]
    return [int(vocabulary.singular[word]) if at in heads and word >= 0 else word for at, word in enumerate(ids)]
