"""The spellings that a compound has in the corpus, and which of them to show."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array, RowCounter, run_starts
from compound_finder.core.tags import is_hyphen
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches

_PLAIN_CASE_WEIGHT = 20  # capitals mostly come from headings and the starts of sentences
RARE_SINGULAR = 50  # one "United State" does not stand for fifty "United States"


def spelled(view: ShardView, found: Matches) -> list[Array]:
    """For each size of match, rows of the phrase and then a spelling for each token, 0 for a joining hyphen."""
    size = found.last - found.first + 1
    groups = []
    for each in np.unique(size).tolist():
        tokens = found.first[size == each, None] + np.arange(each)
        code = np.where(is_hyphen(view.tag[tokens]), 0, view.spelling_at(tokens) + np.int32(1))
        groups.append(np.column_stack([found.phrase[size == each], code]).astype(np.int32))
    return groups


class Form(NamedTuple):
    text: str
    uses: int


@dataclass(frozen=True)
class Forms:
    """Every phrase's spellings, the commonest first, laid end to end."""

    shown: Array  # for each phrase; None if it was not seen
    text: Array
    uses: Array
    edges: Array  # where each phrase's spellings start, and where the last one's end

    def of(self, phrases: Array) -> Iterator[list[Form]]:
        text, uses = self.text.tolist(), self.uses.tolist()
        for start, stop in zip(self.edges[phrases].tolist(), self.edges[phrases + 1].tolist(), strict=True):
            yield list(map(Form, text[start:stop], uses[start:stop]))


class FormCounter:
    def __init__(self, vocabulary: Vocabulary, phrase_count: int) -> None:
        self._vocabulary, self._phrase_count = vocabulary, phrase_count
        self._counters: dict[int, RowCounter] = defaultdict(RowCounter)

    def add(self, groups: list[Array]) -> None:
        for rows in groups:
            self._counters[rows.shape[1]].add(rows)

    def result(self) -> Forms:
        shown = np.full(self._phrase_count, None)
        if not self._counters:
            return Forms(shown, shown[:0], shown[:0], np.zeros(self._phrase_count + 1, np.int64))
        spellings = np.array(["-", *self._vocabulary.spellings], object)
        parts = [self._forms(*counter.result(), spellings) for counter in self._counters.values()]
        phrase, text, count, singular, plain = map(np.concatenate, zip(*parts, strict=True))

        # Capitals among capitals have a spelling id of their own, so equal texts may still be apart.
        texts = text.tolist()
        order = np.array(sorted(range(len(texts)), key=texts.__getitem__))
        order = order[np.argsort(phrase[order], kind="stable")]
        first = np.flatnonzero(run_starts(phrase[order]) | run_starts(text[order]))
        count = np.add.reduceat(count[order], first)
        phrase, text, singular, plain = (column[order[first]] for column in (phrase, text, singular, plain))

        weight = count * np.where(plain, _PLAIN_CASE_WEIGHT, 1)
        singular &= (np.bincount(phrase, weight * singular) * RARE_SINGULAR >= np.bincount(phrase, weight))[phrase]
        order = np.lexsort((-weight, ~singular, phrase))
        best = order[run_starts(phrase[order])]
        shown[phrase[best]] = text[best]

        order = np.lexsort((-count, phrase))
        edges = np.searchsorted(phrase[order], np.arange(self._phrase_count + 1))
        return Forms(shown, text[order], count[order], edges)

    def _forms(self, rows: Array, count: Array, spellings: Array) -> tuple[Array, ...]:
        vocabulary, code = self._vocabulary, rows[:, 1:]
        text = spellings[code[:, 0]]
        for before, column in pairwise(code.T):
            text = text + np.where((before > 0) & (column > 0), " ", "").astype(object) + spellings[column]
        used = np.unique(code[code > 0])
        is_plain = np.ones(len(spellings), bool)
        is_plain[used] = [not spelling.istitle() and not spelling.isupper() for spelling in spellings[used]]
        is_plain[used] |= vocabulary.is_acronym[vocabulary.word_of[used - 1]]
        head = vocabulary.word_of[code[:, -1] - 1]
        return rows[:, 0], text, count, vocabulary.singular[head] == head, np.asarray(is_plain[code].all(axis=1))
