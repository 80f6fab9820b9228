"""Which row of a table is its header, in corpora and lists alike."""

import re
from collections.abc import Collection, Iterable, Sequence
from statistics import median_low

Row = list[str]
HEADER_DEPTH = 20  # titles and notes may stand above the header, within this many rows
PROSE_WORDS = 5  # a value on average; titles, names and dates have fewer
_NUMBER = re.compile(r"\d[\d\s.,:/-]*")
_SENTENCE_END = re.compile(r"[a-z]{2} \S+[.!]['\"’”]?$")


def field_name(cell: str) -> str:
    """Column names are compared without regard to case, spacing or stray marks."""
    return " ".join(cell.replace("\ufeff", "").replace("_", " ").split()).casefold()


def is_label(cell: str) -> bool:
    """Whether a cell could name a column, as a sentence could not."""
    return len(cell) < 100 and len(cell.split()) <= 8 and not (" " in cell.strip() and cell.endswith((".", "!")))


def is_number(cell: str) -> bool:
    """Dates and times too."""
    return bool(_NUMBER.fullmatch(cell))


def is_prose(values: Iterable[str]) -> bool:
    """Whether the values of a column are long, or mostly sentences."""
    filled = list(filter(None, values))
    words = sum(len(value.split(maxsplit=100)) for value in filled)
    sentences = sum(bool(_SENTENCE_END.search(value[-100:])) for value in filled)
    return words >= PROSE_WORDS * max(len(filled), 1) or 2 * sentences > len(filled)


def find_header(rows: Sequence[Row], names: Collection[str]) -> int | None:
    """The place of the row that has one of these names as a column's name, and not as a value."""
    top = [place for place, row in enumerate(rows[:HEADER_DEPTH]) if any(row)]
    widths = [sum(map(bool, rows[place])) for place in top]
    named = {place: [at for at, cell in enumerate(rows[place]) if field_name(cell) in names] for place in top}
    for order, place in enumerate(top):
        if not named[place]:
            continue
        is_set_off = order > 0 and place > top[order - 1] + 1
        if widths[order] > 1:
            # Titles may stand above a header, but rows of data may not.
            starts_table = is_set_off or widths[order] > max(widths[:order], default=0)
        elif max(widths) > 1 and any(named[later] and not is_data(rows, later) for later in top[order + 1 :]):
            continue  # a title
        else:
            starts_table = order == 0 or (order == 1 and is_set_off)
        if (starts_table and not is_data(rows, place)) or _names_what_is_below(rows, place, named[place][0]):
            return place
    return None


def first_full_row(rows: Sequence[Row]) -> int:
    """Where a table starts whose columns have unknown names. Titles reach across half of it at most."""
    reaches = [max((at for at, cell in enumerate(row, 1) if cell), default=0) for row in rows[:HEADER_DEPTH]]
    filled = list(filter(None, reaches))
    usual = median_low(filled[len(filled) // 2 :])  # well below any titles
    enough = min(usual / 2 + 1, usual)
    return next(place for place, reach in enumerate(reaches) if reach >= enough)


def is_data(rows: Sequence[Row], place: int) -> bool:
    """Whether a row starts with a number, or has a sentence where the rows below have prose."""
    row = rows[place]
    return is_number(row[0]) or any(
        not is_label(cell) and not is_question(rows, place, at) and is_prose(cells_below(rows, place, at) or [cell])
        for at, cell in enumerate(row)
    )


def is_question(rows: Sequence[Row], place: int, column: int) -> bool:
    """A survey heads a column of answers with its question."""
    answers = cells_below(rows, place, column)
    return rows[place][column].endswith("?") and bool(answers) and not any(cell.endswith("?") for cell in answers)


def cells_below(rows: Sequence[Row], place: int, column: int) -> list[str]:
    return _cells(rows[place + 1 : place + 1 + HEADER_DEPTH], column)


def column_names(header: Row, width: int) -> list[str]:
    """Every column gets a name, and no two the same."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header + [""] * (width - len(header)), 1):
        name = cell or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)


def _names_what_is_below(rows: Sequence[Row], place: int, column: int) -> bool:
    """Whatever stands above it, a row is the header if it names verdicts too, or if prose starts under the name."""
    if any("verdict" in field_name(cell) and is_label(cell) for cell in rows[place]):
        return True
    return is_prose(cells_below(rows, place, column)) and not is_prose(_cells(rows[:place], column))


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column]]
