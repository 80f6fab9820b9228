"""Rows of cells from tables as people and spreadsheets save them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from compound_finder.core.errors import UnreadableFileError, import_extra
from compound_finder.core.limits import MAX_RECORD_BYTES, allowed_expansion
from compound_finder.files.decoding import whole_record
from compound_finder.files.headers import HEADER_DEPTH, Row, is_label, is_number

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITERS = "\t,;|"
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?[,;\s]*')  # a first line that Excel obeys
_END = "\0"  # text has no NUL, so this last line stands alone unless a quote swallowed it


def delimited_rows(lines: Iterable[str], usual: str = ",") -> Iterator[Row]:
    """Rows under the delimiter that gives the first lines an even shape; `usual` wins a tie."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    lines = iter(lines)
    first = list(islice(lines, 100))
    if first and (hint := _DELIMITER_HINT.fullmatch(first[0])):
        delimiter, first[0] = hint[1], "\n"
    else:
        delimiter = max(usual + _DELIMITERS, key=lambda candidate: _evenness(first, candidate))
    yield from ([cell.strip() for cell in row] for row in _split(chain(first, lines), delimiter))


def _split(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    """Many programs write TSV without quoting. From the first quote that shows this, every line is a row."""
    taken: list[str] = []  # the lines of the row in hand

    def noted() -> Iterator[str]:
        for line in chain(lines, [_END]):
            taken.append(line)
            yield line

    cell = rf"""(?: *"(?:[^"]++|"")*+" *|(?! *")[^{re.escape(delimiter)}\r\n]*+)"""
    well_quoted = re.compile(rf"{cell}(?:{re.escape(delimiter)}{cell})*+[\r\n]*")
    reader = csv.reader(noted(), delimiter=delimiter, skipinitialspace=True)
    width = 0
    for row in reader:
        if taken == [_END]:
            return
        if delimiter == "\t" and '"' in taken[0]:
            are_whole_rows = len(taken) > 1 and width > 1 and all(line.count("\t") + 1 == width for line in taken)
            if are_whole_rows or not well_quoted.fullmatch("".join(taken)):
                yield from (line.split("\t") for line in chain(taken, lines) if line != _END)
                return
        elif len(taken) > 1 and not well_quoted.fullmatch("".join(taken)):
            raise UnreadableFileError(f"line {reader.line_num - len(taken) + 1}: a quotation mark is never closed")
        yield row
        width = len(row) or width
        taken.clear()


def _evenness(lines: list[str], delimiter: str) -> int:
    """How many rows are as wide as one that could start a table of several columns."""
    rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if row]
    widths = [len(row) for row in rows]

    def may_start(place: int, row: Row) -> bool:
        # A comma in one entry of a single column makes no table.
        is_usual = place == 0 or 2 * sum(width > 1 for width in widths[place:]) > len(widths[place:])
        return len(row) > 1 and is_usual and (all(map(is_label, row)) or is_number(row[0]))

    starts = [row for place, row in enumerate(rows[:HEADER_DEPTH]) if may_start(place, row)]
    return max((widths.count(len(row)) for row in starts), default=0)


def zipped_record(stream: IO[bytes]) -> io.BytesIO:
    """An Office file, once it is known not to unpack past the limits."""
    data = io.BytesIO(whole_record(stream))
    with zipfile.ZipFile(data) as container:
        if sum(member.file_size for member in container.infolist()) > allowed_expansion(len(data.getvalue())):
            raise UnreadableFileError("unpacks to more than the limit for an archive of its size")
    data.seek(0)
    return data


def excel_sheets(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[Row]]]:
    """Of Excel, old and new, and OpenDocument."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    data = whole_record(stream)
    checked = zipped_record(io.BytesIO(data)) if data.startswith(b"PK") else io.BytesIO(data)
    book = CalamineWorkbook.from_filelike(checked)
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield sheet.name, ([cell_text(_as_shown(value)) for value in row] for row in rows)


def _as_shown(value: Any) -> Any:
    """A spreadsheet stores every number as a float."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def parquet_records(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    parquet = import_extra("pyarrow.parquet", extra="parquet")
    for batch in parquet.ParquetFile(stream).iter_batches(batch_size=1000):
        # Some writers do not mark their strings as such.
        binary = [field.name for field in batch.schema if "binary" in str(field.type)]
        for record in batch.to_pylist():
            yield record | {name: _unless_binary(record[name]) for name in binary}


def _unless_binary(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unless_binary, value))
    with suppress(UnicodeDecodeError):
        return value.decode() if isinstance(value, bytes) else value
    return value


def cell_text(value: Any) -> str:
    if isinstance(value, bytes):
        value = value.decode("cp1252", "replace")
    return "" if value is None else str(value).strip()
