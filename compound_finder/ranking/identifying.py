"""Which rows of a list are the compounds that a user typed."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.english.identity import Identities
from compound_finder.ranking.columns import values_of
from compound_finder.ranking.rows import Rows


def identities_of(rows: Rows, typed: Identities) -> Array:
    """Each row's number among the typed compounds, or -1. Any of a row's spellings will do, the solid one too."""

    def first_known(*spellings: str) -> int:
        return next((number for number in map(typed.number_of, spellings) if number is not None), -1)

    columns = values_of(rows, "compound"), rows.pick(rows.facts.profile.apart), rows.forms
    numbers = (
        first_known(name, apart, *(form.text for form in forms)) for name, apart, forms in zip(*columns, strict=True)
    )
    return np.fromiter(numbers, np.int64, len(rows))


def without(rows: Rows, typed: list[str]) -> Rows:
    return rows[identities_of(rows, Identities(typed)) < 0] if typed else rows
