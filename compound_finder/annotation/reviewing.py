"""Verdicts back: what they say of the list, and the rest of it in a better order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from compound_finder.annotation import judging
from compound_finder.annotation.learning import acceptance_chance, why_not_learn
from compound_finder.annotation.report import REPORT_EXAMPLES, save_report
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import warn
from compound_finder.core.options import public
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.files.destination import Destination
from compound_finder.files.settings import Writing
from compound_finder.files.verdict_columns import Verdict
from compound_finder.files.verdicts import Judged, Verdicts
from compound_finder.ranking.columns import frame_of, values_of
from compound_finder.ranking.filters import which_drop, with_lists_read
from compound_finder.ranking.identifying import judged_as
from compound_finder.ranking.listing import discovered_or_warning
from compound_finder.ranking.order import numbered, sort_order
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking

_AS_NUMBER: dict[Verdict | None, float] = {Verdict.YES: 1, Verdict.NO: 0}


@dataclass(frozen=True)
class Review:
    unjudged: pd.DataFrame
    """The columns of `discover`, best first, with `chance` of a yes if the verdicts were enough to learn from."""
    precision: pd.DataFrame
    agreement: pd.DataFrame
    disputed: pd.DataFrame
    why_not_learned: str | None
    _rows: Rows = field(repr=False)  # the judged ones, then the others
    _judged: list[Judged] = field(repr=False)
    _inputs: Sequence[Path] = field(repr=False)

    @public(Writing)
    def write_report(self, path: PathLike, *, name: str = "the corpus", force: bool = False) -> int:
        """Write a page that has the verdicts in it, and the other rows in the new order. Returns its number of rows.

        Args:
            path: The HTML file to write.
            name: What the page's title calls the corpus.
        """
        return save_report(self._rows, Destination(path, force=force, inputs=self._inputs), name, self._judged)


def review_list(
    corpus: Corpus, verdicts: Verdicts, settings: Settings, ranking: Ranking, inputs: Sequence[Path] = ()
) -> Review:
    ranking = with_lists_read(ranking)
    rows = discovered_or_warning(corpus, settings, replace(ranking, top=None), REPORT_EXAMPLES)
    judged = {number: each for number, each in verdicts.compounds.items() if each.said}
    numbers, ranks = judged_as(rows, verdicts), values_of(rows, "rank")
    identity = [each[0] if each else -1 for each in numbers]
    listed: dict[int | None, None] = dict.fromkeys(chain(*numbers))
    _warn_of_unlisted([number for number in judged if number not in listed], verdicts, rows, ranking)
    is_open = np.array([number not in judged for number in identity], bool)
    accepted = np.array([_AS_NUMBER.get(judged[n].verdict, np.nan) if n in judged else np.nan for n in identity])
    # A corrected term may be two rows, the old and the new, and is still one verdict.
    counts = ~is_open & ~pd.Series(identity).duplicated().to_numpy()
    in_order = [judged[number] for number in listed | dict.fromkeys(judged)]
    by_judge = pd.DataFrame(
        [{judge: str(said) for judge, said in each.verdicts.items()} for each in in_order],
        columns=list(verdicts.judges),
        dtype=object,
    )
    is_disputed = [len(set(chain(*each.said.values()))) > 1 for each in in_order]
    names = pd.DataFrame({"compound": [each.compound for each in in_order]}, dtype=object)

    order, why_not = ranking.order, why_not_learn(accepted)
    if not why_not:
        rows, order = rows.with_columns(chance=acceptance_chance(rows, accepted)), "chance"
    best_first = sort_order(rows, order, ascending=ranking.ascending and order != "chance")
    unjudged = best_first[is_open[best_first]][: ranking.top]
    return Review(
        frame_of(numbered(rows[unjudged])),
        judging.precision_by_rank(ranks[counts], accepted[counts], len(ranks)),
        judging.agreement(by_judge),
        names.join(by_judge).loc[is_disputed].reset_index(drop=True),
        why_not,
        numbered(rows[np.concatenate([np.flatnonzero(~is_open), unjudged])]),
        [each for each in verdicts.compounds.values() if each.said or each.note or each.found_as],
        inputs,
    )


def _warn_of_unlisted(unlisted: list[int | None], verdicts: Verdicts, rows: Rows, ranking: Ranking) -> None:
    """A compound that a filter dropped is no sign of wrong options."""
    if not unlisted:
        return

    def some_of(numbers: Sequence[int | None]) -> str:
        return ", ".join(verdicts.compounds[number].compound for number in numbers[:3])

    unfiltered = Rows.of(rows.facts)
    numbers = judged_as(unfiltered, verdicts)
    found = set(chain(*numbers))
    if dropped := [number for number in unlisted if number in found]:
        missing = set(dropped)
        filters = which_drop(unfiltered[np.array([not missing.isdisjoint(each) for each in numbers])], ranking)
        warn(
            f"{filters} dropped {len(dropped):,} of the judged compounds ({some_of(dropped)}): "
            "their verdicts count only for agreement"
        )
    if strays := [number for number in unlisted if number not in found]:
        warn(
            f"{len(strays):,} judged compounds are not in this list ({some_of(strays)}): "
            "give the options that the judged list was made with"
        )
