"""Lines that only help to find a page: running headers and footers, and tables of contents."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from compound_finder.english.word_lists import NOTICE_WORDS
from compound_finder.reading.pdf.lines import CELL_BREAK, Line

_MARGIN_LINES = 3  # at the top and at the bottom of a page
_FEWEST_REPEATS = 3
_NOTICE = re.compile("|".join([*NOTICE_WORDS, r"\bpage \d"]), re.I)
_PAGE_NUMBER = re.compile(rf"\A\d{{1,5}}(?={CELL_BREAK}|\Z)|(?<={CELL_BREAK})\d{{1,5}}\Z")
_LEADER_TO_PAGE = re.compile(r"(?:[.·…]\s*){3}(\d{1,5}|[ivxl]+)\Z")


def without_margins(pages: list[list[Line]]) -> Iterator[list[Line]]:
    margins = list(map(_margin_lines, pages))
    repeats = Counter(sign for margin in margins for sign in {sign for line in margin for sign in _signs(line)})
    enough = min(_FEWEST_REPEATS, max(len(pages), 2))
    for page, margin in zip(pages, margins, strict=True):
        running = [line for line in margin if any(repeats[sign] >= enough for sign in _signs(line))]
        yield [line for line in page if line not in running]


def _signs(line: Line) -> Iterator[tuple[str | int, int]]:
    """What a running header keeps from page to page: its place, with its words or a number that counts the pages."""
    place = round(line.baseline / 4)
    yield re.sub(r"\d+|^[ivxl]+$", "0", line.text), place
    for number in _PAGE_NUMBER.findall(line.text):
        yield int(number) - line.page, place


def _margin_lines(page: list[Line]) -> list[Line]:
    """The outermost line at each end, or the few that white space sets off there, unless they are prose."""
    found = []
    ordered = sorted(page, key=lambda line: line.baseline)
    for inward in ordered, ordered[::-1]:
        steps = enumerate(pairwise(inward[: _MARGIN_LINES + 1]), 1)
        set_off = next((n for n, (outer, inner) in steps if abs(inner.baseline - outer.baseline) > 1.7 * outer.size), 0)
        runs_on = any(line.text[0].islower() for line in inward[:2])
        found += inward[: set_off or int(not runs_on)]
    return [line for line in found if not re.search(r"[a-z]{2}[.?!]$", line.text) or _NOTICE.search(line.text)]


def without_contents(page: list[Line]) -> list[Line]:
    """A table of contents repeats the headings. It is known by its leaders to numbers that do not fall."""
    entries = {at: match[1] for at, line in enumerate(page) if (match := _LEADER_TO_PAGE.search(line.text))}
    numbers = [int(number) for number in entries.values() if number.isdecimal()]
    falls = sum(after < before for before, after in pairwise(numbers))
    if len(numbers) < _FEWEST_REPEATS or falls > len(numbers) / 10:
        return page
    # Chapters have no leaders, and a long entry has them on its last line only.
    dropped = {*entries}
    for near in *(at + 1 for at in entries), *(at - 1 for at in entries):
        if 0 <= near < len(page) and (_PAGE_NUMBER.search(page[near].text) or {near - 1, near + 1} <= entries.keys()):
            dropped.add(near)
    return [line for at, line in enumerate(page) if at not in dropped]
