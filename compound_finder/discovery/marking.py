"""Compounds as spans of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import ranges, starts_of
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import Matches
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.english.hyphenation import rejoin_broken_words

_SPACES = re.compile(r"\s+")


class Span(NamedTuple):
    start: int  # in code points
    end: int
    text: str
    compound: str


@dataclass
class MarkedText:
    id: str
    text: str
    spans: list[Span] = field(default_factory=list)
    continues: bool = False

    def joined(self) -> str:
        """The text with an underscore for each space inside a compound."""
        parts, done = [], 0
        for span in self.spans:
            parts += [self.text[done : span.start], _SPACES.sub("_", rejoin_broken_words(span.text))]
            done = span.end
        return "".join([*parts, self.text[done:]])


def longest_matches(found: Matches) -> Matches:
    """Matches that do not overlap, in text order. The longer wins, then the earlier in the list."""
    found = found.where(np.lexsort((found.first, found.phrase, found.first - found.last)))
    winners = [found.where(np.zeros(0, np.int64))]
    while len(found.phrase):
        size = found.last - found.first + 1
        token, claimant = ranges(found.first, size), np.repeat(np.arange(len(size)), size)
        owner = np.full(token.max() + 1, len(size))
        np.minimum.at(owner, token, claimant)
        wins = np.logical_and.reduceat(owner[token] == claimant, starts_of(size))
        winners.append(found.where(wins))
        taken = np.zeros(len(owner), bool)
        taken[token[wins[claimant]]] = True
        found = found.where(~np.logical_or.reduceat(taken[token], starts_of(size)))
    chosen = Matches.joined(winners)
    return chosen.where(np.argsort(chosen.first))


def marked_pieces(corpus: Corpus, occurrences: Occurrences, compounds: Sequence[str]) -> Iterator[MarkedText]:
    """The corpus in order. A long document comes in pieces, of which all but the first continue."""

    def mark(view: ShardView) -> list[MarkedText]:
        found = longest_matches(occurrences(view.word, view.tag))
        marked = [MarkedText(piece.id, piece.text, [], piece.continues) for piece in view.pieces]
        piece = view.piece_at(found.first)
        starts = view.spans[0][found.first] - view.piece_start[piece]
        ends = view.spans[1][found.last] - view.piece_start[piece]
        for n, phrase, start, end in zip(*(a.tolist() for a in (piece, found.phrase, starts, ends)), strict=True):
            marked[n].spans.append(Span(start, end, marked[n].text[start:end], compounds[phrase]))
        return marked

    for pieces in corpus.map(mark, "Marking"):
        yield from pieces


def whole_documents(pieces: Iterator[MarkedText]) -> Iterator[MarkedText]:
    parts: list[MarkedText] = []
    for piece in pieces:
        if parts and not piece.continues:
            yield _as_one(parts)
            parts = []
        parts.append(piece)
    if parts:
        yield _as_one(parts)


def _as_one(parts: list[MarkedText]) -> MarkedText:
    spans, offset = list(parts[0].spans), len(parts[0].text)
    for part in parts[1:]:
        spans += [span._replace(start=span.start + offset, end=span.end + offset) for span in part.spans]
        offset += len(part.text)
    return MarkedText(parts[0].id, "".join(part.text for part in parts), spans)
