"""Code, which is known by its fonts of fixed pitch. They are measured, since many have no name or flag to tell."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from statistics import median

from compound_finder.reading.pdf.lines import Line
from compound_finder.reading.pdf.words import Advances
from compound_finder.reading.typeset import GAP

_PLAIN_WORD = re.compile(r"[(\"“‘']?[^\W\d_][a-z’'-]*[)\"”’']?[.,;:?!]?")
_FEWEST_PROSE_WORDS = 20


def without_code(pages: list[list[Line]], advances: list[Advances]) -> list[list[Line]]:
    """A listing becomes one empty line, and code within a line a gap. A typewritten document stays whole."""
    fonts = _fixed_pitch_fonts(advances)
    balance = sum(
        len(text) * (1 if font in fonts else -1) for page in pages for line in page for text, font in line.runs
    )
    if not fonts or balance > 0:
        return pages
    return [_without_code(page, fonts) for page in pages]


def _fixed_pitch_fonts(advances: list[Advances]) -> set[str]:
    pooled: Advances = defaultdict(list)
    for page in advances:
        for key, samples in page.items():
            pooled[key] += samples
    fonts = set()
    for font in {font for font, _ in pooled}:
        narrow, wide = sorted(pooled[font, True]), pooled[font, False]
        # All fonts without a name count as one, so nearly every sample must agree.
        if len(narrow) > 1 and wide and narrow[len(narrow) // 10] > 0.85 * median(wide):
            fonts.add(font)
    return fonts


def _without_code(page: list[Line], fonts: set[str]) -> list[Line]:
    def is_code(line: Line) -> bool:
        return all(font in fonts for text, font in line.runs if any(map(str.isalpha, text))) and any(
            font in fonts for _, font in line.runs
        )

    kept = []
    for is_listing, group in groupby(page, is_code):
        lines = list(group)
        if not is_listing:
            kept += [
                replace(line, runs=[_gap(*run) if run[1] in fonts else run for run in line.runs]) for line in lines
            ]
        else:
            kept += lines if _is_prose(lines) else [replace(lines[0], runs=[])]
    return kept


def _gap(code: str, font: str) -> tuple[str, str]:
    """With the space before it and the punctuation around it, which belong to the sentence."""
    body = code.lstrip()
    opening, closing = body[: len(body) - len(body.lstrip("(‘“"))], body[len(body.rstrip(")’”.,;:")) :]
    return code.removesuffix(body) + opening + GAP + closing, font


def _is_prose(lines: list[Line]) -> bool:
    """As a typewritten letter is, among printed pages."""
    words = [word for line in lines for word in line.text.split()]
    plain = [word for word in words if _PLAIN_WORD.fullmatch(word)]
    return len(plain) >= max(_FEWEST_PROSE_WORDS, 0.9 * len(words)) and any(word.endswith(".") for word in plain)
