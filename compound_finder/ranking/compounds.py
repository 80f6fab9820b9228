"""A ranked list of compounds."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from compound_finder.core.archive import check_stamp, stamp
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import naming_file
from compound_finder.core.options import public
from compound_finder.corpus.in_memory import checked_texts
from compound_finder.corpus.settings import Processing
from compound_finder.discovery.marker import Marker
from compound_finder.discovery.marking import MarkedText, Span
from compound_finder.discovery.settings import Joining
from compound_finder.english.identity import Identities
from compound_finder.files.decoding import decode, json_value
from compound_finder.files.destination import Destination
from compound_finder.files.lists import ROW_NUMBER, SAVED_LIST, CompoundList, read_list
from compound_finder.files.settings import Writing
from compound_finder.files.table_writing import write_table
from compound_finder.files.verdicts import Verdicts, accepted_names


class Compounds:
    """What `discover` returns: a table of compounds, best first, that can also mark new text."""

    def __init__(
        self,
        frame: pd.DataFrame,
        settings: Mapping[str, Any] | None = None,
        why_empty: str | None = None,
        inputs: Iterable[Path] = (),
    ) -> None:
        self._frame = frame.reset_index(drop=True)
        self._inputs = list(inputs)
        self.settings = dict(settings or {})
        self.why_empty = why_empty
        """If nothing was found: how many words and candidates there were, and which setting removed them."""

    def __len__(self) -> int:
        return len(self._frame)

    def __iter__(self) -> Iterator[str]:
        return iter(self._frame["compound"].tolist())

    def __repr__(self) -> str:
        first = ", ".join(self._frame["compound"][:5]) + ", …" * (len(self) > 5)
        return f"<{len(self):,} compounds: {first or self.why_empty}>"

    def __contains__(self, compound: object) -> bool:
        """Case, hyphens and the number of the head make no difference."""
        return isinstance(compound, str) and compound in self._identities

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_identities", "_marker")}

    def to_frame(self) -> pd.DataFrame:
        """A copy of the table."""
        return self._frame.copy()

    def to_bytes(self) -> bytes:
        """The versioned JSON that `save` writes."""
        rows = self._frame.astype(object).where(self._frame.notna(), None).to_dict("records")
        types = {name: str(dtype) for name, dtype in self._frame.dtypes.items()}
        return json.dumps(stamp(*SAVED_LIST) | {"settings": self.settings, "columns": types, "rows": rows}).encode()

    @classmethod
    @public()
    def from_bytes(cls, data: bytes) -> Self:
        """Restore a list exactly.

        Args:
            data: What `to_bytes` gave.
        """
        with naming_file("the saved list"):
            saved = json_value(decode(data))
            check_stamp(saved, *SAVED_LIST, "it")
            return cls._of_saved(saved)

    @public(Writing)
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write the list.

        Args:
            path: A table (.tsv, .csv, .xlsx, .jsonl, .parquet), or .json for a file that `load` restores exactly.
        """
        destination = Destination(path, force=force, inputs=self._inputs)
        if destination.suffix != ".json":
            write_table(self._frame, destination)
            return
        with destination.open() as file:
            file.write(self.to_bytes())

    @classmethod
    @public()
    def load(cls, path: PathLike | pd.DataFrame) -> Self:
        """Read a list. Of one that has verdicts, only the accepted rows are taken.

        Args:
            path: A saved list, any table or frame with a `compound` column, or a file with one compound a line.
        """
        listed = read_list(path)
        if listed.saved:
            with naming_file(listed.name):
                return cls._of_saved(listed.saved)
        accepted = {id(record) for each in Verdicts([listed]).accepted() for record in each.favoured}
        records = [record for record in listed.records if id(record) in accepted]
        frame = pd.DataFrame(records or {"compound": []}).fillna("").drop(columns=ROW_NUMBER, errors="ignore")
        for name in frame.columns.drop("compound"):
            numbers = pd.to_numeric(frame[name], errors="coerce")
            if numbers.notna().sum() == (frame[name] != "").sum() > 0:
                frame[name] = numbers
        return cls(frame)

    @public(Joining, Processing)
    def pipe(
        self,
        texts: Iterable[str],
        *,
        canonical: bool = Joining.canonical,
        delimiter: str = Joining.delimiter,
        model: str | None = None,
    ) -> Iterator[MarkedText]:
        """Each text with its `spans` and `joined()`. For many texts this is far faster than `spans` and `mark`.

        Args:
            texts: Strings. They are read a batch ahead of the results.
        """
        return self._marker.mark(checked_texts(texts), Joining.among(locals()), model)

    @public(Processing)
    def spans(self, text: str, *, model: str | None = None) -> list[Span]:
        """Where the listed compounds are used as such. The longest match wins, then the earlier in the list.

        Args:
            text: One string.
        """
        return next(self.pipe([text], model=model)).spans

    @public(Joining, Processing)
    def mark(
        self,
        text: str,
        *,
        canonical: bool = Joining.canonical,
        delimiter: str = Joining.delimiter,
        model: str | None = None,
    ) -> str:
        """The text with the listed compounds joined: apple_tree.

        Args:
            text: One string.
        """
        return next(self.pipe([text], canonical=canonical, delimiter=delimiter, model=model)).joined()

    @classmethod
    def _of_saved(cls, saved: dict[str, Any]) -> Self:
        frame = pd.DataFrame(saved["rows"], columns=list(saved["columns"]))
        return cls(frame.astype(saved["columns"]), saved["settings"])

    @cached_property
    def _identities(self) -> Identities:
        return Identities(self)

    @cached_property
    def _marker(self) -> Marker:
        listed = as_list(self)
        return Marker(self if listed is self else accepted_names(listed))


def as_list(compounds: CompoundList) -> CompoundList:
    """A `Compounds` with any verdicts and corrections: a saved list is restored whole, rejected rows and all."""
    if isinstance(compounds, Compounds) and any(
        "verdict" in str(name) or name in ("found as", "found_as") for name in compounds._frame
    ):
        return compounds._frame
    return compounds
