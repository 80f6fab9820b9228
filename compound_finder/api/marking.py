"""A corpus with its compounds marked."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from compound_finder.api.table import CompoundList, Entries, Table, as_strings, listed_phrases, ngrams_of
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.marking import MarkedText, marked_pieces, whole_documents
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Settings
from compound_finder.files.verdicts import accepted_compounds


def mark(
    corpus: Corpus, compounds: CompoundList | None = None, *, all_sequences: bool = False, **options: Any
) -> Iterator[MarkedText]:
    """Each document with the spans of the given compounds, or of those that these options discover."""
    return whole_documents(mark_in_pieces(corpus, compounds, Settings(**options), all_sequences=all_sequences))


def mark_in_pieces(
    corpus: Corpus, compounds: CompoundList | None, settings: Settings, *, all_sequences: bool
) -> Iterator[MarkedText]:
    vocabulary = corpus.vocabulary
    if compounds is not None:
        if all_sequences:
            raise CompoundFinderError("give either --compounds or --all")
        listed = accepted_compounds([compounds]) if isinstance(compounds, str | os.PathLike) else compounds
        names = list(map(tidy, as_strings(listed)))
        phrases = Phrases.typed(names, vocabulary).singular(vocabulary)
        return marked_pieces(corpus, Occurrences(phrases, vocabulary), names)

    ngrams = ngrams_of(corpus, settings.pattern)
    if all_sequences:
        phrases = ngrams.phrases(np.flatnonzero(ngrams.is_listable & (ngrams.standalone > 0)))
    else:
        phrases = listed_phrases(corpus, settings)
    table = Table.of(corpus, Entries.open(phrases), settings).ordered("score")
    occurrences = Occurrences(table.entries.phrases, vocabulary, ngrams)
    return marked_pieces(corpus, occurrences, table.frame["compound"].tolist())
