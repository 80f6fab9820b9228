"""How compounds are formed, and how their parts relate."""

import pandas as pd

from compound_finder.core.options import public
from compound_finder.corpus.conditions import Where
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.settings import Selecting
from compound_finder.evidence.families import families_of
from compound_finder.evidence.paraphrases import paraphrases_of
from compound_finder.evidence.settings import FamilySettings, ParaphraseSettings


@public(FamilySettings, Selecting)
def families(
    corpus: Corpus,
    *,
    pattern: str = FamilySettings.pattern,
    min_types: int = FamilySettings.min_types,
    members: int = FamilySettings.members,
    top: int | None = None,
    where: Where | None = None,
) -> pd.DataFrame:
    """For each head and each modifier: its two-word compounds, those seen once, and Baayen's productivity P.

    Args:
        corpus: The text to count in.
    """
    return families_of(corpus.part(where), FamilySettings.among(locals()))


@public(ParaphraseSettings, Selecting)
def paraphrases(corpus: Corpus, query: str, *, top: int | None = None, where: Where | None = None) -> pd.DataFrame:
    """How the corpus spells out a compound's relation: oil from olives, oil made from olives.

    Args:
        corpus: The text to search.
        query: A compound, which need not occur itself. Case and the number of its two sides do not matter.
    """
    return paraphrases_of(corpus.part(where), query, ParaphraseSettings.among(locals()))
