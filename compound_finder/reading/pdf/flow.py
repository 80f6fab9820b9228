"""Lines joined into paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from compound_finder.core.document import Pages
from compound_finder.english.hyphenation import is_one_word
from compound_finder.reading.pdf.lines import Line
from compound_finder.reading.typeset import GAP

_PARAGRAPH = "\n\n"
_NARROWEST_COLUMN = 14  # in ems
_NEIGHBOURS = 3  # the lines on either side that show where the column ends
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LEADER = re.compile(r"(?:[.·] ?){5,}")


def flowed(pages: list[list[Line]]) -> tuple[str, Pages]:
    """The text, and where each page's share of it starts."""
    spellings = Counter(_WORD.findall(" ".join(line.text for page in pages for line in page).lower()))
    parts: list[str] = []
    starts: list[tuple[int, str]] = []
    offset = 0
    lines = list(_in_reading_order(pages))
    for at, (line, gap) in enumerate(lines):
        if not (text := _LEADER.sub(_PARAGRAPH, line.text).strip()):
            continue
        if not starts or starts[-1][1] != f"page {line.page}":
            starts.append((offset, f"page {line.page}"))
        is_broken = gap != _PARAGRAPH and _ends_in_hyphen(text)
        parts.append(_mended(text, lines[at + 1][0].text, spellings) if is_broken else text + gap)
        offset += len(parts[-1])
    return "".join(parts).rstrip() + "\n", tuple(starts)


def _in_reading_order(pages: list[list[Line]]) -> Iterator[tuple[Line, str]]:
    """Each line with what follows it. Footnotes wait for the end of the paragraph that they interrupt."""
    lines = [line for page in pages for line in page]
    usual_size = median([line.size for line in lines] or [0])
    steps = [(above.baseline - below.baseline) / above.size for above, below in pairwise(lines)]
    usual_step = median([step for step in steps if step > 0.8] or [0])
    body, notes = [], {}
    for page in pages:
        end = len(page)
        while end and page[end - 1].size < 0.92 * usual_size:
            end -= 1
        if 0 < end < len(page) and page[end].baseline < page[end - 1].baseline:
            notes[page[end - 1]], page = page[end:], page[:end]
        body += page
    waiting: list[tuple[Line, str]] = []
    for line, gap in _with_gaps(body, usual_step):
        yield line, gap
        waiting += _with_gaps(notes.get(line, []), usual_step)
        if gap == _PARAGRAPH:
            yield from waiting
            waiting = []


def _with_gaps(lines: list[Line], usual_step: float) -> Iterator[tuple[Line, str]]:
    """A blank line where the layout ends a paragraph, a space where it shows a wrap, and else a line break."""
    for at, line in enumerate(lines):
        if at + 1 == len(lines) or _ends_paragraph(line, lines[at + 1], usual_step):
            yield line, _PARAGRAPH
        else:
            neighbours = lines[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
            # A line in lower case runs on anyway.
            wraps = not lines[at + 1].text[0].islower() and _is_full(line, lines[at + 1], neighbours)
            yield line, " " if wraps else "\n"


def _ends_paragraph(above: Line, below: Line, usual_step: float) -> bool:
    if not (above.runs and below.runs):
        return True
    if _ends_in_hyphen(above.text) and below.text[0].islower():
        return False
    step = (above.baseline - below.baseline) / above.size if above.page == below.page else 0
    if step > 1.3 * usual_step or abs(above.size - below.size) > 0.12 * above.size:
        return True
    if above.last_cell_from is not None:  # only the last cell can run on, as the text of a numbered item does
        return below.left < above.last_cell_from
    return below.last_cell_from is not None and (below.left < above.left - above.size or not below.text[0].islower())


def _is_full(line: Line, below: Line, neighbours: list[Line]) -> bool:
    """Whether the line ended in mid-sentence only because the next word did not fit."""
    edges = sorted(each.right for each in neighbours if each.page == line.page and each.left < line.right)
    return (
        len(edges) > 1
        and line.right - line.left > _NARROWEST_COLUMN * line.size
        and edges[-1] - edges[-2] < 3 * line.size
        and line.right + line.size / 2 + below.first_word_width > edges[-1]
        and not line.text.endswith((".", ":", "?", "!"))
        and (below.text[0].isalnum() or below.text[0] in f"{GAP}(‘“")
        and below.last_cell_from is None
    )


def _ends_in_hyphen(text: str) -> bool:
    return text[-1:] in ("-", "‐", "\xad") and text[-2:-1].isalpha()


def _mended(text: str, below: str, spellings: Counter[str]) -> str:
    """A line that ends in a hyphen, ready for the next. The document's own spelling of the word decides if it can."""
    ending, beginning = _WORD.findall(text[-100:]), _WORD.match(below)
    if not (ending and beginning):
        return text + "\n"
    left, right = ending[-1], beginning[0]
    closed, hyphenated = spellings[f"{left}{right}".lower()], spellings[f"{left}-{right}".lower()]
    if closed != hyphenated:
        return text[:-1] if closed > hyphenated else text
    if right[0].islower():
        return text + "\n"  # as in any text file, the dictionary decides later
    return text[:-1] if left.isupper() and right.isupper() and is_one_word(left, text[-1], right) else text
