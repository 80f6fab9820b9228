"""A chunk as the tagger is to see it, and the way back to its characters as they were written."""

import re
import unicodedata

from compound_finder.core.entities import ENTITY, character_of
from compound_finder.core.words import normalise, with_plain_joints
from compound_finder.english.hyphenation import BROKEN_WORD, is_one_word

Offsets = tuple[list[int], list[int]]  # where each character of a clean chunk starts and ends in the written one

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_AFTER_PROSE = r"(?:(?<=[^\W\d]{2}[.,;:!?])|(?<=[.,;:!?][\"'”’)])|(?<=[\"”’)][.,;:]))"
_NOTE_MARK = re.compile(
    r"(?<=[^\[])(?:\[(?:\d{1,3}(?:[,–-]\d{1,3})*|[a-z])\])+(?!\w)"  # engine.[12]
    rf"|{_AFTER_PROSE}\d{{1,3}}(?:[,–-]\d{{1,3}})*$"  # silo.12
    rf"|(?:(?<=[^\W\d{_RAISED}]{{3}})|(?<=[.,;:!?\"”’]))[{_RAISED}]+(?:[,–-][{_RAISED}]+)*(?!\w)"  # agreement², not km²
    r"|(?<=\w)\((?:TM|R|tm)\)"
    r"|</?(?:b|i|u|em|strong)>|\x1b\[[\d;]*m"  # emphasis and colour, left in text that is meant to be plain
)
_MAY_NEED_CLEANING = re.compile(r"[^!-~]|[&`<]|.\[|[.,;:!?\"')]\d|\((?:TM|R|tm)\)")


def needs_cleaning(written: str) -> bool:
    return _MAY_NEED_CLEANING.search(written) is not None


def clean(written: str) -> tuple[str, Offsets | None]:
    """Normalised, rejoined, and without entities and note marks. The offsets are None if nothing shifted."""
    replaced = {match.start(): (match.end(), "") for match in _NOTE_MARK.finditer(written)}
    for match in ENTITY.finditer(written):
        if (character := character_of(match)) != match[0]:
            replaced[match.start()] = match.end(), character
    for match in BROKEN_WORD.finditer(written):
        if is_one_word(*match.groups()):
            replaced[match.start(2)] = match.end(2), ""
    plain = normalise(written)
    if not replaced and len(plain) == len(written) and unicodedata.is_normalized("NFKC", written):
        return plain, None

    plain, starts, ends, start = "", [], [], 0
    while start < len(written):
        end, characters = replaced.get(start) or _with_its_accents(written, start)
        characters = "" if characters.isspace() else normalise(characters)
        plain += characters
        starts += [start] * len(characters)
        ends += [end] * len(characters)
        start = end
    return with_plain_joints(plain), (starts, ends)


def _with_its_accents(written: str, start: int) -> tuple[int, str]:
    end = start + 1
    while end < len(written) and unicodedata.combining(written[end]):
        end += 1
    return end, " " if written[start].isspace() else written[start:end]
