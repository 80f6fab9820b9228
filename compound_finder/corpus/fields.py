"""The documents' fields: their values, and the order of those."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePath
from typing import Any

import pandas as pd

from compound_finder.core.arrays import Array, number_strings
from compound_finder.core.errors import OptionError, warn
from compound_finder.core.words import well_formed
from compound_finder.corpus.view import ShardView
from compound_finder.files.headers import field_name

NO_VALUE = "(none)"
BUILT_IN = ("folder", "file")
_DAY_FIRST, _MONTH_FIRST = "%d %m %Y", "%m %d %Y"
_DATE_FORMATS = [
    *(_DAY_FIRST, _MONTH_FIRST, "%Y %m %d", "%m %Y"),
    *(form.format(month) for month in ("%b", "%B") for form in ("%d {} %Y", "{} %d %Y", "{} %Y", "{}")),
]


def groups_of(view: ShardView, field: str) -> tuple[Array, list[str]]:
    """Each piece's group, and the groups' names."""
    return number_strings([value_of(description, field) or NO_VALUE for description in view.piece_descriptions])


def value_of(description: list[Any], field: str) -> str | None:
    """A piece's value, as text. A document's own field wins over `folder` and `file`."""
    _, source, metadata = description
    value = metadata.get(field)
    if field not in metadata:
        wanted = field_name(field)
        built_in = {"folder": str(PurePath(source).parent), "file": source}.get(wanted)
        value = next((value for name, value in metadata.items() if field_name(name) == wanted), built_in)
    return None if value in (None, "") else well_formed(str(value))


def fields_in(view: ShardView) -> set[str]:
    return {name for *_, metadata in view.piece_descriptions for name in metadata}


def check_field(field: str, found: Iterable[set[str]], option: str) -> None:
    """Refuse a field that is not among those that `fields_in` found."""
    known = set(BUILT_IN).union(*found)
    if field_name(field) not in map(field_name, known):
        raise OptionError(f"no document has a field '{field}': `{option}` can be {', '.join(sorted(known))[:300]}")


def in_order(values: Collection[str]) -> list[str]:
    """Numbers and dates in their own order, and anything else as a reader expects: part 2 before part 10."""
    return own_order(values) or sorted(values, key=lambda value: (value == NO_VALUE, _natural_key(value), value))


def own_order(values: Collection[str]) -> list[str] | None:
    """None unless all are numbers, or all are dates that are written alike. Having no value comes last."""
    given = pd.Series(sorted(value for value in values if value != NO_VALUE), dtype=object)
    keys = pd.to_numeric(given, errors="coerce")
    if keys.isna().any():
        keys = _dates(given)
    return None if keys is None else given[_order_of(keys)].tolist() + [NO_VALUE] * (NO_VALUE in values)


def _dates(given: pd.Series) -> pd.Series | None:
    def read(texts: pd.Series, form: str) -> pd.Series | None:
        dates = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
        return dates if dates.notna().all() else None

    if (dates := read(given, "ISO8601")) is not None:
        return dates
    spaced = given.str.replace(r"[-/., ]+", " ", regex=True)
    for form in _DATE_FORMATS:
        if (dates := read(spaced, form)) is not None:
            rival = read(spaced, _MONTH_FIRST) if form == _DAY_FIRST else None
            if rival is not None and _order_of(rival) != _order_of(dates):
                warn(f"dates such as {given[0]} may have the day or the month first: ordered as if it is the day")
            return dates
    return read(given, "%a, %d %b %Y %H:%M:%S %z")  # as in mail


def _order_of(keys: pd.Series) -> list[int]:
    return keys.sort_values(kind="stable").index.tolist()


def _natural_key(value: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold())
