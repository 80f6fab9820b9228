"""CoNLL-U, with its own tokens, tags and lemmas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from compound_finder.core.arrays import number_strings, starts_of
from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.core.tags import MODIFIER, PLURAL, SENTENCE_START, encode_tag, is_modifying_relation
from compound_finder.core.tokens import Tokens
from compound_finder.core.words import spelling_of
from compound_finder.english.modifiers import assume_modifiers
from compound_finder.files.decoding import text_lines
from compound_finder.files.mending import mend
from compound_finder.reading.request import OpenFile

_PART_TOKENS = 20_000
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
_NO_RELATION = ("_", "", "dep", "root", "punct")
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _, _MISC = range(10)


@dataclass
class _Part:
    id: str
    continues: bool = False
    rows: list[list[str]] = field(default_factory=list)


def read_conllu(file: OpenFile) -> Iterator[Document]:
    part = _Part(file.name)
    joined_until, joined_misc = 0, "_"
    for number, line in enumerate(text_lines(file.stream, file.options.encoding), 1):
        line = mend(line).lstrip("\ufeff").strip()
        row = line.split("\t")
        if new := _NEW_DOCUMENT.match(line):
            yield from _document(part, file.name)
            part = _Part(new[1] or f"{file.name}:{number}")
        elif not line or line.startswith("#"):
            joined_until = 0
            if part.rows and (file.options.lines or len(part.rows) > _PART_TOKENS):
                yield from _document(part, file.name)
                part = _Part(f"{file.name}:{number + 1}") if file.options.lines else _Part(part.id, True)
        elif len(row) != 10 or not re.fullmatch(r"\d+([-.]\d+)?", row[_ID]):
            raise UnreadableFileError(f"line {number}: not ten tab-separated CoNLL-U columns")
        elif "-" in row[_ID]:  # several words written as one: don't
            joined_until, joined_misc = int(row[_ID].partition("-")[2]), row[_MISC]
        elif "." not in row[_ID]:
            if int(row[_ID]) <= joined_until:
                row[_MISC] = joined_misc if int(row[_ID]) == joined_until else "SpaceAfter=No"
            part.rows.append(row)
    yield from _document(part, file.name)


def _document(part: _Part, source: str) -> Iterator[Document]:
    rows = part.rows
    if not rows:
        return
    if all(row[_UPOS] == row[_XPOS] == "_" for row in rows):
        raise UnreadableFileError("has no part-of-speech tags: give its text as plain text instead")
    opens = [row[_ID] == "1" for row in rows]
    gaps = [
        "\n" if last else "" if "SpaceAfter=No" in row[_MISC] else " "
        for row, last in zip(rows, [*opens[1:], True], strict=True)
    ]
    length = np.array([len(row[_FORM]) for row in rows])
    start = starts_of(length + np.array(list(map(len, gaps))))
    spelling, spellings = number_strings([spelling_of(row[_FORM]) for row in rows])
    tag = np.array([encode_tag(row[_UPOS], row[_XPOS], row[_FEATS]) for row in rows], np.uint8)
    tag[np.array(opens)] |= SENTENCE_START
    sentence = np.cumsum(opens)
    has_relation = np.array([row[_HEAD].isdigit() and row[_DEPREL].lower() not in _NO_RELATION for row in rows])
    is_parsed = np.isin(sentence, sentence[has_relation])
    tag[is_parsed & np.array(list(map(_modifies, rows, [*rows[1:], rows[-1]])))] |= MODIFIER
    if not is_parsed.all():
        tag[~is_parsed] |= assume_modifiers(spellings, spelling, tag)[~is_parsed]
    plurals = (rows[index] for index in np.flatnonzero(tag & PLURAL).tolist())
    lemmas = {spelling_of(row[_FORM]): spelling_of(row[_LEMMA]) for row in plurals if row[_LEMMA] != "_"}
    tokens = Tokens.from_tagged(spellings, spelling, tag, start, start + length, lemmas)
    text = "".join(row[_FORM] + gap for row, gap in zip(rows, gaps, strict=True))
    yield Document(part.id, text, source, tokens=tokens, continues=part.continues)


def _modifies(row: list[str], next_row: list[str]) -> bool:
    before_head = row[_HEAD].isdigit() and int(row[_HEAD]) > int(row[_ID])
    # A name hangs from its first word.
    return (before_head and is_modifying_relation(row[_DEPREL])) or next_row[_DEPREL].startswith("flat")
