"""The user's own lists: candidates, glossaries and verdicts."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

import pandas as pd

from compound_finder.core.archive import check_stamp
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import ArgumentError, CompoundFinderError, naming_file, require
from compound_finder.core.words import tidy
from compound_finder.files.decoding import json_lines, json_value, text_lines, whole_record, whole_text
from compound_finder.files.table_reading import (
    HEADER_DEPTH,
    Row,
    cell_text,
    delimited_rows,
    excel_sheets,
    field_name,
    parquet_records,
)
from compound_finder.files.table_writing import unguarded

SAVED_LIST = ("compound list", 1)
TERM_COLUMNS = ("compound", "compounds", "candidate", "candidates", "term", "terms")
ROW_NUMBER = "#"  # a key of each record from a table, for messages
Record = dict[str, str]
CompoundList = Iterable[str] | PathLike
"""Compounds as strings, or the path of a list or table of them."""


def read_list(path: PathLike) -> list[Record]:
    """Each row that names a compound, as text by column. A bare list has the one column `compound`."""
    with naming_file(path):
        tables = [list(rows) for rows in _tables(Path(path))]
        headed = [records for rows in tables if (records := _under_header(rows)) is not None]
        return list(chain(*headed)) if headed else _bare_list(tables)


def compound_names(compounds: CompoundList | None) -> list[str]:
    """The compounds as they were typed, without the blank ones."""
    if compounds is None:
        return []
    if isinstance(compounds, str) and not os.path.lexists(compounds):
        raise ArgumentError(f"expected a list of compounds or the path of one, and there is no file '{compounds}'")
    if isinstance(compounds, str | os.PathLike):
        return [record["compound"] for record in read_list(compounds) if tidy(record["compound"])]
    if isinstance(compounds, pd.DataFrame):
        require({"the frame has no column 'compound'": "compound" in compounds})
    names = list(compounds["compound"] if isinstance(compounds, pd.DataFrame) else compounds)
    for name in names:
        if not isinstance(name, str):
            raise ArgumentError(f"each compound must be one string, such as 'wind farm', not {name!r:.80}")
    return list(filter(tidy, names))


def read_saved_list(path: PathLike) -> dict[str, Any] | None:
    """The content of a list in the versioned format, or None for any other kind of list."""
    if Path(path).suffix.lower() != ".json":
        return None
    with naming_file(path), Path(path).open("rb") as file:
        saved = json_value(whole_text(file))
        if not isinstance(saved, dict):
            return None
        check_stamp(saved, *SAVED_LIST, "it")
        return {key: saved[key] for key in ("settings", "columns", "rows")}


def _tables(path: Path) -> Iterator[Iterable[Row]]:
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        if suffix in (".xlsx", ".xlsm"):
            yield from (rows for _, rows in excel_sheets(file))
        elif suffix == ".parquet":
            yield _as_rows(list(parquet_records(file)))
        elif suffix in (".jsonl", ".ndjson"):
            yield _as_rows([value for _, value in json_lines(text_lines(file))])
        elif suffix == ".json":
            value = json_value(whole_text(file))
            if isinstance(value, dict):
                check_stamp(value, *SAVED_LIST, "it")
                value = value["rows"]
            yield _as_rows(value)
        else:
            lines = list(text_lines(io.BytesIO(whole_record(file))))
            rows = list(delimited_rows(lines, "," if suffix == ".csv" else "\t"))
            is_table = suffix in (".csv", ".tsv") or _under_header(rows) is not None
            # In a plain list a comma belongs to its entry.
            yield rows if is_table else (line.strip().split("\t") for line in lines)


def _as_rows(values: list[Any]) -> list[Row]:
    records = [value if isinstance(value, dict) else {"compound": value} for value in values]
    header = list(dict.fromkeys(chain(*records)))
    return [header, *([cell_text(record.get(name)) for name in header] for record in records)]


def _under_header(rows: Sequence[Row]) -> list[Record] | None:
    headers = [list(map(field_name, row)) for row in islice(rows, HEADER_DEPTH)]
    found = [(number, name) for name in TERM_COLUMNS for number, row in enumerate(headers) if name in row]
    # A title may be just "Compounds", so the row with the most columns is the header.
    number, column = max(found, key=lambda at: sum(map(bool, headers[at[0]])), default=(0, ""))
    header = headers[number] if column else []
    # Further down a bare list, "term" is one of the entries.
    if not column or (column != "compound" and sum(map(bool, header)) == 1 and any(map(any, rows[:number]))):
        return None
    records = []
    for line, row in enumerate(rows[number + 1 :], number + 2):
        record = dict(zip(header, chain(map(unguarded, row), repeat("")), strict=False))
        if record.get(column) and list(map(field_name, row)) != header:
            records.append(record | {"compound": record[column], ROW_NUMBER: str(line)})
    return records


def _bare_list(tables: list[list[Row]]) -> list[Record]:
    rows = [cells for row in chain(*tables) if (cells := list(filter(None, row)))]
    wide = [cells for cells in rows if len(cells) > 1]
    if wide:
        raise CompoundFinderError(f"no column is called 'compound' (found {', '.join(wide[0])[:200]})")
    return [{"compound": unguarded(cells[0])} for cells in rows if not cells[0].startswith("#")]
