"""The user's own (modifier, head, compound) triples, and their split into training and test items."""

import os
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import ArgumentError, naming_file, require, warn
from compound_finder.files.decoding import text_lines
from compound_finder.files.table_reading import SPREADSHEETS, delimited_rows, excel_sheets
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.ranks import Split

Triples = Iterable[Sequence[str]] | PathLike
_WORDS = ["modifier", "head", "compound"]
_SHORT_SPLITS = {"dev": "development", "validation": "development", "training": "train"}


def read_triples(source: Triples) -> pd.DataFrame:
    """The columns modifier, head and compound, and split if it is given."""
    if isinstance(source, pd.DataFrame):
        return _table([list(map(str, source.columns)), *source.fillna("").astype(str).to_numpy().tolist()], True)
    if isinstance(source, str | os.PathLike):
        with naming_file(source):
            return _table(_file_rows(Path(source)))
    rows = list(source)
    if not all(isinstance(row, tuple | list) and all(isinstance(cell, str) for cell in row) for row in rows):
        raise ArgumentError("each of `triples` must be three strings, such as ('Apfel', 'Baum', 'Apfelbaum')")
    return _table(rows)


def _file_rows(path: Path) -> Sequence[Sequence[str]]:
    with path.open("rb") as file:
        if path.suffix.lower() in SPREADSHEETS:
            return list(chain.from_iterable(rows for _, rows in excel_sheets(file)))
        rows = delimited_rows(text_lines(file), "," if path.suffix.lower() == ".csv" else "\t")
        return [row[0].split() if len(row) == 1 else row for row in rows]


def _table(rows: Sequence[Sequence[str]], needs_header: bool = False) -> pd.DataFrame:
    numbered = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
    require({"there are no triples": bool(numbered)})
    header = [cell.strip().lower() for cell in numbered[0][1]]
    if set(_WORDS) <= set(header):
        numbered = numbered[1:]
    else:
        require({"the triples need the columns modifier, head and compound": not needs_header})
        header = [*_WORDS, "split"][: max(len(header), len(_WORDS))]
    places = {name: header.index(name) for name in [*_WORDS, "split"] if name in header}
    for number, row in numbered:
        is_whole = all(place < len(row) and row[place].strip() for place in places.values())
        require({f"row {number}: expected {', '.join(places)}": is_whole and not any(row[len(header) :])})
    table = pd.DataFrame({name: [row[place].strip() for _, row in numbered] for name, place in places.items()})
    if "split" in places and numbered:
        table["split"] = table["split"].str.lower().replace(_SHORT_SPLITS)
        known = "a split is train, development or test"
        require({f"{known}, not '{name:.40}'": name in Split._fields for name in table["split"].unique()})
    return table


def rows_and_split(table: pd.DataFrame, space: Lookup, seed: int) -> tuple[Array, Split | None]:
    """The rows of compound, modifier and head for the triples that have vectors, each compound once."""
    rows = np.column_stack([space.rows(table[name].tolist()) for name in ("compound", "modifier", "head")])
    is_known = (rows >= 0).all(axis=1)
    if not is_known.all():
        first = " ".join(table[_WORDS][~is_known].iloc[0])
        warn(f"left out {(~is_known).sum():,} of {len(rows):,} triples for lack of a vector, such as '{first}'")
    table, rows = table[is_known], rows[is_known]
    is_first = ~pd.Series(rows[:, 0]).duplicated().to_numpy()
    if "split" not in table:
        return rows[is_first], None
    shared = table["compound"][table["split"].groupby(rows[:, 0]).transform("nunique") > 1]
    require({f"'{name}' is in more than one split": False for name in shared[:1]})
    train, development, test = (np.flatnonzero(table["split"][is_first] == name) for name in Split._fields)
    require(
        {"the split needs at least 2 train triples and 1 test triple with vectors": len(train) > 1 and test.size > 0}
    )
    if not len(development):
        development, train = np.split(np.random.default_rng(seed).permutation(train), [max(len(train) // 10, 1)])
    return rows[is_first], Split(train, development, test)
