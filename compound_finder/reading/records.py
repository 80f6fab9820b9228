"""Records with a text field: JSON, JSON lines and tables."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import check_record_size, json_lines, json_value, text_lines, whole_text
from compound_finder.files.table_reading import (
    HEADER_DEPTH,
    Row,
    delimited_rows,
    excel_sheets,
    field_name,
    is_label,
    parquet_records,
)
from compound_finder.reading.request import OpenFile

Numbered = Iterable[tuple[int, Any]]
_SAMPLE = 200
_PROSE_WORDS = 5  # a value on average; titles, names and dates have fewer


class _NoProseError(UnreadableFileError):
    """No field could be the text."""


def read_json_lines(file: OpenFile) -> Iterator[Document]:
    lines = text_lines(file.stream, file.options.encoding)
    first = next(lines, "")
    if first.lstrip().startswith("["):  # one array, whatever the extension says
        return _json_documents(_joined(chain([first], lines)), file)
    return _documents(json_lines(chain([first], lines)), file, "line")


def _joined(lines: Iterable[str]) -> str:
    text = io.StringIO(newline="")
    for line in lines:
        text.write(line)
        check_record_size(text.tell(), "the JSON array")
    return text.getvalue()


def read_json(file: OpenFile) -> Iterator[Document]:
    return _json_documents(whole_text(file.stream, file.options.encoding), file)


def _json_documents(text: str, file: OpenFile) -> Iterator[Document]:
    first, _, rest = text.strip().partition("\n")
    if not first or (first.startswith("{") and first.rstrip().endswith("}") and rest.lstrip().startswith("{")):
        return _documents(json_lines(text.split("\n")), file, "line")
    value = json_value(text)
    if isinstance(value, dict) and not _named(value, file.options.text_field or "text"):
        lists = [item for item in value.values() if isinstance(item, list) and item]
        value = lists[0] if len(lists) == 1 and isinstance(lists[0][0], dict) else value
    return _documents(enumerate(value if isinstance(value, list) else [value], 1), file, "item")


def read_csv(file: OpenFile) -> Iterator[Document]:
    return _table(delimited_rows(text_lines(file.stream, file.options.encoding), ","), file)


def read_tsv(file: OpenFile) -> Iterator[Document]:
    return _table(delimited_rows(text_lines(file.stream, file.options.encoding), "\t"), file)


def read_parquet(file: OpenFile) -> Iterator[Document]:
    return _documents(enumerate(parquet_records(file.stream), 1), file, "row")


def read_excel(file: OpenFile) -> Iterator[Document]:
    """Every sheet that has the text column."""
    without_text, found = None, False
    for title, rows in excel_sheets(file.stream):
        try:
            for document in _table(rows, file, f"{title}:"):
                found = True
                yield document
        except _NoProseError as error:
            without_text = without_text or error
    if without_text and not found:
        raise without_text


def _table(rows: Iterable[Row], file: OpenFile, sheet: str = "") -> Iterator[Document]:
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    top = list(islice(filled, HEADER_DEPTH))
    if not top:
        return iter(())
    place = _header_place([row for _, row in top], file.options.text_field or "text")
    header = top[place][1] if place >= 0 else [""] * max(len(row) for _, row in top)
    names = [name or f"column {number}" for number, name in enumerate(header, 1)]
    names = [name if names.index(name) == n else f"{name} {n + 1}" for n, name in enumerate(names)]

    def records() -> Numbered:
        for number, row in chain(top[place + 1 :], filled):
            if any(row[len(names) :]):
                raise UnreadableFileError(f"row {number}: more cells than the header has; is a quote missing?")
            if row != header:
                yield number, dict(zip(names, chain(row, [""] * len(names)), strict=False))

    return _documents(records(), file, "row", sheet)


def _header_place(rows: list[Row], text_field: str) -> int:
    """The row that names the text column, else the first full one if it holds labels, else -1."""
    for place, row in enumerate(rows):
        if _named(row, text_field):
            return place
    widths = [sum(map(bool, row)) for row in rows]
    place = next(place for place, width in enumerate(widths) if width >= min(max(widths) / 2 + 1, max(widths)))
    return place if all(map(is_label, rows[place])) else -1


def _documents(records: Numbered, file: OpenFile, unit: str, sheet: str = "") -> Iterator[Document]:
    objects = ((number, _as_object(record, f"{unit} {number}")) for number, record in records)
    sample, size = [], 0
    for number, record in islice(objects, _SAMPLE):
        sample.append((number, record))
        size += sum(len(value) for value in record.values() if isinstance(value, str))
        if size > 2**20:
            break
    if not sample:
        return
    field = _text_field([record for _, record in sample], file.options.text_field)
    for number, record in chain(sample, objects):
        key = field if field in record else _named(record, field)
        if key is None:
            raise UnreadableFileError(f"{unit} {number}: no '{field}' field (it has {', '.join(record)[:200]})")
        text = record.pop(key)
        if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
            text = "\n\n".join(text)
        if isinstance(text, list | dict):
            raise UnreadableFileError(f"{unit} {number}: '{field}' is not text")
        given = record.pop("id" if "id" in record else _named(record, "id"), None)
        name = f"{file.name}:{sheet}{number}" if given in (None, "") else str(given)
        yield Document(name, "" if text is None else str(text), file.name, record)


def _as_object(record: Any, place: str) -> dict[Any, Any]:
    if isinstance(record, str):
        return {"text": record}
    if not isinstance(record, dict):
        raise UnreadableFileError(f"{place}: expected an object with a text field")
    return record


def _named(fields: Iterable[str], wanted: str) -> str | None:
    wanted = field_name(wanted)
    return next((field for field in fields if field_name(field) == wanted), None)


def _text_field(sample: list[dict[str, Any]], asked: str | None) -> str:
    fields = list(dict.fromkeys(chain(*sample)))
    listed = ", ".join(fields)[:300]
    if named := _named(fields, asked or "text"):
        return named
    if asked:
        raise _NoProseError(f"no field '{asked}': `text_field` can be one of {listed}")

    def mean_words(field: str) -> float:
        values = [value for record in sample if isinstance(value := record.get(field), str) and value]
        return sum(len(value.split(maxsplit=100)) for value in values) / max(len(values), 1)

    prose = [field for field in fields if mean_words(field) >= _PROSE_WORDS]
    if len(prose) == 1:
        return prose[0]
    if prose:
        raise UnreadableFileError(f"{' and '.join(prose)} hold prose: choose with `text_field` from {listed}")
    raise _NoProseError(f"no field holds prose: choose with `text_field` from {listed}")
