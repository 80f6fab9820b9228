"""The words of a page as lines, and a table's lines as cells."""

from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high
from typing import Any, NamedTuple

from compound_finder.reading.pdf.words import Advances, PageWords, Word
from compound_finder.reading.typeset import without_marks

CELL_BREAK = "\n\n"

# A gap is a space up to the first number of ems and a cell's edge from the second. In between it is a space if it is
# no more than the third number times the line's narrowest, since justified text has wide spaces too, but even ones.
_AFTER_WORD = (0.7, 1.8, 1.8)
_AFTER_PUNCTUATION = (1.5, 3.0, 5.0)  # TeX stretches these up to three times as fast
_WIDEST_LETTER = 1.5  # in ems


@dataclass(frozen=True, eq=False)
class Line:
    runs: list[tuple[str, str]]  # text, and its font
    page: int
    left: float
    right: float
    baseline: float
    size: float
    first_word_width: float
    last_cell_from: float | None  # where the cell before the last one ends, if there are several

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)


class Page(NamedTuple):
    lines: list[Line]
    advances: Advances


def page_of(page: Any, number: int) -> Page:
    rows: list[list[Word]] = []
    with closing(page), closing(page.get_textpage()) as text_page:
        words = PageWords(text_page)
        for word in words:
            if not rows or _starts_line(rows[-1][-1], word):
                rows.append([])
            rows[-1].append(word)
    lines = (_line_of(row, number) for row in rows)
    return Page([line for line in lines if line.text.strip()], dict(words.advances))


def _starts_line(last: Word, word: Word) -> bool:
    """PDFium also breaks the line at some raised and lowered letters, and does not at some true breaks."""
    size, step = max(last.size, word.size), abs(word.baseline - last.baseline)
    goes_back = word.left < last.right - size
    return step > 0.7 * size or goes_back if word.before == "\n" else step > 0.7 * size and goes_back


def _line_of(words: list[Word], page: int) -> Line:
    size, baseline = median_high((word.size, word.baseline) for word in words for _ in word.text[:8])
    raised = [word.baseline - baseline > 0.15 * size and word.size < 0.9 * size for word in words]
    letter_width = median_high((word.right - word.left) / len(word.text) for word in words)
    if letter_width > _WIDEST_LETTER * size:  # a bitmap font, whose size is given in units of its own
        size = 2 * letter_width
    joints = ["", *_joints(words, size)]
    runs: list[tuple[list[tuple[str, bool]], str]] = []
    for joint, word, is_raised in zip(joints, words, raised, strict=True):
        # A raised mark is judged with the text before it, whatever its font.
        if not runs or (word.font != runs[-1][1] and not is_raised):
            runs.append(([], word.font))
        runs[-1][0].extend([(joint, False), (word.text, is_raised)] if joint else [(word.text, is_raised)])
    cell_ends = [word.right for word, joint in zip(words, joints[1:], strict=False) if joint == CELL_BREAK]
    first, last = words[0], words[-1]
    texts = [(without_marks(parts), font) for parts, font in runs]
    return Line(
        texts, page, first.left, last.right, baseline, size, first.right - first.left, max(cell_ends, default=None)
    )


def _joints(words: list[Word], size: float) -> list[str]:
    gaps = [(after.left - before.right) / size for before, after in pairwise(words)]
    spaces = [gap for gap, word in zip(gaps, words[1:], strict=True) if word.before == " " and gap > 0.15]
    narrowest = min(spaces) if len(spaces) > 1 else 0
    may_be_prose = any(word.text[0].islower() for word in words) and max(gaps, default=0) <= _AFTER_PUNCTUATION[1]
    if narrowest > _AFTER_WORD[0] and not may_be_prose:
        narrowest = 0  # a row with one word in each cell
    joints = []
    for gap, (before, after) in zip(gaps, pairwise(words), strict=True):
        is_pause = before.text.rstrip(")]\"'’”").endswith((".", "?", "!", ":", ";", ",")) or before.size < 0.9 * size
        least, most, ratio = _AFTER_PUNCTUATION if is_pause else _AFTER_WORD
        if gap > min(max(ratio * narrowest, least), most):
            joints.append(CELL_BREAK)
        else:
            is_shifted = abs(after.baseline - before.baseline) > 0.1 * size
            joints.append(" " if after.before and (gap > 0.15 or not is_shifted) else "")
    return joints
