"""Key word in context."""

import re

import numpy as np
import pandas as pd

from compound_finder.core.choices import Sort
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.evidence.examples import readable
from compound_finder.evidence.settings import ConcordanceSettings

COLUMNS = ["left", "match", "right", "document"]
_WORD = re.compile(r"\w+")


def concordance(corpus: Corpus, index: PhraseIndex, settings: ConcordanceSettings) -> pd.DataFrame:
    """A line for each match, with up to `width` characters of whole words on either side."""
    width, sort, top = settings.width, settings.sort, settings.top

    def lines(view: ShardView) -> list[tuple[str, ...]]:
        found = index.find_in(view)
        if not len(found.first):
            return []
        found = found.where(np.argsort(found.first)[: top if sort == Sort.TEXT else None])
        (starts, ends), text, documents = view.spans, view.text, view.piece_descriptions
        piece = view.piece_at(found.first)
        start, end = starts[found.first], ends[found.last]
        left = starts[np.searchsorted(starts, np.maximum(start - width, view.piece_start[piece]).astype(starts.dtype))]
        right = ends[
            np.searchsorted(ends, np.minimum(end + width, view.piece_start[piece + 1] - 1).astype(ends.dtype), "right")
            - 1
        ]
        return [
            (readable(text[a:b]).strip(), readable(text[b:c]), readable(text[c:d]).strip(), documents[n][0])
            for a, b, c, d, n in np.stack([left, start, end, right, piece], axis=1).tolist()
        ]

    rows: list[tuple[str, ...]] = []
    for found in corpus.map(lines, "Searching"):
        rows += found
        if sort == Sort.TEXT and top and len(rows) >= top:
            break
    if sort == Sort.LEFT:
        rows.sort(key=lambda row: _words(row[0])[::-1])
    elif sort == Sort.RIGHT:
        rows.sort(key=lambda row: _words(row[2]))
    return pd.DataFrame(rows[:top], columns=COLUMNS, dtype=object)


def _words(context: str) -> list[str]:
    return _WORD.findall(context.casefold())
