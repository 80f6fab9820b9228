"""Frequency by source folder, file, or a field of the documents."""

from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.fields import NO_VALUE, check_field, fields_in, groups_of, own_order
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import PhraseIndex


def breakdown(corpus: Corpus, by: str, index: PhraseIndex) -> pd.DataFrame:
    """Numbers and dates are in their own order; of other groups, the one that uses it most comes first."""
    words = words_by_group(corpus, by)
    matches = _tokens_by_group(corpus, by, lambda view: index.find_in(view).first)
    order = own_order(words)
    rows = [(name, matches[name], words[name], matches[name] * 1e6 / words[name]) for name in order or sorted(words)]
    frame = pd.DataFrame(rows, columns=["group", "frequency", "words", "per_million"])
    return frame if order else frame.sort_values("per_million", ascending=False, kind="stable", ignore_index=True)


def words_by_group(corpus: Corpus, by: str) -> Counter[str]:
    """Of the groups that have any."""
    words = _tokens_by_group(corpus, by, lambda view: corpus.vocabulary.is_word[view.word])
    check_groups(corpus, by, set(words))
    return +words


def _tokens_by_group(corpus: Corpus, by: str, tokens_of: Callable[[ShardView], Array]) -> Counter[str]:
    def count(view: ShardView) -> dict[str, int]:
        group, names = groups_of(view, by)
        counts = np.bincount(group[view.piece[tokens_of(view)]], minlength=len(names))
        return dict(zip(names, counts.tolist(), strict=True))

    total: Counter[str] = Counter()
    for counts in corpus.map(count, "Counting"):
        total.update(counts)
    return total


def check_groups(corpus: Corpus, by: str, groups: set[str]) -> None:
    """Refuse a field that no document has."""
    if groups == {NO_VALUE}:
        check_field(by, corpus.map(fields_in, "Searching"), "by")
