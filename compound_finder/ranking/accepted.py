"""The rows of the compounds that judges accepted."""

import numpy as np

from compound_finder.core.errors import warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.files.verdicts import Judged
from compound_finder.ranking.filters import filtered, which_drop, with_lists_read
from compound_finder.ranking.listing import candidate_rows
from compound_finder.ranking.order import ordered
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking


def accepted_rows(corpus: Corpus, accepted: list[Judged], settings: Settings, ranking: Ranking, examples: int) -> Rows:
    """The user's own spellings and notes are kept, since a judge may have corrected them."""
    ranking = with_lists_read(ranking)
    notes = {each.compound: each.note for each in accepted}
    rows = candidate_rows(corpus, list(notes), settings, ranking, examples).with_columns(
        compound=np.array(list(map(tidy, notes)), object), note=np.array(list(notes.values()), object)
    )
    rows = rows[np.unique(rows.entry, return_index=True)[1]]
    kept = filtered(rows, ranking)
    if not len(rows):
        warn("there is nothing to export: the list is empty, or none of it was judged yes")
    elif not len(kept):
        warn(f"there is nothing to export: {which_drop(rows, ranking)} removed the whole list")
    return ordered(kept, ranking.order, ranking.top, ascending=ranking.ascending)
