"""The short forms that a corpus defines, as in "write-ahead log (WAL)" and "WAL (write-ahead log)"."""

import re
from collections import Counter

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.tags import is_hyphen
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches
from compound_finder.english.short_forms import LEAD_INS, QUOTES, short_form_of

Definitions = list[tuple[int, str]]  # a phrase and its short form, for each place that defines one

_REACH = 80  # characters read on either side of a use
_OPENERS, _CLOSERS = "([", ")];,"
_QUOTE = f"[{QUOTES}]?"
_SHORT = r"[^\W_]+(?:[-/&.][^\W_]+)*\.?"
_OPENING = rf"{_QUOTE}\s+[(\[]\s*(?:(?:{'|'.join(map(re.escape, LEAD_INS))}),?\s+)*{_QUOTE}"
_CLOSING = rf"{_QUOTE}(?:\s+for short)?\s*(?:[)\]]|[;,]{_QUOTE}\s)"
_SHORT_AFTER = re.compile(rf"{_OPENING}({_SHORT}){_CLOSING}")
_SHORT_BEFORE = re.compile(rf"(?<![\w/&.-])({_SHORT}){_OPENING}$")
_CLOSED = re.compile(_CLOSING)
_CLAUSE_BREAK = re.compile(r"[.;:!?()\[\]]|\n\n")


class AbbreviationFinder:
    def __init__(self, vocabulary: Vocabulary, phrase_count: int) -> None:
        self._phrase_count = phrase_count
        self._opens, self._closes = vocabulary.among(_OPENERS), vocabulary.among(_CLOSERS)
        self._is_quote, self._leads_in = vocabulary.among(QUOTES), vocabulary.among([*LEAD_INS, *QUOTES])
        self._counts: Counter[tuple[int, str]] = Counter()

    def definitions(self, view: ShardView, found: Matches) -> Definitions:
        """Only the text of uses beside a bracket is read."""
        word = view.word
        after = found.last + 1
        after += self._is_quote[word.take(after, mode="clip")]
        next_word = word.take(after, mode="clip")
        precedes = found.where(self._opens[next_word] & ~is_hyphen(view.tag[found.first - 1]))
        closed = found.where(self._closes[next_word])
        before = closed.first - 1
        for _ in range(3):  # as many as in: or the "
            before -= self._leads_in[word.take(before, mode="clip")]
        inside = closed.where(self._opens[word.take(before, mode="clip")])
        return [
            (phrase, short)
            for uses, read in ((precedes, _short_after), (inside, _short_before))
            for phrase, *texts in _with_text(view, uses)
            if (short := read(*texts))
        ]

    def add(self, definitions: Definitions) -> None:
        self._counts.update(definitions)

    def result(self) -> Array:
        """Each phrase's commonest short form, or None. Ties fall by the alphabet, which has capitals first."""
        shorts = np.full(self._phrase_count, None)
        for phrase, short in sorted(self._counts, key=lambda pair: (-self._counts[pair], pair), reverse=True):
            shorts[phrase] = short
        return shorts


def _with_text(view: ShardView, uses: Matches) -> list[tuple[int, str, str, str]]:
    """Each use's phrase, and the text before it, of it and after it, within its piece."""
    if not len(uses.phrase):
        return []
    excerpt = view.excerpt(uses.first, uses.last, _REACH)
    start, end = excerpt.start_of(uses.first), excerpt.end_of(uses.last)
    piece, edges = view.piece_at(uses.first), view.piece_start
    left, right = np.maximum(start - _REACH, edges[piece]), np.minimum(end + _REACH, edges[piece + 1])
    places = zip(uses.phrase.tolist(), excerpt.cut(left, start, end, right), strict=True)
    return [(phrase, before, long, after) for phrase, (before, long, after) in places]


def _short_after(before: str, long: str, after: str) -> str | None:
    match = _SHORT_AFTER.match(after)
    return short_form_of(long, match[1], _CLAUSE_BREAK.split(before)[-1]) if match else None


def _short_before(before: str, long: str, after: str) -> str | None:
    match = _SHORT_BEFORE.search(before) if _CLOSED.match(after) else None
    return short_form_of(long, match[1]) if match else None
