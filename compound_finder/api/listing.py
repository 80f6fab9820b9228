"""Ranked lists: the corpus's own compounds, or the user's candidates."""

import pandas as pd

from compound_finder.api.inputs import inputs_among
from compound_finder.core.atomic import PathLike
from compound_finder.core.options import public
from compound_finder.corpus.conditions import Where
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.settings import Selecting
from compound_finder.discovery.settings import Settings
from compound_finder.files.lists import CompoundList, compound_names
from compound_finder.ranking.columns import frame_of
from compound_finder.ranking.compounds import Compounds
from compound_finder.ranking.groups import group_sizes, per_million
from compound_finder.ranking.listing import discovered_rows, ranked_candidates, settings_of, why_empty
from compound_finder.ranking.settings import Ranking, Scoring
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.saved_model import SavedModel


@public(Settings, Ranking, Selecting)
def discover(
    corpus: Corpus,
    *,
    pattern: str = Settings.pattern,
    min_count: int = Settings.min_count,
    discount: float | None = None,
    threshold: float = Settings.threshold,
    passes: int | None = None,
    nested: bool = False,
    rank_by: str | None = None,
    ascending: bool = False,
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
    composition: PathLike | SavedModel | None = None,
    vectors: PathLike | Lookup | None = None,
    top: int | None = None,
    exclude: CompoundList | None = None,
    min_documents: int | None = None,
    stop_words: CompoundList | None = None,
    where: Where | None = None,
    by: str | None = None,
) -> Compounds:
    """The corpus's compounds, best first.

    Args:
        corpus: The text to search.
        by: Add a column of uses per million words for each folder, file, or value of this field of the documents.
    """
    settings, ranking = Settings.among(locals()), Ranking.among(locals())
    corpus = corpus.part(where)
    sizes = group_sizes(corpus, by) if by else {}  # first, since it may refuse
    rows = discovered_rows(corpus, settings, ranking)
    frame = frame_of(rows).join(per_million(rows, by, sizes)) if by else frame_of(rows)
    return Compounds(frame, settings_of(rows), why_empty(rows), inputs_among(corpus, *ranking.inputs))


@public(Settings, Scoring, Selecting)
def rank(
    corpus: Corpus,
    candidates: CompoundList,
    *,
    pattern: str = Settings.pattern,
    discount: float = Settings().effective_discount,
    rank_by: str | None = None,
    ascending: bool = False,
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
    composition: PathLike | SavedModel | None = None,
    vectors: PathLike | Lookup | None = None,
    where: Where | None = None,
) -> pd.DataFrame:
    """The columns of `discover` for your own candidates, best first, with `candidate` as it was typed.

    Args:
        corpus: The text to count them in.
        candidates: Strings, a frame with a `compound` column, or the path of a list. Each gets a row.
        discount: Taken off each count before PMI.
    """
    settings, scoring = Settings.among(locals()), Scoring.among(locals())
    return frame_of(ranked_candidates(corpus.part(where), compound_names(candidates), settings, scoring))
