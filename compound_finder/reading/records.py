"""Records with a text field: JSON, JSON lines and tables."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, dropwhile, islice, repeat
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError, warn
from compound_finder.files.decoding import check_record_size, json_lines, json_value, text_lines, whole_text
from compound_finder.files.headers import (
    HEADER_DEPTH,
    Row,
    cells_below,
    column_names,
    field_name,
    find_header,
    first_full_row,
    is_data,
    is_prose,
    is_question,
)
from compound_finder.files.table_reading import delimited_rows, excel_sheets, parquet_records
from compound_finder.reading.request import OpenFile

Numbered = Iterable[tuple[int, Any]]
_SAMPLE = 200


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
    if isinstance(value, dict) and (lists := _lists_to_read(value, file.options.text_field)):
        return _listed_records(lists, file)
    return _documents(enumerate(value if isinstance(value, list) else [value], 1), file, "item")


def _lists_to_read(outer: dict[str, Any], asked: str | None) -> dict[str, list[Any]]:
    """The lists of records that have the text, or none if the object is itself the record."""
    own = _named(outer, asked or "text")
    if asked and own:
        return {}
    lists = dict(_record_lists(outer))
    if asked:
        chosen = {path: items for path, items in lists.items() if asked.startswith(f"{path}.")}
        return chosen or lists
    with_prose = {path: fields for path, items in lists.items() if (fields := _prose_fields(_sample_of(items)))}
    if own and with_prose:
        path, fields = next(iter(with_prose.items()))
        raise UnreadableFileError(
            f"has a text of its own and records with text: give `text_field='{own}'` "
            f"or `text_field='{path}.{fields[0]}'`"
        )
    if with_prose or not (own or _prose_fields([outer])):
        return lists
    return {} if own else {path: items for path, items in lists.items() if _named(items[0], "text")}


def _record_lists(outer: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in outer.items():
        if isinstance(value, dict):
            yield from _record_lists(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield prefix + key, value


def _sample_of(items: list[Any]) -> list[dict[str, Any]]:
    return [item for item in items[:_SAMPLE] if isinstance(item, dict)]


def _listed_records(lists: dict[str, list[Any]], file: OpenFile) -> Iterator[Document]:
    def documents(path: str) -> Iterator[Document]:
        asked = file.options.text_field
        options = replace(file.options, text_field=asked and asked.removeprefix(f"{path}."))
        inner = replace(file, options=options, fields_read={})
        yield from _documents(enumerate(lists[path], 1), inner, "item", f"{path}:" * (len(lists) > 1))
        file.fields_read.update(dict.fromkeys(f"{path}.{field}" for field in inner.fields_read))

    return _parts(((path, documents(path)) for path in lists), file, "list")


def read_csv(file: OpenFile) -> Iterator[Document]:
    return _table(delimited_rows(text_lines(file.stream, file.options.encoding), ","), file)


def read_tsv(file: OpenFile) -> Iterator[Document]:
    return _table(delimited_rows(text_lines(file.stream, file.options.encoding), "\t"), file)


def read_parquet(file: OpenFile) -> Iterator[Document]:
    return _documents(enumerate(parquet_records(file.stream), 1), file, "row")


def read_excel(file: OpenFile) -> Iterator[Document]:
    return _parts(
        ((title, _table(rows, file, f"{title}:")) for title, rows in excel_sheets(file.stream)), file, "sheet"
    )


def _parts(parts: Iterable[tuple[str, Iterator[Document]]], file: OpenFile, kind: str) -> Iterator[Document]:
    """Every sheet or list that has text. The others are named."""
    without_text, found = {}, False
    for title, documents in parts:
        try:
            for document in documents:
                found = True
                yield document
        except _NoProseError as error:
            without_text[title] = error
        except UnreadableFileError as error:
            raise UnreadableFileError(f"{kind} '{title}': {error}") from None
    if without_text and not found:
        raise next(iter(without_text.values()))
    for title, cause in without_text.items():
        warn(f"{file.name}: passed over the {kind} '{title}': {cause}")


def _table(rows: Iterable[Row], file: OpenFile, sheet: str = "") -> Iterator[Document]:
    numbered = dropwhile(lambda each: not any(each[1]), enumerate(rows, 1))
    top = list(islice(numbered, 2 * HEADER_DEPTH))
    if not top:
        return
    place = _header_place([row for _, row in top], file.options.text_field)
    header = [] if place is None else top[place][1]
    names = column_names(header, len(header) or max(len(row) for _, row in top))

    def records() -> Numbered:
        for number, row in chain(top if place is None else top[place + 1 :], numbered):
            if any(row[len(names) :]):
                raise UnreadableFileError(f"row {number}: more cells than the header has; is a quote missing?")
            if any(row) and row != header:
                yield number, dict(zip(names, chain(row, repeat("")), strict=False))

    yield from _documents(records(), file, "row", sheet)


def _header_place(rows: list[Row], asked: str | None) -> int | None:
    """The row that names the text column, else the first full one unless it is data."""
    place = find_header(rows, [field_name(asked or "text")])
    if place is not None:
        return place
    place = first_full_row(rows)
    row = rows[place]
    if by_number := re.fullmatch(r"column ([1-9]\d*)", field_name(asked or "")):
        is_unnamed = row[int(by_number[1]) - 1 :][:1] == [""] and not is_data(rows, place)
        return place if is_unnamed else None
    if asked and _named(row, asked):
        return place
    if is_data(rows, place):
        if len({len(each) for each in rows if any(each)}) > 1 and is_prose(each[0] for each in rows if each):
            raise UnreadableFileError(
                "has no header, and rows of unequal width: if each line is a text, name the file .txt and give "
                "`lines=True`"
            )
        return None
    for at, cell in enumerate(row):
        is_like_the_rest = is_prose([cell]) and is_prose(cells_below(rows, place, at) or [cell])
        if is_like_the_rest and not asked and not is_question(rows, place, at):
            raise UnreadableFileError(
                f"'{cell}' may be a header or a text: give it as `text_field` if it is a header, "
                f"else `text_field='column {at + 1}'`"
            )
    return place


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
    file.fields_read[field] = None
    for number, record in chain(sample, objects):
        key = field if field in record else _named(record, field)
        if key is None:
            raise UnreadableFileError(f"{unit} {number}: no '{field}' field (it has {', '.join(record)[:200]})")
        text = record.pop(key)
        if isinstance(text, bytes):
            text = whole_text(io.BytesIO(text), file.options.encoding)
        if isinstance(text := _joined_paragraphs(text), list | dict):
            raise UnreadableFileError(f"{unit} {number}: '{field}' is not text")
        given = record.pop("id" if "id" in record else _named(record, "id"), None)
        given = given.hex() if isinstance(given, bytes) else given
        name = f"{file.name}:{sheet}{number}" if given in (None, "") else str(given)
        yield Document(name, "" if text is None else str(text), file.name, record)


def _joined_paragraphs(value: Any) -> Any:
    is_paragraphs = isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value)
    return "\n\n".join(value) if is_paragraphs else value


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
    prose = _prose_fields(sample)
    if len(prose) == 1:
        return prose[0]
    if prose:
        raise UnreadableFileError(f"{' and '.join(prose)} hold prose: choose with `text_field` from {listed}")
    raise _NoProseError(f"no field holds prose: choose with `text_field` from {listed}")


def _prose_fields(sample: list[dict[str, Any]]) -> list[str]:
    """A list is judged by its items, so that many keywords make no prose."""
    values: dict[str, list[str]] = defaultdict(list)
    for record in sample:
        for field, value in record.items():
            items = value[:_SAMPLE] if isinstance(value, list) else [value]
            values[field] += [item for item in items if isinstance(item, str)]
    return [field for field, strings in values.items() if is_prose(strings)]
