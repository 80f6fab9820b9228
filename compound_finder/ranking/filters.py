"""The options that drop rows from a list."""

from collections.abc import Callable
from dataclasses import replace

from compound_finder.files.lists import known_names
from compound_finder.ranking.columns import values_of
from compound_finder.ranking.identifying import without
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import LISTS, Ranking
from compound_finder.ranking.stop_words import StopWords


def with_lists_read(ranking: Ranking) -> Ranking:
    """A pipe or a generator can be read only once, and a bad file should fail before the long work."""
    given = vars(ranking)
    return replace(ranking, **{name: known_names(given[name]) for name in LISTS if given[name] is not None})  # type: ignore[arg-type]


def filters_of(ranking: Ranking) -> dict[str, Callable[[Rows], Rows]]:
    """Those that are set, each under its name in messages."""
    excluded, stop_words = known_names(ranking.exclude), known_names(ranking.stop_words)
    filters: dict[str, Callable[[Rows], Rows]] = {}
    if least := ranking.min_documents:
        filters[f"`min_documents={least}`"] = lambda rows: rows[values_of(rows, "documents") >= least]
    if stop_words:
        filters["`stop_words`"] = lambda rows: _without_words(rows, stop_words)
    if excluded:
        filters["`exclude`"] = lambda rows: without(rows, excluded)
    return filters


def filtered(rows: Rows, ranking: Ranking) -> Rows:
    for keep in filters_of(ranking).values():
        rows = keep(rows)
    return rows


def which_drop(rows: Rows, ranking: Ranking) -> str:
    """For messages: the filters that drop any of these rows."""
    names = []
    for name, keep in filters_of(ranking).items():
        before, rows = len(rows), keep(rows)
        if len(rows) < before:
            names.append(name)
    return " and ".join(names)


def _without_words(rows: Rows, words: list[str]) -> Rows:
    return rows[~StopWords(words, rows.facts.corpus.vocabulary).are_in(values_of(rows, "compound"))]
