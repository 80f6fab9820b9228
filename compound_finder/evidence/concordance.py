"""Key word in context."""

import re
from collections.abc import Sequence
from operator import itemgetter

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.choices import Sort
from compound_finder.core.limits import MAX_SORT_CHARACTERS
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.excerpt import Excerpt
from compound_finder.corpus.fields import check_field, fields_in, value_of
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import Matches, PhraseIndex
from compound_finder.evidence.examples import cited, readable
from compound_finder.evidence.settings import ConcordanceSettings

COLUMNS = ["left", "match", "right", "document", "source"]
Line = tuple[str | None, ...]
_WORD = re.compile(r"\w+")


def concordance(
    corpus: Corpus, index: PhraseIndex, settings: ConcordanceSettings, fields: Sequence[str] = ()
) -> pd.DataFrame:
    """A line for each match, with up to `width` characters of whole words on either side."""
    width, sort, top = settings.width, settings.sort, settings.top
    fields = list(dict.fromkeys(fields))
    for field in fields:
        check_field(field, corpus.map(fields_in, "Searching"), "fields")

    def keyed_lines(view: ShardView) -> list[tuple[str, Line]]:
        found = index.find_in(view)
        if not len(found.first):
            return []
        found = found.where(np.argsort(found.first))
        # Choosing comes first, so that a wide context is only cut out for the lines that may be kept.
        keys = _sort_keys(view, found, sort, min(width, MAX_SORT_CHARACTERS))
        chosen = sorted(range(len(keys)), key=keys.__getitem__)[:top]
        lines = _lines(view, found.where(np.array(chosen)), width, fields)
        return list(zip([keys[n] for n in chosen], lines, strict=True))

    rows: list[tuple[str, Line]] = []
    for found in corpus.map(keyed_lines, "Searching"):
        rows += found
        if top and len(rows) >= top:
            rows = sorted(rows, key=itemgetter(0))[:top]
            if sort == Sort.TEXT:
                break
    rows.sort(key=itemgetter(0))
    columns = COLUMNS + [f"{field} (field)" if field in COLUMNS else field for field in fields]
    return pd.DataFrame([line for _, line in rows], columns=columns, dtype=object)


def _sort_keys(view: ShardView, found: Matches, sort: Sort, width: int) -> list[str]:
    """The words on one side of each match, the nearest first. Equal keys keep the order of the text."""
    if sort == Sort.TEXT:
        return [""] * len(found.first)
    excerpt = view.excerpt(found.first, found.last, width)
    left, start, end, right = _edges(view, excerpt, found, width)
    first, last, step = (left, start, -1) if sort == Sort.LEFT else (end, right, 1)
    contexts = (readable(text) for (text,) in excerpt.cut(first, last))
    return [" ".join(_WORD.findall(context.casefold())[::step]) for context in contexts]


def _lines(view: ShardView, found: Matches, width: int, fields: Sequence[str]) -> list[Line]:
    documents, names = view.piece_descriptions, view.piece_names
    excerpt = view.excerpt(found.first, found.last, width)
    texts = excerpt.cut(*_edges(view, excerpt, found, width))
    places = zip(texts, view.piece_at(found.first).tolist(), view.pages_at(found.first), strict=True)
    return [
        (
            readable(left).strip(),
            readable(match),
            readable(right).strip(),
            documents[piece][0],
            cited(names[piece], page),
            *(value_of(documents[piece], field) for field in fields),
        )
        for (left, match, right), piece, page in places
    ]


def _edges(view: ShardView, excerpt: Excerpt, found: Matches, width: int) -> tuple[Array, Array, Array, Array]:
    """Where each line starts, where its match starts and ends, and where the line ends."""
    starts, ends, piece = excerpt.starts, excerpt.ends, view.piece_at(found.first)
    start, end = excerpt.start_of(found.first), excerpt.end_of(found.last)
    earliest = np.maximum(start - width, view.piece_start[piece]).astype(starts.dtype)
    latest = np.minimum(end + width, view.piece_start[piece + 1] - 1).astype(ends.dtype)
    return starts[np.searchsorted(starts, earliest)], start, end, ends[np.searchsorted(ends, latest, "right") - 1]
