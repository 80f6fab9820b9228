"""A corpus with the compounds of a list marked in it."""

from collections.abc import Iterator

import numpy as np

from compound_finder.core.errors import OptionError, require
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import Entries, listed_phrases, ngrams_of
from compound_finder.discovery.marking import MarkedText, marked_pieces
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Joining, Settings
from compound_finder.ranking.columns import compound
from compound_finder.ranking.listing import rows_for
from compound_finder.ranking.order import ordered
from compound_finder.ranking.settings import Scoring


def check_choice(compounds: object, all_sequences: bool) -> None:
    require({"give either `compounds` or `all_sequences`": compounds is None or not all_sequences}, OptionError)


def mark_corpus(
    corpus: Corpus, compounds: list[str] | None, settings: Settings, joining: Joining, *, all_sequences: bool
) -> Iterator[MarkedText]:
    """In pieces, with the given compounds, or every noun sequence, or what the settings discover."""
    vocabulary = corpus.vocabulary
    if compounds is not None:
        names = list(map(tidy, compounds))
        phrases = Phrases.typed(names, vocabulary).singular(vocabulary)
        return marked_pieces(corpus, Occurrences(phrases, vocabulary), names, joining)

    ngrams = ngrams_of(corpus, settings.pattern)
    if all_sequences:
        phrases = ngrams.phrases(np.flatnonzero(ngrams.is_listable & (ngrams.standalone > 0)))
    else:
        phrases = listed_phrases(ngrams, settings)
    rows = ordered(rows_for(corpus, Entries.open(phrases), settings, Scoring()), "score")
    return marked_pieces(
        corpus, Occurrences(rows.entries.phrases, vocabulary, ngrams), compound(rows).tolist(), joining
    )
