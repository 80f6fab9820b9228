"""The words of a page, from PDFium.

Places and sizes come from the file and its glyphs. PDFium's loose boxes are not used: they change with its version.
"""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

# For each font, how far some narrow letters (True) and some wide ones (False) move the pen, in ems.
Advances = dict[tuple[str, bool], list[float]]

_LINE_END_HYPHEN = "\ufffe\x02"  # PDFium's marks for one
# TeX's bitmap fonts name no characters, so ligatures come as their slots in its two encodings.
_LIGATURES = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=True))
_WORD = re.compile(rf"(?:[^\s{_LINE_END_HYPHEN}]+|[\x0b\x0c\x1c-\x1f]|\r(?!\n))+[{_LINE_END_HYPHEN}]?")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_MAY_HOLD_MARK = re.compile(r"[\d*∗†‡§¶].*[^\d.,]|[^\d.,].*[\d*∗†‡§¶]")
_MEASURED_LETTERS = {True: re.compile("[il](?=[a-z])"), False: re.compile("[dhmnouw](?=[a-z])")}
_SAMPLES_A_PAGE = 5
_UNPRINTABLE = dict.fromkeys(range(0x20), " ") | dict.fromkeys(map(ord, _LINE_END_HYPHEN), "-")
_UNNAMED = _UNPRINTABLE | str.maketrans(_LIGATURES)


class Word(NamedTuple):
    """Or the part of one that has a baseline of its own. Places are measured along and across the writing."""

    text: str
    before: str  # what PDFium puts before it: a line break, a space or nothing
    left: float
    right: float
    baseline: float
    size: float
    font: str


class PageWords:
    """Iterates over the words. Afterwards `advances` has the measures of their fonts."""

    def __init__(self, text_page: Any) -> None:
        from pypdfium2 import raw

        self.advances: Advances = defaultdict(list)
        self._pdfium, self._page = raw, text_page.raw
        count = text_page.count_chars()
        self._text = text_page.get_text_range(0, count, errors="replace") if count > 0 else ""
        self._indices = range(count) if len(self._text) == count else list(self._character_indices(count))
        # PDFium writes its answers into these.
        self._matrix, self._name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
        self._x, self._y, self._far_x, self._far_y = (ctypes.c_double() for _ in range(4))
        self._cos, self._sin = 1.0, 0.0

    def __iter__(self) -> Iterator[Word]:
        text, previous_end = self._text, 0
        for match in _WORD.finditer(text):
            start, end = match.span()
            before = "\n" if start == previous_end or "\n" in text[previous_end:start] else " "
            previous_end = end
            word = self._word(start, end, before)
            if not word.text:
                continue
            self._measure_font(word, start, end)
            if _MAY_HOLD_MARK.search(word.text[:200]) or self._origin(end - 1)[1] - word.baseline > 0.1 * word.size:
                yield from self._parts(word, start, end)
            else:
                yield word

    def _parts(self, word: Word, start: int, end: int) -> Iterator[Word]:
        before = word.before
        for _, level in groupby(range(start, end), lambda at: round(self._origin(at)[1] - word.baseline)):
            places = list(level)
            part = word if len(places) == end - start else self._word(places[0], places[-1] + 1, before)
            if part.text:
                yield part
                before = ""

    def _word(self, start: int, end: int, before: str) -> Word:
        pdfium, matrix = self._pdfium, self._matrix
        letter = _LETTER_OR_DIGIT.search(self._text, start, end)
        index = self._indices[letter.start() if letter else start]
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        scale = math.hypot(matrix.a, matrix.b) or 1
        self._cos, self._sin = matrix.a / scale, matrix.b / scale
        size = abs(pdfium.FPDFText_GetFontSize(self._page, index) * (matrix.d * self._cos - matrix.c * self._sin))
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        font = self._name.value.decode("latin-1")
        text = self._text[start:end]
        if not text.isprintable():
            text = text.translate(_UNNAMED if letter and not font else _UNPRINTABLE).strip()
        left, baseline = self._origin(start)
        return Word(text, before, left, self._right_edge(end - 1), baseline, size or 1, font)

    def _origin(self, at: int) -> tuple[float, float]:
        self._pdfium.FPDFText_GetCharOrigin(self._page, self._indices[at], self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def _right_edge(self, at: int) -> float:
        self._pdfium.FPDFText_GetCharBox(self._page, self._indices[at], self._x, self._far_x, self._y, self._far_y)
        x, y = self._far_x if self._cos > 0 else self._x, self._far_y if self._sin > 0 else self._y
        return x.value * self._cos + y.value * self._sin

    def _measure_font(self, word: Word, start: int, end: int) -> None:
        for is_narrow, letters in _MEASURED_LETTERS.items():
            samples = self.advances[word.font, is_narrow]
            if len(samples) < _SAMPLES_A_PAGE and (letter := letters.search(self._text, start, end)):
                samples.append((self._origin(letter.end())[0] - self._origin(letter.start())[0]) / word.size)

    def _character_indices(self, count: int) -> Iterator[int]:
        """PDFium's text omits some characters of the page, and is counted in UTF-16."""
        at = 0
        for character in self._text:
            yield min(max(self._pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, at), 0), count - 1)
            at += 1 + (character > "\uffff")
