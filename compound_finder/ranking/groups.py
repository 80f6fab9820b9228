"""A list's frequencies in each group of documents."""

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.errors import OptionError, require
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.fields import groups_of, in_order
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.evidence.breakdown import words_by_group
from compound_finder.ranking.rows import Rows

GROUP_PREFIX = "in "
_MOST_GROUPS = 1000
_MOST_CELLS = 50_000_000


def group_sizes(corpus: Corpus, by: str) -> dict[str, int]:
    """The words of each group that is to have a column, in order."""
    words = words_by_group(corpus, by)
    too_many = f"`by='{by}'` gives {len(words):,} columns, and the limit is {_MOST_GROUPS:,}: choose some with `where`"
    require({too_many: len(words) <= _MOST_GROUPS}, OptionError)
    return {name: words[name] for name in in_order(words)}


def per_million(rows: Rows, by: str, sizes: dict[str, int]) -> pd.DataFrame:
    """A column for each group, of the same uses that `frequency` counts."""
    too_many = f"`by='{by}'` gives over {_MOST_CELLS:,} cells: keep fewer rows with `top`"
    require({too_many: len(rows) * len(sizes) <= _MOST_CELLS}, OptionError)
    corpus, entries = rows.facts.corpus, rows.facts.profile.entries
    index, groups = PhraseIndex(entries.phrases, corpus.vocabulary, entries.solid), pd.Index(list(sizes))
    row_of = np.full(len(entries), -1)
    row_of[rows.entry] = np.arange(len(rows))
    heads = rows.facts.ngrams.heads

    def look(view: ShardView) -> tuple[Array, Array]:
        found = index.find_in(view, heads)
        found = found.where(row_of[found.phrase] >= 0)
        group, names = groups_of(view, by)
        return row_of[found.phrase], groups.get_indexer(names)[group[view.piece_at(found.first)]]

    uses = np.zeros((len(rows), len(sizes)))
    for cells in corpus.map(look, "Counting by group"):
        np.add.at(uses, cells, 1)
    return pd.DataFrame(uses * 1e6 / list(sizes.values()), columns=[GROUP_PREFIX + name for name in sizes])
