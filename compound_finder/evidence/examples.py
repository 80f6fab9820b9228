"""Example sentences: whole, defining if possible, short, readable, and from different documents."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array, pair_keys, place_in_run, split_keys
from compound_finder.core.entities import without_entities
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import Matches
from compound_finder.english.hyphenation import rejoin_broken_words
from compound_finder.evidence.example_costs import ExampleCosts

_MOST_TOKENS_A_SIDE = 40
_UNSEEN = re.compile("\xad\\s*|[\x00-\x08\x0e-\x1b\x7f\u200b\u2060\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SPACES = re.compile(r"\s+")
_PLACE = np.dtype(
    [("phrase", "i4"), ("cost", "i8"), ("document", "i8"), ("shard", "i4"), ("first", "i4"), ("last", "i4")]
)


class Example(NamedTuple):
    before: str
    match: str
    after: str
    document: str  # its short name: see corpus/citing.py
    page: str | None = None  # "page 12", "slide 3"

    @property
    def source(self) -> str:
        return cited(self.document, self.page)

    @property
    def sentence(self) -> str:
        return self.before + self.match + self.after


def cited(document: str, page: str | None) -> str:
    return f"{document}, {page}" if page else document


def readable(text: str) -> str:
    """On one line, and the same however the file was saved."""
    if text.isascii() and text.isprintable() and "  " not in text and "&" not in text:
        return text
    text = _LIGATURE.sub(
        lambda match: unicodedata.normalize("NFKC", match[0]), rejoin_broken_words(without_entities(text))
    )
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _UNSEEN.sub("", text)))


def passages(view: ShardView, start: Array, first: Array, last: Array, end: Array) -> Iterator[tuple[str, str, str]]:
    """Tokens `start` to `end` as the text before, of and after tokens `first` to `last`."""
    excerpt = view.excerpt(start, end)
    texts = excerpt.cut(excerpt.start_of(start), excerpt.start_of(first), excerpt.end_of(last), excerpt.end_of(end))
    return ((readable(before), readable(match), readable(after)) for before, match, after in texts)


def examples_at(view: ShardView, first: Array, last: Array) -> list[Example]:
    """The sentence around each run of tokens, cut short if it is very long."""
    start, stop = view.sentences_around(first)
    start, end = np.maximum(start, first - _MOST_TOKENS_A_SIDE), np.minimum(stop - 1, last + _MOST_TOKENS_A_SIDE)
    columns = passages(view, start, first, last, end), view.piece_at(first).tolist(), view.pages_at(first)
    return [Example(*text, view.piece_names[piece], page) for text, piece, page in zip(*columns, strict=True)]


class ExamplePicker:
    """Keeps the best few places of each phrase while the shards go by."""

    def __init__(self, corpus: Corpus, phrase_count: int, each: int) -> None:
        self._corpus, self._each = corpus, each
        self._costs = ExampleCosts(corpus.vocabulary)
        self._places = [np.zeros(0, _PLACE)]
        self._cost_to_beat = np.full(phrase_count, np.iinfo(np.int64).max)

    def places(self, view: ShardView, found: Matches) -> Array:
        places = np.zeros(len(found.phrase), _PLACE)
        if len(places):
            places["phrase"], places["first"], places["last"] = found
            # Ties fall by a hash of the words, so that file order does not matter.
            places["cost"] = pair_keys(self._costs(view, found), view.sentence_hash[view.sentence[found.first]])
            places["document"], places["shard"] = view.document_at(found.first), view.number
        return places

    def add(self, places: Array) -> None:
        self._places.append(places[places["cost"] < self._cost_to_beat[places["phrase"]]])
        if sum(map(len, self._places[1:])) > max(len(self._places[0]), 100_000):
            self._places = [self._best()]

    def examples(self, phrases: Array) -> list[list[Example]]:
        """The examples of each of these phrases, best first."""
        places = self._best()
        places = places[np.isin(places["phrase"], phrases)]

        def fetch(view: ShardView) -> list[tuple[int, Example]]:
            rows = np.flatnonzero(places["shard"] == view.number)
            found = examples_at(view, places["first"][rows], places["last"][rows])
            return list(zip(rows.tolist(), found, strict=True))

        fetched: list = [None] * len(places)
        for found in self._corpus.map(fetch, "Choosing examples", np.unique(places["shard"]).tolist()):
            for row, example in found:
                fetched[row] = example
        starts, stops = (np.searchsorted(places["phrase"], phrases, side).tolist() for side in ("left", "right"))
        return [fetched[start:stop] for start, stop in zip(starts, stops, strict=True)]

    def _best(self) -> Array:
        places = np.concatenate(self._places)
        order = np.argsort(places["cost"], kind="stable")
        places = places[order[np.argsort(places["phrase"][order], kind="stable")]]
        if self._each > 1:  # a sentence only once, at its best use
            sentences = pair_keys(places["phrase"], split_keys(places["cost"])[1])
            places = places[np.sort(np.unique(sentences, return_index=True)[1])]
        repeat = np.zeros(len(places), np.int64)
        if self._each > 1:  # a document's second sentence comes after the first of every other
            keys = pair_keys(places["phrase"], places["document"])
            order = np.argsort(keys, kind="stable")
            repeat[order] = place_in_run(keys[order])
            order = np.lexsort((repeat, places["phrase"]))
            places, repeat = places[order], repeat[order]
        rank = place_in_run(places["phrase"])
        settled = places[(rank == self._each - 1) & (repeat == 0)]
        self._cost_to_beat[settled["phrase"]] = settled["cost"]
        return places[rank < self._each]
