"""Raw text as chunks between spaces, and the passages that they form.

Taggers see normalised text, so that a file gives the same tags however it was saved. The layout
leads back from there to offsets in the original.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from compound_finder.core.arrays import Array, following, number_strings, previous
from compound_finder.core.entities import with_entities_as_spaces
from compound_finder.core.limits import MAX_WORD_CHARACTERS
from compound_finder.core.words import OVERLONG, SOFT_HYPHEN
from compound_finder.english.hyphenation import AFTER_SUSPENDED_HYPHEN
from compound_finder.english.initials import ends_sentence, is_initial
from compound_finder.tagging.chunks import Offsets, clean, needs_cleaning

WRAPPED_LINE_WORDS = 4  # a shorter line is a heading or an item of a list

_LAST_SPACE = 0x3000
_IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])
_LINE_BREAKS = np.zeros(_LAST_SPACE + 2, np.int8)
_LINE_BREAKS[[ord(c) for c in "\n\r\v\f\x85\u2028"]] = 1
_LINE_BREAKS[ord("\u2029")] = 2
_HYPHENS = [ord(c) for c in "-‐" + SOFT_HYPHEN]


@dataclass(frozen=True)
class Layout:
    chunks: list[str]  # distinct as written, here cleaned
    chunk: Array  # of each place in the text, as an index into `chunks`
    start: Array
    opens_passage: Array
    _moved: dict[int, Offsets]  # where cleaning shifted a chunk's characters

    @classmethod
    def of(cls, text: str) -> Self:
        text = with_entities_as_spaces(text)
        written = text.split()
        start, end, breaks, last_code = _measure(text)
        opens = breaks > 0
        opens[:1] = True
        kept = np.ones(len(written), bool)

        lines = np.flatnonzero(opens)
        line, words_above = lines[1:], np.diff(lines)
        # A line runs on from the one above after a single break, if it starts in lower case.
        runs_on = (breaks[line] == 1) & np.array([written[i][0].islower() for i in line.tolist()], bool)
        broken = runs_on & np.isin(last_code[line - 1], _HYPHENS) & (end - start > 1)[line - 1]
        opens[line[runs_on & (words_above >= WRAPPED_LINE_WORDS)]] = False
        # The halves of a broken word become one chunk. Backwards, since a word may be broken twice.
        for i in line[broken][::-1].tolist():
            if written[i - 1][-2].isalpha() and written[i].rstrip(",") not in AFTER_SUSPENDED_HYPHEN:
                end[i - 1], kept[i], written[i] = end[i], False, ""
                written[i - 1] = text[start[i - 1] : min(end[i], start[i - 1] + MAX_WORD_CHARACTERS + 1)]

        chunk, chunks = number_strings(written)
        moved = {}
        for index in _not_plain(chunks).tolist():
            if len(raw := chunks[index]) > MAX_WORD_CHARACTERS:
                chunks[index], moved[index] = OVERLONG, ([0], [len(raw)])
            elif needs_cleaning(raw):
                chunks[index], offsets = clean(raw)
                if offsets:
                    moved[index] = offsets
        passage = np.cumsum(opens & kept)
        kept &= np.fromiter(map(bool, chunks), bool, len(chunks))[chunk]
        passage = passage[kept]
        return cls(chunks, chunk[kept], start[kept], passage != previous(passage, -1), moved)._with_final_stops_apart()

    def _with_final_stops_apart(self) -> Self:
        """The tokenizer keeps the stop of an initial, so that of "vitamin D." becomes a chunk of its own."""
        chunks, chunk, closes = self.chunks, self.chunk, following(self.opens_passage, True)
        initials = np.flatnonzero(np.fromiter(map(is_initial, chunks), bool, len(chunks))[chunk] & ~self.opens_passage)
        at = [
            i
            for i in initials.tolist()
            if ends_sentence(chunks[chunk[i - 1]], None if closes[i] else chunks[chunk[i + 1]])
        ]
        if not at:
            return self
        with_stops, which = np.unique(chunk[at], return_inverse=True)
        chunk, after = chunk.copy(), np.array(at) + 1
        chunk[at] = len(chunks) + 1 + which
        return replace(
            self,
            chunks=[*chunks, ".", *(chunks[each][0] for each in with_stops.tolist())],
            chunk=np.insert(chunk, after, len(chunks)),
            start=np.insert(self.start, after, self.start[at] + 1),
            opens_passage=np.insert(self.opens_passage, after, False),
        )

    def original_spans(self, chunk: Array, start: Array, end: Array) -> tuple[Array, Array]:
        """Spans within normalised chunks as spans within those chunks as they were written."""
        start, end = start.copy(), end.copy()
        for i in np.flatnonzero(np.isin(chunk, list(self._moved))).tolist():
            starts, ends = self._moved[int(chunk[i])]
            start[i], end[i] = starts[start[i]], ends[min(end[i], len(ends)) - 1]
        return start, end


def _not_plain(chunks: list[str]) -> Array:
    """Most chunks are a few ASCII letters, which need no closer look."""
    is_ascii, is_alpha, length = (
        np.fromiter(map(measure, chunks), np.int32, len(chunks)) for measure in (str.isascii, str.isalpha, len)
    )
    return np.flatnonzero((is_ascii & is_alpha == 0) | (length > MAX_WORD_CHARACTERS))


def _measure(text: str) -> tuple[Array, Array, Array, Array]:
    """For each chunk: its start, its end, the line breaks before it and its last character."""
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    space = np.ones(len(codes) + 2, bool)
    space[1:-1] = codes == 0x20
    unusual = np.flatnonzero(codes - np.uint32(0x20) > 0x5E)  # all but printable ASCII
    unusual_code = np.minimum(codes[unusual], _LAST_SPACE + 1)
    space[unusual + 1] = _IS_SPACE[unusual_code]
    edges = np.flatnonzero(space[1:] != space[:-1])
    start, end = edges[::2].copy(), edges[1::2].copy()
    ends_crlf = (unusual_code == ord("\n")) & (codes[np.maximum(unusual - 1, 0)] == ord("\r"))
    weight = np.where(ends_crlf, 0, _LINE_BREAKS[unusual_code])
    breaks = np.bincount(np.searchsorted(start, unusual), weight, len(start) + 1)[:-1]
    return start, end, breaks, codes[end - 1]
