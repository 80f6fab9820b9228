"""A word or compound in its contexts."""

import pandas as pd

from compound_finder.core.options import public
from compound_finder.core.words import tidy
from compound_finder.corpus.conditions import Where
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.settings import Selecting
from compound_finder.discovery.matching import query_index
from compound_finder.evidence.breakdown import breakdown
from compound_finder.evidence.collocates import collocates_of
from compound_finder.evidence.concordance import concordance
from compound_finder.evidence.settings import CollocateSettings, ConcordanceSettings


@public(ConcordanceSettings, Selecting)
def kwic(
    corpus: Corpus,
    query: str,
    *,
    sort: str = ConcordanceSettings.sort,
    width: int = ConcordanceSettings.width,
    top: int | None = None,
    fields: str | list[str] | None = None,
    where: Where | None = None,
) -> pd.DataFrame:
    """Concordance lines for a word or compound.

    Args:
        corpus: The text to search.
        query: A word or compound. Case, hyphens and the number of the head do not matter.
        fields: Add a column for each of these fields of the documents, or for folder or file.
    """
    settings, corpus = ConcordanceSettings.among(locals()), corpus.part(where)
    shown = [fields] if isinstance(fields, str) else list(map(str, fields or []))
    return concordance(corpus, query_index(query, corpus.vocabulary), settings, shown)


@public(Selecting)
def frequency_by(corpus: Corpus, query: str, by: str, *, where: Where | None = None) -> pd.DataFrame:
    """The frequency of a word or compound in each group of documents.

    Args:
        corpus: The text to search.
        query: A word or compound. Case, hyphens and the number of the head do not matter.
        by: folder, file, or a field of the documents.
    """
    corpus = corpus.part(where)
    return breakdown(corpus, by, query_index(query, corpus.vocabulary))


@public(CollocateSettings, Selecting)
def collocates(
    corpus: Corpus,
    query: str,
    *,
    window: int = CollocateSettings.window,
    min_count: int = CollocateSettings.min_count,
    by: str | None = None,
    where: Where | None = None,
) -> pd.DataFrame:
    """A word's neighbours by class and side, and the compounds that it heads and modifies.

    Args:
        corpus: The text to search.
        query: A word or compound. Case, hyphens and the number of the head do not matter.
        by: Add a column for each folder, file, or value of this field of the documents.
    """
    return collocates_of(corpus.part(where), tidy(query), CollocateSettings.among(locals()), by)
