"""PDF, as paragraphs without running headers and footers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple, Self

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.english.word_lists import NOTICE_WORDS
from compound_finder.files.decoding import whole_record
from compound_finder.reading.request import OpenFile

_MARGIN_LINES = 3  # at the top and at the bottom of a page
_NARROWEST_CELL_GAP, _WIDEST_SPACE = 0.55, 1.5  # in line heights
_NOTICE = re.compile("|".join([*NOTICE_WORDS, r"\bpage \d"]), re.I)
_LINE_END_HYPHEN = "\ufffe\x02"  # PDFium's marks for one
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+[{_LINE_END_HYPHEN}]?")


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


@dataclass
class _Line:
    text: str
    bottom: float
    height: float

    @classmethod
    def of(cls, words: list[_Word]) -> Self:
        """The cells of a table's row become paragraphs of their own."""
        height = words[0].height
        gaps = [after.left - before.right for before, after in pairwise(words)]
        # Justified text has wide spaces too, but even ones.
        uneven = 1.8 * min(gaps) if len(gaps) > 1 else 0
        widest_space = min(max(uneven, _NARROWEST_CELL_GAP * height), _WIDEST_SPACE * height)
        joints = ["", *("\n\n" if gap > widest_space else " " for gap in gaps)]
        return cls(
            "".join(joint + word.text for joint, word in zip(joints, words, strict=True)), words[0].bottom, height
        )

    @property
    def pattern(self) -> tuple[str, int]:
        """What a running header has in common from page to page."""
        return re.sub(r"\d+|^[ivxl]+$", "0", self.text), round(self.bottom / 4)


def read_pdf(file: OpenFile) -> Iterator[Document]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(whole_record(file.stream))) as pdf:
        pages = [_lines(page) for page in pdf]
    if not any(pages):
        raise UnreadableFileError("has no text, only pictures of it: it needs OCR first")
    lines = [line for page in _without_margins(pages) for line in page]
    steps = [step for above, below in pairwise(lines) if (step := above.bottom - below.bottom) > 0]
    usual_step = median(steps or [0])
    gaps = [*(_gap(above, below, usual_step) for above, below in pairwise(lines)), "\n"]
    yield Document(file.name, "".join(line.text + gap for line, gap in zip(lines, gaps, strict=False)), file.name)


def _lines(page: Any) -> list[_Line]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex as character_at

    lines: list[list[_Word]] = []
    with closing(page), closing(page.get_textpage()) as text_page:
        text = text_page.get_text_range()
        end, wide_characters = 0, 0  # PDFium counts in UTF-16

        def box(index: int) -> tuple[float, ...]:
            found = min(max(character_at(text_page, index + wide_characters), 0), text_page.count_chars() - 1)
            return text_page.get_charbox(found, loose=True)

        for match in _WORD.finditer(text):
            left, bottom, _, top = box(match.start())
            wide_characters += len(match[0].encode("utf-16-le", "replace")) // 2 - len(match[0])
            right = box(match.end() - 1)[2]
            word = re.sub(f"[{_LINE_END_HYPHEN}]", "-", match[0])
            if not lines or match.start() == end or "\n" in text[end : match.start()]:
                lines.append([])
            lines[-1].append(_Word(word, left, right, bottom, top - bottom))
            end = match.end()
    return list(map(_Line.of, lines))


def _without_margins(pages: list[list[_Line]]) -> Iterator[list[_Line]]:
    margins = list(map(_margin_lines, pages))
    repeats = Counter(pattern for margin in margins for pattern in {line.pattern for line in margin})
    for page, margin in zip(pages, margins, strict=True):
        running = [line for line in margin if repeats[line.pattern] >= min(3, max(len(pages), 2))]
        yield [line for line in page if not any(line is each for each in running)]


def _margin_lines(page: list[_Line]) -> list[_Line]:
    """The outermost line at each end, or the few that white space sets off there, unless they are prose."""
    found = []
    ordered = sorted(page, key=lambda line: line.bottom)
    for inward in ordered, ordered[::-1]:
        steps = enumerate(pairwise(inward[: _MARGIN_LINES + 1]), 1)
        set_off = next((n for n, (outer, inner) in steps if abs(inner.bottom - outer.bottom) > 1.5 * outer.height), 0)
        runs_on = any(line.text[0].islower() for line in inward[:2])
        found += inward[: set_off or int(not runs_on)]
    return [line for line in found if not re.search(r"[a-z]{2}[.?!]$", line.text) or _NOTICE.search(line.text)]


def _gap(above: _Line, below: _Line, usual_step: float) -> str:
    """A line break where the text may run on, a blank line where the layout says that it does not."""
    new_block = above.bottom - below.bottom > 1.4 * usual_step
    new_size = abs(above.height - below.height) > 0.15 * above.height
    in_table = "\n" in above.text or "\n" in below.text
    return "\n\n" if (new_block or new_size or in_table) and not above.text.endswith("-") else "\n"
