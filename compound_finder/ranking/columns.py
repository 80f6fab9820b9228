"""Every column of a list, in the order in which it is written. To add one, add its function at the end.

A function's docstring is what the report tells its readers.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.discovery import measures
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Scoring

Values = Callable[[Rows], Array]
Condition = Callable[[Scoring], bool]


@dataclass(frozen=True)
class Column:
    values: Values | None  # None for one that only some callers give, through `Rows.with_columns`
    meaning: str
    is_measure: bool = False  # a number that the list can be ordered by
    is_wanted: Condition = lambda _: True


COLUMNS: dict[str, Column] = {}


def column(*, is_measure: bool = True, when: Condition = lambda _: True) -> Callable[[Values], Values]:
    def register(values: Values) -> Values:
        COLUMNS[values.__name__] = Column(values, values.__doc__ or "", is_measure, when)
        return values

    return register


def given_columns(**meanings: str) -> None:
    COLUMNS.update({name: Column(None, meaning, is_wanted=lambda _: False) for name, meaning in meanings.items()})


def values_of(rows: Rows, name: str) -> Array:
    values = COLUMNS[name].values
    return rows.given[name] if name in rows.given or values is None else values(rows)


def column_names(rows: Rows) -> list[str]:
    return [name for name, each in COLUMNS.items() if name in rows.given or each.is_wanted(rows.facts.scoring)]


def frame_of(rows: Rows) -> pd.DataFrame:
    """The rows as users get them."""
    columns = {name: values_of(rows, name) for name in column_names(rows)}
    return pd.DataFrame({name: pd.Series(values, dtype=values.dtype) for name, values in columns.items()})


def _texts(values: Iterable[str | None]) -> Array:
    return np.array(list(values), object)


def _has_reference(scoring: Scoring) -> bool:
    return scoring.reference is not None


def _has_composition(scoring: Scoring) -> bool:
    return scoring.composition is not None


def _needs_vectors(scoring: Scoring) -> bool:
    is_asked = scoring.compositionality or scoring.vectors is not None
    return is_asked or COLUMNS[scoring.order].is_wanted is _needs_vectors


given_columns(rank="Its place in the list.")


@column(is_measure=False)
def compound(rows: Rows) -> Array:
    """A spelling that the corpus has."""
    return rows.pick(rows.facts.profile.shown)


@column(is_measure=False)
def structure(rows: Rows) -> Array:
    """Which words belong together."""
    return rows.pick(rows.facts.profile.structure)


@column()
def parts(rows: Rows) -> Array:
    """How many parts the structure has."""
    return np.array([text.count(" ") + 1 for text in structure(rows)], np.int64)


@column()
def frequency(rows: Rows) -> Array:
    """All the places where its words stand in a row."""
    return rows.pick(rows.facts.profile.usage.frequency)


@column()
def standalone(rows: Rows) -> Array:
    """Uses that are not inside a longer compound."""
    return rows.pick(rows.facts.profile.usage.signs["standalone"])


@column()
def documents(rows: Rows) -> Array:
    """Documents that use it."""
    return rows.pick(rows.facts.profile.usage.documents)


@column()
def score(rows: Rows) -> Array:
    """Frequency times discounted PMI."""
    return frequency(rows) * measures.pmi(*rows.pair_counts, rows.facts.settings.effective_discount)


@column()
def pmi(rows: Rows) -> Array:
    """In bits: how much more often its two sides meet than by chance."""
    return measures.pmi(*rows.pair_counts)


@column()
def npmi(rows: Rows) -> Array:
    """PMI on a scale from -1 to 1."""
    return measures.npmi(*rows.pair_counts)


@column()
def llr(rows: Rows) -> Array:
    """Log-likelihood ratio: how surely the two sides do not meet by chance."""
    return measures.log_likelihood(*rows.pair_counts)


@column()
def log_dice(rows: Rows) -> Array:
    """14 if the two sides only occur together, and 1 less for each halving."""
    return measures.log_dice(*rows.pair_counts[:3])


@column(is_measure=False)
def forms(rows: Rows) -> Array:
    """Each spelling, with its count."""
    return _texts("; ".join([f"{text} ({uses})" for text, uses in each]) or None for each in rows.forms)


@column(is_measure=False)
def example(rows: Rows) -> Array:
    """A sentence that uses it."""
    return _texts(each[0].sentence if each else None for each in rows.examples)


@column(when=_has_reference)
def keyness(rows: Rows) -> Array:
    """How many times commoner it is here than in the reference."""
    uses_there, words_there = rows.facts.reference_counts
    return measures.keyness(frequency(rows), rows.facts.corpus.word_count, rows.pick(uses_there), words_there)


@column(when=_needs_vectors)
def compositionality(rows: Rows) -> Array:
    """From 0 to 1: how far it is used like the sum of its parts."""
    return rows.pick(rows.facts.meaning["compositionality"].to_numpy())


@column(when=_needs_vectors)
def idiomaticity(rows: Rows) -> Array:
    """High if it means something other than its parts: 0 is usual, and above 2.5 is striking."""
    return rows.pick(rows.facts.meaning["idiomaticity"].to_numpy())


@column(when=_needs_vectors)
def modifier_similarity(rows: Rows) -> Array:
    """How far it is used like its modifier."""
    return rows.pick(rows.facts.meaning["modifier_similarity"].to_numpy())


@column(when=_needs_vectors)
def head_similarity(rows: Rows) -> Array:
    """How far it is used like its head."""
    return rows.pick(rows.facts.meaning["head_similarity"].to_numpy())


given_columns(
    candidate="As it was typed.",
    note="A judge's note.",
    chance="The chance of a yes, as learned from the verdicts so far.",
)


@column(is_measure=False)
def modifier(rows: Rows) -> Array:
    """The side that narrows the head down."""
    return rows.sides[0]


@column(is_measure=False)
def head(rows: Rows) -> Array:
    """The side that says what kind of thing it is."""
    return rows.sides[1]


@column()
def termhood(rows: Rows) -> Array:
    """From 0 to 1: the learned chance that it is an established term."""
    return rows.pick(rows.facts.termhood)


@column()
def contexts(rows: Rows) -> Array:
    """Distinct sentences that use it."""
    return rows.pick(rows.facts.profile.usage.contexts)


@column(is_measure=False)
def source(rows: Rows) -> Array:
    """Where the example is from."""
    return _texts(each[0].source if each else None for each in rows.examples)


@column(is_measure=False)
def abbreviation(rows: Rows) -> Array:
    """A short form that the corpus defines for it."""
    return rows.pick(rows.facts.profile.usage.abbreviations)


@column(when=_has_composition)
def composed_cosine(rows: Rows) -> Array:
    """How far it is used as the model predicts from its parts."""
    return rows.pick(rows.facts.composed["cosine"].to_numpy())


@column(when=_has_composition)
def composed_rank(rows: Rows) -> Array:
    """1 if the model's prediction is nearer to it than any other vector is."""
    return rows.pick(rows.facts.composed["rank"].to_numpy())
