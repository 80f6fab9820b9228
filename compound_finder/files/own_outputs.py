"""Recognising what this program wrote, so that results left in a folder do not become its corpus."""

import json
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from compound_finder.core.errors import CompoundFinderError
from compound_finder.files.headers import HEADER_DEPTH
from compound_finder.files.record import Record
from compound_finder.files.table_reading import parquet_records

INDEX_MANIFEST = "compound-finder-index.json"
STAMP = "Written by compound-finder"
SHEET_NAME = "compound-finder"

_START_BYTES = 2**14
_STAMPED = re.compile(
    rf"(?:<\?xml[^>]*>|<!DOCTYPE html>|<View>)\s*<!-- {STAMP} -->"
    r'|\{\s*"format": "compound-finder '
    r'|\[\s*\{\s*"data":.*"model_version": "compound-finder"',
    re.S,
)
# The columns that each kind of table always has. A person may add others, or move them.
_HEADERS = [
    set(header.split())
    for header in (
        "rank compound structure parts frequency standalone documents score pmi npmi llr log_dice forms example",
        "rank compound verdict",
        "compound structure rank frequency pmi text label",
        "rank compound spelling difference frequency share source",
        "label pattern id",
        "left match right document",
        "group frequency words per_million",
        "collocate word_class side frequency pmi score",
        "word role types tokens hapaxes productivity members",
        "paraphrase link frequency share example source",
        "neighbour similarity",
        "model rank_q1 rank_median rank_q3 top_5 cosine",
    )
]


def is_index(path: Path) -> bool:
    return (path / INDEX_MANIFEST).is_file()


def is_own_output(path: Path, record: Record) -> bool:
    """The folder's record knows it, or it is a copy that still has our stamp or a whole header of ours."""
    if Record(path.resolve().parent).has(path.resolve()) if path.is_symlink() else record.has(path):
        return True
    # If it cannot be read, reading it as part of the corpus will name the cause.
    with suppress(OSError, KeyError, ValueError, zipfile.BadZipFile, CompoundFinderError), path.open("rb") as file:
        if path.suffix.lower() == ".xlsx":
            with zipfile.ZipFile(file) as book, book.open("xl/workbook.xml") as sheets:
                return f'name="{SHEET_NAME}"'.encode() in sheets.read(2**16)
        if path.suffix.lower() == ".parquet":
            return _is_header(set(next(parquet_records(file), {})))
        # Stamps and headers are ASCII, whatever encoding a spreadsheet has saved them in.
        start = file.read(_START_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
        if _STAMPED.match(start):
            return True
        lines = start.splitlines()[:HEADER_DEPTH]
        if start.startswith('{"'):
            return _is_header(set(json.loads(lines[0])))
        return any(_is_header({cell.strip('" ') for cell in re.split("[\t,;]", line)}) for line in lines)
    return False


def _is_header(names: set[str]) -> bool:
    return any(header <= names for header in _HEADERS)
