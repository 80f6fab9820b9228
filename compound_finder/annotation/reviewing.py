"""Verdicts back: what they say of the list, and the rest of it in a better order."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from compound_finder.annotation import judging
from compound_finder.core.errors import warn
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import typed_phrases
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.cues import context_cues, count_cues
from compound_finder.files.verdicts import Judgement, Verdict
from compound_finder.ranking.columns import column_names, frame_of, values_of
from compound_finder.ranking.listing import discovered_or_warning
from compound_finder.ranking.order import ordered
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking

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


def review_list(corpus: Corpus, judges: dict[str, list[Judgement]], settings: Settings, ranking: Ranking) -> Review:
    rows = discovered_or_warning(corpus, settings, replace(ranking, top=None))
    by_judge = _by_place(judges, rows)

    listed = by_judge[by_judge.index < len(rows)]
    if strays := by_judge["compound"][by_judge.index >= len(rows)].tolist():
        warn(
            f"{len(strays):,} judged compounds are not in this list ({', '.join(strays[:3])}): "
            "give the options that the judged list was made with"
        )
    place, ranks = listed.index.to_numpy(np.int64), values_of(rows, "rank")
    accepted = np.full(len(ranks), np.nan)
    accepted[place] = judging.consensus(listed[list(judges)])
    is_open = ~np.isin(np.arange(len(ranks)), place)

    order, why_not = ranking.order, judging.why_not_learn(accepted)
    if not why_not:
        rows, order = rows.with_columns(chance=judging.acceptance_chance(_cues(rows), ranks, accepted)), "chance"
    return Review(
        frame_of(ordered(rows[is_open], order, ranking.top)),
        judging.precision_by_rank(ranks[place], accepted[place], len(ranks)),
        judging.agreement(by_judge[list(judges)]),
        by_judge[by_judge[list(judges)].nunique(axis=1) > 1].reset_index(drop=True),
        why_not,
    )


def _by_place(judges: dict[str, list[Judgement]], rows: Rows) -> pd.DataFrame:
    """A column a judge, and a row for each judged compound: at its place in the list, or beyond the list's end."""
    typed = list(dict.fromkeys(compound for given in judges.values() for compound, _ in given))
    phrases = typed_phrases(rows.facts.ngrams, typed)
    found = rows.entries.places_of(phrases)
    places = np.where(found >= 0, found, len(rows) + phrases.identities()).tolist()
    place_of = dict(zip(typed, places, strict=True))
    columns: dict[str, dict[int, str]] = {"compound": dict(zip(places, typed, strict=True))}
    for judge, given in judges.items():
        column = columns[judge] = {}
        for compound, verdict in given:
            # A judge who says both yes and no of one compound has not decided.
            agrees = column.get(place_of[compound], verdict) == verdict
            column[place_of[compound]] = str(verdict if agrees else Verdict.UNSURE)
    return pd.DataFrame(columns, dtype=object).sort_index()


def _cues(rows: Rows) -> pd.DataFrame:
    frame = frame_of(rows, [name for name in column_names(rows) if name in _COUNTS + _MEASURES])
    entries, ngrams = rows.entries, rows.facts.ngrams
    occurrences = Occurrences(entries.phrases, ngrams.vocabulary, ngrams, entries.solid)
    counts = frame.filter(_COUNTS).join(count_cues(ngrams, entries.phrases)).astype(float).clip(lower=0)
    shares = context_cues(rows.facts.corpus, occurrences, len(frame)).assign(
        alone=frame["standalone"] / frame["frequency"], spread=frame["documents"] / frame["frequency"]
    )
    return pd.concat([counts.apply(np.log1p), frame.filter(_MEASURES), shares.apply(np.sqrt)], axis=1)
