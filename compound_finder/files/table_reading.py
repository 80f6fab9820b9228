"""Rows of cells from tables as people and spreadsheets save them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from compound_finder.core.errors import UnreadableFileError, import_extra
from compound_finder.core.limits import MAX_RECORD_BYTES, allowed_expansion
from compound_finder.files.decoding import whole_record

Row = list[str]
HEADER_DEPTH = 20  # titles and notes may stand above the header, within this many rows
_DELIMITERS = "\t,;|"
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?[,;\s]*')  # a first line that Excel obeys
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+(?:" *(?:[\t\r\n]|\Z)|\Z)')


def field_name(cell: str) -> str:
    """Column names are compared without regard to case, spacing or stray marks."""
    return " ".join(cell.replace("\ufeff", "").replace("_", " ").split()).casefold()


def delimited_rows(lines: Iterable[str], usual: str = ",") -> Iterator[Row]:
    """Rows under the delimiter that gives the first lines an even shape; `usual` wins a tie."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    lines = iter(lines)
    first = list(islice(lines, 100))
    if first and (hint := _DELIMITER_HINT.fullmatch(first[0])):
        delimiter, first[0] = hint[1], "\n"
    else:
        delimiter = max(usual + _DELIMITERS, key=lambda candidate: _evenness(first, candidate))
    if delimiter == "\t" and _has_bare_quotes(first):
        yield from ([cell.strip() for cell in line.split("\t")] for line in chain(first, lines))
        return

    unclosed = "\0"  # text has no NUL, so this last line stands alone unless a quote swallowed it
    reader = csv.reader(chain(first, lines, [unclosed]), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for row in reader:
        if row == [unclosed]:
            return
        if row and row[-1].endswith(unclosed):
            raise UnreadableFileError(f"line {line}: a quotation mark is never closed")
        yield [cell.strip() for cell in row]
        line = reader.line_num + 1


def _evenness(lines: list[str], delimiter: str) -> int:
    """How many rows are as wide as the first that could be a header of several columns."""
    rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if row]
    headers = [row for row in rows[:HEADER_DEPTH] if len(row) > 1 and all(map(is_label, row))]
    widths = [len(row) for row in rows]
    return max((widths.count(len(header)) for header in headers), default=0)


def is_label(cell: str) -> bool:
    """Whether a cell could name a column, as a sentence could not."""
    return len(cell) < 100 and len(cell.split()) <= 8 and not (" " in cell.strip() and cell.endswith("."))


def _has_bare_quotes(lines: list[str]) -> bool:
    """Many programs write TSV without quoting, so that a cell may just happen to start with a quote."""
    text = "".join(lines)
    return any(not _QUOTED_CELL.match(text, m.start()) for m in re.finditer(r'(?:^|(?<=\t))"\w', text, re.M))


def zipped_record(stream: IO[bytes]) -> io.BytesIO:
    """An Office file, once it is known not to unpack past the limits."""
    data = io.BytesIO(whole_record(stream))
    with zipfile.ZipFile(data) as container:
        if sum(member.file_size for member in container.infolist()) > allowed_expansion(len(data.getvalue())):
            raise UnreadableFileError("unpacks to more than the limit for an archive of its size")
    return data


def excel_sheets(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[Row]]]:
    import openpyxl

    for sheet in openpyxl.load_workbook(zipped_record(stream), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs record them wrongly
        yield sheet.title, (list(map(cell_text, row)) for row in sheet.iter_rows(values_only=True))


def parquet_records(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    parquet = import_extra("pyarrow.parquet", extra="parquet")
    for batch in parquet.ParquetFile(stream).iter_batches(batch_size=1000):
        yield from batch.to_pylist()


def cell_text(value: Any) -> str:
    return "" if value is None else str(value).strip()
