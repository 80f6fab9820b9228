"""The rows of the compounds that judges accepted, each with the cells that they typed."""

from typing import Any

import numpy as np

from compound_finder.core.errors import warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.examples import Example
from compound_finder.files.verdicts import Judged
from compound_finder.ranking.columns import frequency
from compound_finder.ranking.filters import filtered, which_drop, with_lists_read
from compound_finder.ranking.listing import candidate_rows
from compound_finder.ranking.order import ordered
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking


def accepted_rows(corpus: Corpus, accepted: list[Judged], settings: Settings, ranking: Ranking, examples: int) -> Rows:
    """A corrected spelling that the corpus lacks has the figures of the row that it was found as."""
    ranking, count = with_lists_read(ranking), len(accepted)
    typed = [each.compound for each in accepted]
    found = [each.found_as or each.compound for each in accepted]
    both = candidate_rows(corpus, typed + found, settings, ranking, examples)
    place, uses = np.arange(count), frequency(both)
    is_borrowed = (uses[:count] == 0) & (uses[count:] > 0)
    chosen, sentences = np.where(is_borrowed, place + count, place), both.examples
    contexts = [_context(each, sentences[chosen[at]], sentences[count + at]) for at, each in enumerate(accepted)]
    rows = both[chosen].with_columns(
        compound=np.array(list(map(tidy, typed)), object),
        note=np.array([each.note for each in accepted], object),
        example=np.array([sentence for sentence, _ in contexts], object),
        source=np.array([source for _, source in contexts], object),
        judged=np.array(accepted, object),
        is_borrowed=is_borrowed,
    )
    kept = filtered(rows, ranking)
    if not len(rows):
        warn("there is nothing to export: the list is empty, or none of it was judged yes")
    elif not len(kept):
        warn(f"there is nothing to export: {which_drop(rows, ranking)} removed the whole list")
    return ordered(kept, ranking.order, ranking.top, ascending=ranking.ascending)


def judged_of(rows: Rows) -> list[Any]:
    """What was said of each row, or None for one that was discovered."""
    return list(rows.given.get("judged", [None] * len(rows)))


def _context(judged: Judged, own: list[Example], as_found: list[Example]) -> tuple[str | None, str | None]:
    """The example and its source. One that a judge has changed wins, and then one that they have left."""
    sources = {each.sentence: each.source for each in [*as_found, *own]}
    typed = [(record["example"], record.get("source")) for record in judged.favoured if record.get("example")]
    for sentence, source in sorted(typed, key=lambda each: each[0] in sources):
        if sentence not in sources or any(sentence == each.sentence for each in own):
            return sentence, source or sources.get(sentence)
    return (own[0].sentence, own[0].source) if own else (None, None)
