"""What `where` asks of a document."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from compound_finder.core.errors import OptionError, require
from compound_finder.corpus.fields import BUILT_IN, NO_VALUE
from compound_finder.files.headers import field_name

Where = Mapping[str, Any] | str | list[str]

# Tables write the year 2020 as 2020.0, and a day with a time of midnight.
_PADDED = re.compile(r"(-?\d+)\.0+|(\d{4}-\d\d-\d\d)[ T]00:00:00")


@dataclass(frozen=True)
class Condition:
    """The field has any of the values."""

    field: str
    values: tuple[str, ...]

    def key(self, value: str) -> str:
        """Equal for two ways to write one value."""
        if field_name(self.field) in BUILT_IN:
            return str(PurePath(value))
        if padded := _PADDED.fullmatch(value := value.strip()):
            return padded[1] or padded[2]
        return value.lower() if value.lower() in ("true", "false") else value

    def __str__(self) -> str:
        return f"{self.field}={' or '.join(self.values)}"


def conditions_of(where: Where) -> list[Condition]:
    """One for each field."""
    pairs = where.items() if isinstance(where, Mapping) else map(_split, [where] if isinstance(where, str) else where)
    fields: dict[str, str] = {}
    values: dict[str, list[str]] = {}
    for field, given in pairs:
        field = fields.setdefault(field_name(str(field)), str(field))
        several = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        require({f"`where` gives no value for '{field}'": bool(several)}, OptionError)
        values.setdefault(field, []).extend(NO_VALUE if each is None else str(each) or NO_VALUE for each in several)
    return [Condition(field, tuple(each)) for field, each in values.items()]


def _split(typed: object) -> tuple[str, str]:
    field, equals, value = str(typed).partition("=")
    require({f"`where` must be FIELD=VALUE, such as genre=news, not '{typed}'": bool(field and equals)}, OptionError)
    return field.strip(), value.strip()
