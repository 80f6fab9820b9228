"""The entries of a list: those that the corpus has, or those that a user typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.choices import Pattern
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.bonds import Bonds
from compound_finder.discovery.counting import count_ngrams
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.word_pairs import WordPairs

_counted: WeakKeyDictionary[Corpus, Ngrams] = WeakKeyDictionary()
_pairs: WeakKeyDictionary[Corpus, WordPairs] = WeakKeyDictionary()


@dataclass(frozen=True)
class Entries:
    """What a list is to have rows for."""

    phrases: Phrases
    solid: Array  # the word that is the closed spelling of each, or -1
    parts: Sequence[str | None]  # spelled apart, for where the corpus has no open spelling

    @classmethod
    def open(cls, phrases: Phrases, typed: Sequence[str] | None = None) -> Self:
        return cls(phrases, np.full(len(phrases), -1), typed or [None] * len(phrases))

    def __len__(self) -> int:
        return len(self.phrases)

    def __getitem__(self, rows: Array) -> "Entries":
        return Entries(self.phrases[rows], self.solid[rows], [self.parts[row] for row in rows.tolist()])


def sequence_pattern(pattern: str) -> str:
    """A glossary's further shapes are no noun sequences, and are found apart."""
    return Pattern.TERMS if pattern == Pattern.GLOSSARY else pattern


def word_pairs_of(corpus: Corpus) -> WordPairs:
    if corpus not in _pairs:
        _pairs[corpus] = WordPairs.of(corpus)
    return _pairs[corpus]


def ngrams_of(corpus: Corpus, pattern: str) -> Ngrams:
    """Remembered, so that trying other thresholds does not count the corpus again."""
    pattern = sequence_pattern(pattern)
    if corpus not in _counted or _counted[corpus].pattern != pattern:
        _counted[corpus] = count_ngrams(corpus, pattern, Bonds.of(word_pairs_of(corpus)))
    return _counted[corpus]


def typed_phrases(ngrams: Ngrams, typed: Iterable[str]) -> Phrases:
    return ngrams.with_singular_heads(Phrases.typed(list(map(tidy, typed)), ngrams.vocabulary))
