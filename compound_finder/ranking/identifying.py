"""Which rows of a list are the compounds that a user typed."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.english.identity import Identities
from compound_finder.files.verdicts import Verdicts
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


def judged_as(rows: Rows, verdicts: Verdicts) -> list[list[int]]:
    """For each row, the numbers of the compounds that it was judged as: itself, and what it was corrected to."""
    old = Identities(name for name, _ in verdicts.corrections)
    corrected: dict[int | None, list[int]] = {}
    for name, number in verdicts.corrections:
        if number is not None:
            corrected.setdefault(old.number_of(name), []).append(number)
    before = identities_of(rows, old).tolist() if corrected else [-1] * len(rows)
    judged = {number for number, each in verdicts.compounds.items() if each.said}
    return [
        [number for number in [own, *corrected.get(was, [])] if number in judged]
        for own, was in zip(identities_of(rows, verdicts.identities).tolist(), before, strict=True)
    ]


def without(rows: Rows, typed: list[str]) -> Rows:
    return rows[identities_of(rows, Identities(typed)) < 0] if typed else rows
