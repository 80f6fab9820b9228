"""The table of columns that `discover` and `rank` share."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.atomic import PathLike
from compound_finder.core.progress import report
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery import measures
from compound_finder.discovery.merging import grow, without_fragments
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Settings
from compound_finder.discovery.structure import bracket
from compound_finder.evidence.examples import Example, ExamplePicker
from compound_finder.evidence.usage import Usage
from compound_finder.files.lists import read_list

CompoundList = Iterable[str] | PathLike
"""Compounds as strings, or the path of a list or table of them."""

_counted: WeakKeyDictionary[Corpus, Ngrams] = WeakKeyDictionary()


def ngrams_of(corpus: Corpus, pattern: str) -> Ngrams:
    """Remembered, so that trying other thresholds does not count the corpus again."""
    if not isinstance(corpus, Corpus):
        raise TypeError(f"expected a Corpus, not {type(corpus).__name__}: see Corpus.from_texts and from_paths")
    if corpus not in _counted or _counted[corpus].pattern != pattern:
        _counted[corpus] = Ngrams.of(corpus, pattern)
    return _counted[corpus]


def listed_phrases(corpus: Corpus, settings: Settings) -> Phrases:
    ngrams = ngrams_of(corpus, settings.pattern)
    report("Merging")
    listed = grow(ngrams, settings)
    return ngrams.phrases(np.flatnonzero(listed if settings.nested else without_fragments(ngrams, listed)))


def as_strings(compounds: CompoundList) -> list[str]:
    if isinstance(compounds, str) and not os.path.lexists(compounds):
        raise TypeError(f"expected a list of compounds or the path of one, and there is no file '{compounds}'")
    if isinstance(compounds, str | os.PathLike):
        return [record["compound"] for record in read_list(compounds) if tidy(record["compound"])]
    return list(filter(tidy, compounds["compound"] if isinstance(compounds, pd.DataFrame) else compounds))


def typed_phrases(ngrams: Ngrams, typed: Iterable[str]) -> Phrases:
    return ngrams.with_singular_heads(Phrases.typed(list(map(tidy, typed)), ngrams.vocabulary))


@dataclass(frozen=True)
class Entries:
    """What a table is to have rows for."""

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

    def without(self, phrases: Phrases) -> Array:
        """The places of the entries that are none of these phrases."""
        return np.setdiff1d(np.arange(len(self)), self.places_of(phrases))

    def places_of(self, phrases: Phrases) -> Array:
        """For each of these phrases, the entry of which it is the open or the solid spelling, or -1."""
        open_place = phrases.rows_in(self.phrases)
        return np.where(open_place >= 0, open_place, phrases.rows_in(Phrases.of_words(self.solid)))


@dataclass(frozen=True)
class Table:
    """A frame whose index leads to the entries that its rows are about."""

    corpus: Corpus
    frame: pd.DataFrame
    all_entries: Entries
    all_splits: Array
    picker: ExamplePicker

    @classmethod
    def of(cls, corpus: Corpus, entries: Entries, settings: Settings, examples: int = 1) -> Self:
        ngrams = ngrams_of(corpus, settings.pattern)
        phrases = entries.phrases
        usage = Usage.of(corpus, Occurrences(phrases, corpus.vocabulary, ngrams, entries.solid), len(phrases), examples)

        report("Scoring")
        is_open = entries.solid < 0
        shown = [seen or typed or "" for seen, typed in zip(usage.spelling.tolist(), entries.parts, strict=True)]
        apart = [name if is_open[row] else entries.parts[row] or name for row, name in enumerate(shown)]
        structure, split = bracket(ngrams, phrases, apart)

        entry = ngrams.entries_of(phrases)
        ab, n = usage.frequency, corpus.word_count
        pair = np.where(split > 0, ab, 0)
        left, right = phrases.part(0 * split, np.maximum(split, 1)), phrases.part(split, phrases.length)
        # A solid spelling is a use of both parts that their own counts lack.
        solid_uses = np.where(is_open, 0, ab - take_or(ngrams.frequency, entry, 0))
        a = np.maximum(ngrams.count_of(left, as_head=False) + solid_uses, ab)
        b = np.maximum(ngrams.count_of(right) + solid_uses, ab)
        frame = pd.DataFrame(
            {
                "compound": pd.Series(shown, dtype=object),
                "structure": pd.Series(structure, dtype=object),
                "parts": np.array([text.count(" ") + 1 for text in structure], np.int64),
                "frequency": ab,
                "standalone": take_or(ngrams.standalone, entry, 0) + usage.single_alone,
                "documents": usage.documents,
                "score": ab * measures.pmi(pair, a, b, n, settings.effective_discount),
                "pmi": measures.pmi(pair, a, b, n),
                "npmi": measures.npmi(pair, a, b, n),
                "llr": measures.log_likelihood(pair, a, b, n),
                "log_dice": measures.log_dice(pair, a, b),
                "forms": pd.Series(usage.forms, dtype=object),
            }
        )
        return cls(corpus, frame, entries, split, usage.picker)

    @property
    def entries(self) -> Entries:
        return self.all_entries[self.frame.index.to_numpy()]

    @property
    def splits(self) -> Array:
        return self.all_splits[self.frame.index.to_numpy()]

    def with_frame(self, frame: pd.DataFrame) -> "Table":
        return replace(self, frame=frame)

    def ordered(self, by: str, top: int | None = None) -> "Table":
        """Highest first and empty cells last. Ties fall by score, frequency and then the alphabet."""
        names = self.frame["compound"].tolist()
        alphabet = np.argsort(sorted(range(len(names)), key=names.__getitem__))
        keys = [-self.frame[name].to_numpy(np.float64) for name in ("frequency", "score", by)]
        frame = self.frame.iloc[np.lexsort([alphabet, *keys])[:top]].drop(columns="rank", errors="ignore")
        frame.insert(0, "rank", np.arange(1, len(frame) + 1))
        return self.with_frame(frame)

    def examples(self) -> list[list[Example]]:
        return self.picker.examples(self.frame.index.to_numpy())

    def to_frame(self, examples: list[list[Example]] | None = None) -> pd.DataFrame:
        """The rows as users get them."""
        frame = self.frame.reset_index(drop=True)
        sentences = [each[0].sentence if each else None for each in examples or self.examples()]
        frame.insert(list(frame).index("forms") + 1, "example", pd.Series(sentences, dtype=object))
        return frame
