"""The order of a list."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.errors import OptionError, require
from compound_finder.ranking.columns import COLUMNS, values_of
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Scoring


def check_order(scoring: Scoring) -> None:
    measures = [name for name, column in COLUMNS.items() if column.is_measure]
    require(
        {
            f"`rank_by` must be one of {', '.join(measures)}": scoring.order in measures,
            "`rank_by='keyness'` needs `reference`": scoring.order != "keyness" or scoring.reference is not None,
        },
        OptionError,
    )


def ordered(rows: Rows, by: str, top: int | None = None, *, ascending: bool = False) -> Rows:
    return numbered(rows[sort_order(rows, by, ascending=ascending)[:top]])


def sort_order(rows: Rows, by: str, *, ascending: bool) -> Array:
    """Highest first unless `ascending`, and empty cells last. Ties fall by score, frequency and then the alphabet."""
    names = values_of(rows, "compound").tolist()
    alphabet = np.argsort(sorted(range(len(names)), key=names.__getitem__))
    keys = [-values_of(rows, name).astype(np.float64) for name in ("frequency", "score", by)]
    if ascending:
        keys[-1] = -keys[-1]
    return np.lexsort([alphabet, *keys])


def numbered(rows: Rows) -> Rows:
    return rows.with_columns(rank=np.arange(1, len(rows) + 1))
