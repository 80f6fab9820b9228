"""A word or compound in its contexts."""

import pandas as pd

from compound_finder.core.choices import Sort
from compound_finder.core.errors import require
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.discovery.phrases import Phrases
from compound_finder.evidence import breakdown, concordance
from compound_finder.evidence import collocates as collocation


def kwic(corpus: Corpus, query: str, *, sort: str = "text", width: int = 60, top: int | None = None) -> pd.DataFrame:
    """Concordance lines for a word or compound, in any case and number, hyphenated or not."""
    require(
        {
            f"--sort must be one of {', '.join(Sort)}": sort in list(Sort),
            "--width must be at least 0": width >= 0,
            "--top must be at least 1": top is None or top >= 1,
        }
    )
    return concordance.concordance(corpus, _index_of(query, corpus), width=width, sort=sort, top=top)


def frequency_by(corpus: Corpus, query: str, by: str) -> pd.DataFrame:
    """The frequency of a word or compound in each `folder`, `file`, or value of a field of the documents."""
    return breakdown.breakdown(corpus, by, _index_of(query, corpus))


def collocates(
    corpus: Corpus, query: str, *, window: int = 5, min_count: int = 2, by: str | None = None
) -> pd.DataFrame:
    """A word's neighbours by class and side, and the compounds that it heads and modifies."""
    require({"--window must be at least 1": window >= 1, "--min-count must be at least 1": min_count >= 1})
    index = _index_of(query, corpus)
    return collocation.collocates(corpus, index, tidy(query), window=window, min_count=min_count, by=by)


def _index_of(query: str, corpus: Corpus) -> PhraseIndex:
    require({"the query is empty": bool(tidy(query))})
    vocabulary = corpus.vocabulary
    return PhraseIndex(Phrases.typed([tidy(query)], vocabulary).singular(vocabulary), vocabulary)
