"""Frequency by source folder, file, or a field of the documents."""

from collections import Counter
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, number_strings
from compound_finder.core.errors import OptionError
from compound_finder.core.words import well_formed
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.files.headers import field_name

NO_VALUE = "(none)"


def groups_of(view: ShardView, by: str) -> tuple[Array, list[str]]:
    """Each piece's group, and the groups' names. A document's own field wins over `folder` and `file`."""
    return number_strings([_group(source, metadata, by) for _, source, metadata in view.piece_descriptions])


def _group(source: str, metadata: dict[str, Any], by: str) -> str:
    value = metadata.get(by)
    if by not in metadata:
        wanted = field_name(by)
        built_in = {"folder": str(PurePath(source).parent), "file": source}.get(wanted)
        value = next((value for name, value in metadata.items() if field_name(name) == wanted), built_in)
    return NO_VALUE if value in (None, "") else well_formed(str(value))


def breakdown(corpus: Corpus, by: str, index: PhraseIndex) -> pd.DataFrame:
    def count(view: ShardView) -> tuple[list[str], Array, Array]:
        group, names = groups_of(view, by)
        group = group[view.piece]
        words = np.bincount(group[corpus.vocabulary.is_word[view.word]], minlength=len(names))
        matches = np.bincount(group[index.find_in(view).first], minlength=len(names))
        return names, words, matches

    words: Counter[str] = Counter()
    matches: Counter[str] = Counter()
    for names, group_words, group_matches in corpus.map(count, "Counting"):
        words.update(dict(zip(names, group_words.tolist(), strict=True)))
        matches.update(dict(zip(names, group_matches.tolist(), strict=True)))
    check_groups(corpus, by, set(words))
    rows = [(name, matches[name], size, matches[name] * 1e6 / size) for name, size in sorted(words.items()) if size]
    frame = pd.DataFrame(rows, columns=["group", "frequency", "words", "per_million"])
    return frame.sort_values("per_million", ascending=False, kind="stable", ignore_index=True)


def check_groups(corpus: Corpus, by: str, groups: set[str]) -> None:
    """Refuse a field that no document has."""
    if groups != {NO_VALUE}:
        return
    found = corpus.map(lambda view: {name for *_, fields in view.piece_descriptions for name in fields}, "Searching")
    fields = {"folder", "file"}.union(*found)
    if field_name(by) not in map(field_name, fields):
        raise OptionError(f"no document has a field '{by}': `by` can be {', '.join(sorted(fields))[:300]}")
