"""The rows of the user's own lists: candidates, glossaries and verdicts, from files, pipes and Python."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import pandas as pd

from compound_finder.core.archive import check_stamp
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import ArgumentError, CompoundFinderError, naming_file, warn
from compound_finder.core.words import tidy
from compound_finder.files import label_studio
from compound_finder.files.corrections import corrected_from
from compound_finder.files.decoding import json_lines, json_value, text_lines, whole_record, whole_text
from compound_finder.files.headers import HEADER_DEPTH, Row, column_names, field_name, find_header
from compound_finder.files.languages import is_english, language_of, terms_in
from compound_finder.files.mending import mend
from compound_finder.files.table_reading import SPREADSHEETS, cell_text, delimited_rows, excel_sheets, parquet_records
from compound_finder.files.table_writing import unguarded
from compound_finder.files.tbx_reading import term_base_rows

SAVED_LIST = ("compound list", 1)
STANDARD_INPUT = "-"
TERM_COLUMNS = ("compound", "compounds", "candidate", "candidates", "term", "terms")
ROW_NUMBER = "#"  # a key of each record from a table, for messages
Record = dict[str, str]
CompoundList = Iterable[str] | PathLike
"""Compounds as strings, a frame with a `compound` column, or the path of a list or table of them."""

_TABLE_SUFFIXES = (".csv", ".tsv")
# A pipe has no extension, so its first bytes say what it holds.
_STARTS = {
    ".xlsx": rb"PK\x03\x04",
    ".tbx": rb"\s*<(\?xml|!DOCTYPE|tbx|martif)",
    ".parquet": rb"PAR1",
    ".json": rb'\s*(\[\s*["{\]]|\{\s*"format")',
    ".jsonl": rb'\s*\{\s*"',
}


@dataclass(frozen=True)
class UserList:
    name: str  # for messages
    records: list[Record]  # each row that names a compound, as text by column; a plain list has only `compound`
    saved: dict[str, Any] | None = None  # all the content, if it is in the versioned format
    headings: dict[str, str] = field(default_factory=dict)  # the columns' names as they were typed

    @property
    def compounds(self) -> list[str]:
        return [record["compound"] for record in self.records]


def read_list(source: CompoundList) -> UserList:
    """A file is read only once, since it may be a pipe."""
    if isinstance(source, pd.DataFrame):
        cells = source.astype(object).where(source.notna(), None).to_numpy().tolist()
        with naming_file("the frame"):
            rows = [list(map(str, source.columns)), *([*map(cell_text, row)] for row in cells)]
            return UserList("the frame", _records([rows], is_table=True, needs_header=True), None, _headings([rows]))
    if not isinstance(source, str | os.PathLike):
        return UserList("the list", [{"compound": name} for name in _strings(source) if tidy(name)])
    if isinstance(source, str) and source != STANDARD_INPUT and not os.path.lexists(source):
        raise ArgumentError(f"expected a list of compounds or the path of one, and there is no file '{source}'")
    is_input = str(source) == STANDARD_INPUT
    name = "standard input" if is_input else str(source)
    with naming_file(name), nullcontext(sys.stdin.buffer) if is_input else Path(source).open("rb") as file:
        return _of_bytes(name, whole_record(file), Path(source).suffix.lower())


def compound_names(source: CompoundList | None) -> list[str]:
    """Every compound as it was typed, whatever its verdict."""
    return [] if source is None else read_list(source).compounds


def known_names(source: CompoundList | None) -> list[str]:
    """Every compound, with what it was corrected from and the other English terms of its row."""
    names: list[str | None] = []
    for record in [] if source is None else read_list(source).records:
        further = [cell for name, cell in record.items() if name in ("abbreviation", "variants") or _is_english(name)]
        names += [record["compound"], corrected_from(record), *terms_in("\n".join(further))]
    return [name for name in names if name and tidy(name)]


def _is_english(column: str) -> bool:
    return column.startswith(("en", "lang:")) and is_english(language_of(column))


def _strings(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        if not isinstance(name, str):
            raise ArgumentError(f"each compound must be one string, such as 'wind farm', not {name!r:.80}")
        yield name


def _of_bytes(name: str, data: bytes, suffix: str) -> UserList:
    start, file = data[:100].removeprefix(codecs.BOM_UTF8), io.BytesIO(data)
    suffix = suffix or next((each for each, shape in _STARTS.items() if re.match(shape, start)), "")
    if suffix in (".tbx", ".xml"):
        entries = term_base_rows(data, name)
        headings = {field_name(heading): heading for heading in chain(*entries)}
        records = [{field_name(heading): cell for heading, cell in entry.items()} for entry in entries]
        return UserList(name, [record for record in records if tidy(record["compound"])], None, headings)
    saved, is_table = None, True
    if suffix in SPREADSHEETS:
        sheets = {title: list(rows) for title, rows in excel_sheets(file)}
        _warn_of_sheets_without_header(name, sheets)
        tables = list(sheets.values())
    elif suffix == ".parquet":
        tables = [_as_rows(list(parquet_records(file)))]
    elif suffix in (".jsonl", ".ndjson"):
        tables = [_as_rows([value for _, value in json_lines(text_lines(file))])]
    elif suffix == ".json":
        value = json_value(whole_text(file))
        if isinstance(value, dict):
            check_stamp(value, *SAVED_LIST, "it")
            saved, value = value, value["rows"]
        tables = [_as_rows(label_studio.judged_rows(value) if label_studio.is_export(value) else value)]
    else:
        lines = list(text_lines(file))
        rows = list(delimited_rows(lines, "," if suffix == ".csv" else "\t"))
        is_table = suffix in _TABLE_SUFFIXES or _header_of(rows, is_table=False) is not None
        # In a plain list a comma belongs to its entry.
        tables = [rows if is_table else [line.strip().split("\t") for line in lines]]
    tables = [[list(map(mend, row)) for row in rows] for rows in tables]
    return UserList(name, _records(tables, is_table=is_table), saved, _headings(tables) if is_table else {})


def _warn_of_sheets_without_header(name: str, sheets: dict[str, list[Row]]) -> None:
    filled = [title for title, rows in sheets.items() if any(map(any, rows))]
    without = [title for title in filled if not _header_of(sheets[title], is_table=True)]
    if without and without != filled:
        warn(f"{name}: passed over the sheets with no column called 'compound': {', '.join(without)}")


def _as_rows(values: list[Any]) -> list[Row]:
    records = [value if isinstance(value, dict) else {"compound": value} for value in values]
    header = list(dict.fromkeys(chain(*records)))
    return [header, *([cell_text(record.get(name)) for name in header] for record in records)]


def _records(tables: list[list[Row]], *, is_table: bool, needs_header: bool = False) -> list[Record]:
    headed = [_under_header(rows, *found) for rows in tables if (found := _header_of(rows, is_table=is_table))]
    if headed:
        return [record for record in chain(*headed) if tidy(record["compound"])]
    rows = [cells for row in chain(*tables) if (cells := list(filter(None, row)))]
    if wide := [cells for cells in rows if len(cells) > 1 or needs_header]:
        raise CompoundFinderError(f"no column is called 'compound' (found {', '.join(wide[0])[:200]})")
    return [{"compound": unguarded(cell)} for (cell,) in rows if tidy(cell) and not cell.startswith("#")]


def _headings(tables: list[list[Row]]) -> dict[str, str]:
    headers = [rows[found[0]] for rows in tables if (found := _header_of(rows, is_table=True))]
    return {field_name(cell): unguarded(cell) for cell in chain(*headers)}


def _header_of(rows: Sequence[Row], *, is_table: bool) -> tuple[int, str] | None:
    """The header's place and the column of compounds. In a plain list, `compound` or `term` is just an entry."""
    place = find_header(rows, TERM_COLUMNS)
    if place is None:
        return _glossary_header(rows)
    if not (is_table or sum(map(bool, rows[place])) > 1):
        return None
    return place, next(name for name in TERM_COLUMNS if name in map(field_name, rows[place]))


def _glossary_header(rows: Sequence[Row]) -> tuple[int, str] | None:
    """A header that names English beside other columns."""
    wide = [row for row in rows[:HEADER_DEPTH] if sum(map(bool, row)) > 1]
    english = [name for name in map(field_name, chain(*wide)) if _is_english(name)][:1]
    place = find_header(rows, english) if english else None
    return None if place is None else (place, english[0])


def _under_header(rows: Sequence[Row], place: int, column: str) -> Iterator[Record]:
    header = list(map(field_name, rows[place]))
    names = column_names(header, max(map(len, rows)))
    is_wide = sum(map(bool, header)) > 1
    for number, row in enumerate(rows[place + 1 :], place + 2):
        record = dict(zip(names, chain(map(unguarded, row), repeat("")), strict=False))
        is_repeated_header = is_wide and field_name(record[column]) == column and list(map(field_name, row)) == header
        if not is_repeated_header:
            compound = record[column] if column in TERM_COLUMNS else next(iter(terms_in(record[column])), "")
            yield record | {"compound": compound, ROW_NUMBER: str(number)}
