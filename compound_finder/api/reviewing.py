"""Verdicts back: what they say of the list, and the rest of it in a better order."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from compound_finder.annotation import judging
from compound_finder.api.listing import split_options, table_or_warning
from compound_finder.api.table import Table, ngrams_of, typed_phrases
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import warn
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.evidence.cues import context_cues, count_cues
from compound_finder.files.verdicts import Judgement, Verdict, read_verdicts

_COUNTS = ["frequency", "standalone", "documents", "parts", "llr", "keyness"]
_MEASURES = ["pmi", "log_dice", "compositionality", "idiomaticity"]


@dataclass(frozen=True)
class Review:
    unjudged: pd.DataFrame
    """The columns of `discover`, best first, with `chance` of a yes if the verdicts were enough to learn from."""
    precision: pd.DataFrame
    agreement: pd.DataFrame
    disputed: pd.DataFrame
    why_not_learned: str | None


def review(corpus: Corpus, verdicts: Iterable[PathLike] | PathLike, **options: Any) -> Review:
    """Set files of verdicts against the list that `discover` gives with these options."""
    paths = [verdicts] if isinstance(verdicts, str | os.PathLike) else verdicts
    judges = {judge: given for path in paths for judge, given in read_verdicts(path).items()}
    settings, ranking = split_options(options)
    table = table_or_warning(corpus, settings, replace(ranking, top=None))
    ngrams = ngrams_of(corpus, settings.pattern)
    by_judge = _by_place(judges, table, ngrams)

    listed = by_judge[by_judge.index < len(table.frame)]
    if strays := by_judge["compound"][by_judge.index >= len(table.frame)].tolist():
        warn(
            f"{len(strays):,} judged compounds are not in this list ({', '.join(strays[:3])}): "
            "give the options that the judged list was made with"
        )
    place, ranks = listed.index.to_numpy(np.int64), table.frame["rank"].to_numpy()
    accepted = np.full(len(ranks), np.nan)
    accepted[place] = judging.consensus(listed[list(judges)])
    is_open = ~np.isin(np.arange(len(ranks)), place)

    frame, column = table.frame, ranking.column
    why_not = judging.why_not_learn(accepted)
    if not why_not:
        frame, column = frame.assign(chance=judging.acceptance_chance(_cues(table, ngrams), ranks, accepted)), "chance"
    return Review(
        table.with_frame(frame[is_open]).ordered(column, ranking.top).to_frame(),
        judging.precision_by_rank(ranks[place], accepted[place], len(ranks)),
        judging.agreement(by_judge[list(judges)]),
        by_judge[by_judge[list(judges)].nunique(axis=1) > 1].reset_index(drop=True),
        why_not,
    )


def _by_place(judges: dict[str, list[Judgement]], table: Table, ngrams: Ngrams) -> pd.DataFrame:
    """A column a judge, and a row for each judged compound: at its place in the list, or beyond the list's end."""
    typed = list(dict.fromkeys(compound for given in judges.values() for compound, _ in given))
    phrases = typed_phrases(ngrams, typed)
    found = table.entries.places_of(phrases)
    places = np.where(found >= 0, found, len(table.frame) + phrases.identities()).tolist()
    place_of = dict(zip(typed, places, strict=True))
    columns: dict[str, dict[int, str]] = {"compound": dict(zip(places, typed, strict=True))}
    for judge, given in judges.items():
        column = columns[judge] = {}
        for compound, verdict in given:
            # A judge who says both yes and no of one compound has not decided.
            agrees = column.get(place_of[compound], verdict) == verdict
            column[place_of[compound]] = str(verdict if agrees else Verdict.UNSURE)
    return pd.DataFrame(columns, dtype=object).sort_index()


def _cues(table: Table, ngrams: Ngrams) -> pd.DataFrame:
    frame, entries = table.frame.reset_index(drop=True), table.entries
    occurrences = Occurrences(entries.phrases, ngrams.vocabulary, ngrams, entries.solid)
    counts = frame.filter(_COUNTS).join(count_cues(ngrams, entries.phrases)).astype(float).clip(lower=0)
    shares = context_cues(table.corpus, occurrences, len(frame)).assign(
        alone=frame["standalone"] / frame["frequency"], spread=frame["documents"] / frame["frequency"]
    )
    return pd.concat([counts.apply(np.log1p), frame.filter(_MEASURES), shares.apply(np.sqrt)], axis=1)
