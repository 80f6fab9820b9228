"""A corpus with the compounds of a list marked in it."""

from collections.abc import Iterator

import numpy as np

from compound_finder.core.errors import OptionError, require
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.counting import count_ngrams
from compound_finder.discovery.entries import Entries, sequence_pattern
from compound_finder.discovery.marking import MarkedText, marked_pieces
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Joining, Settings
from compound_finder.evidence.profile import Profile
from compound_finder.ranking.columns import compound
from compound_finder.ranking.facts import Facts
from compound_finder.ranking.listing import discovered_rows
from compound_finder.ranking.order import ordered
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking, Scoring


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

    if all_sequences:
        ngrams = count_ngrams(corpus, sequence_pattern(settings.pattern), bonds=None)  # as they were tagged
        entries = Entries.open(ngrams.phrases(np.flatnonzero(ngrams.is_listable & (ngrams.standalone > 0))))
        facts = Facts(corpus, ngrams, Profile.of(corpus, ngrams, entries), settings, Scoring())
        rows = ordered(Rows.of(facts), "score")
    else:
        rows = discovered_rows(corpus, settings, Ranking())
    occurrences = Occurrences(rows.entries.phrases, vocabulary, rows.facts.ngrams)
    return marked_pieces(corpus, occurrences, compound(rows).tolist(), joining)
