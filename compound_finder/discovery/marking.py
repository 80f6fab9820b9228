"""Compounds as spans of text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array, ranges, starts_of
from compound_finder.core.document import Document
from compound_finder.core.entities import with_entities_as_spaces
from compound_finder.core.words import words_of
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.shard import piece_starts
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import Matches
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.settings import Joining
from compound_finder.english.hyphenation import rejoin_broken_words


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
    joining: Joining = field(default_factory=Joining, repr=False)

    def joined(self) -> str:
        """The text with each compound written as one word."""
        return _joined(self.text, self.spans, 0, len(self.text), self.joining)

    def joined_tokens(self, tokens: Sequence[str], starts: Sequence[int]) -> list[str]:
        """The same for a text that was made of tokens with these starts: those of a compound become one."""
        groups: list[tuple[int, int, list[Span]]] = []
        for span in self.spans:
            first, last = bisect_right(starts, span.start) - 1, bisect_left(starts, span.end) - 1
            spans = [span]
            if groups and groups[-1][1] == first:  # one token has parts of two: wind turbine/oil pump
                first, _, earlier = groups.pop()
                spans = earlier + spans
            groups.append((first, last, spans))
        joined: list[str] = []
        done = 0
        for first, last, spans in groups:
            joined += tokens[done:first]
            joined.append(_joined(self.text, spans, starts[first], starts[last] + len(tokens[last]), self.joining))
            done = last + 1
        return [*joined, *tokens[done:]]


def _joined(text: str, spans: list[Span], start: int, stop: int, joining: Joining) -> str:
    parts = []
    for span in spans:
        words = (
            words_of(span.compound)
            if joining.canonical
            else with_entities_as_spaces(rejoin_broken_words(span.text)).split()
        )
        parts += [text[start : span.start], joining.delimiter.join(words)]
        start = span.end
    return "".join([*parts, text[start:stop]])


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


def with_spans(
    pieces: list[Document], start: Array, end: Array, phrase: Array, compounds: Sequence[str], joining: Joining
) -> list[MarkedText]:
    """From offsets in the pieces' joined text to each piece with its own spans."""
    offsets = piece_starts(pieces)
    piece = np.searchsorted(offsets, start, side="right") - 1
    marked = [MarkedText(each.id, each.text, [], each.continues, joining) for each in pieces]
    for n, row, left, right in np.stack([piece, phrase, start - offsets[piece], end - offsets[piece]], axis=1).tolist():
        marked[n].spans.append(Span(left, right, marked[n].text[left:right], compounds[row]))
    return marked


def marked_pieces(
    corpus: Corpus, occurrences: Occurrences, compounds: Sequence[str], joining: Joining
) -> Iterator[MarkedText]:
    """The corpus in order. A long document comes in pieces, of which all but the first continue."""

    def mark(view: ShardView) -> list[MarkedText]:
        found = longest_matches(occurrences(view.word, view.tag))
        starts, ends = view.spans
        return with_spans(view.pieces, starts[found.first], ends[found.last], found.phrase, compounds, joining)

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
    if len(parts) == 1:
        return parts[0]
    spans, offset = list(parts[0].spans), len(parts[0].text)
    for part in parts[1:]:
        spans += [span._replace(start=span.start + offset, end=span.end + offset) for span in part.spans]
        offset += len(part.text)
    return replace(parts[0], text="".join(part.text for part in parts), spans=spans)
