"""The compounds that share a head or a modifier, and how readily that word forms new ones."""

import numpy as np
import pandas as pd

from compound_finder.core.arrays import take_or
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import ngrams_of
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.english.word_lists import PARTICLES, PREFIXES
from compound_finder.evidence.settings import FamilySettings

COLUMNS = ["word", "role", "types", "tokens", "hapaxes", "productivity", "members"]
_SIDES = ["modifier", "head"]
_DISCOUNT = 0.5  # so that a single use of two rare words does not make a best member


def families_of(corpus: Corpus, settings: FamilySettings) -> pd.DataFrame:
    """Counted over every pair, not over a discovered list, whose thresholds leave out just what P counts."""
    pairs = _pairs(ngrams_of(corpus, settings.pattern))
    words = np.array(corpus.vocabulary.words, object)
    members = pd.concat([pairs.assign(role=role, word=pairs[role]) for role in _SIDES], ignore_index=True)
    members["is_hapax"] = members["uses"] == 1
    rows = members.groupby(["word", "role"]).agg(
        types=("uses", "size"), tokens=("uses", "sum"), hapaxes=("is_hapax", "sum")
    )
    rows = rows[rows["types"] >= settings.min_types]
    rows = rows.sort_values(["types", "tokens"], ascending=False, kind="stable").iloc[: settings.top]
    if rows.empty:
        return pd.DataFrame(columns=COLUMNS)
    rows["productivity"] = rows["hapaxes"] / rows["tokens"]

    best = members.groupby(["word", "role"]).head(settings.members).set_index(["word", "role"])
    best = best[best.index.isin(rows.index)]
    spelled = zip(words[best["first"]], words[best["second"]], best["uses"].tolist(), strict=True)
    labels = pd.Series([f"{first} {second} ({uses})" for first, second, uses in spelled], best.index)
    rows["members"] = labels.groupby(["word", "role"]).agg("; ".join)
    rows = rows.reset_index()
    return rows.assign(word=words[rows["word"]])[COLUMNS]


def _pairs(ngrams: Ngrams) -> pd.DataFrame:
    """Two-word compounds, best first: both sides in the singular, the uses, and the words as most often written."""
    vocabulary, word = ngrams.vocabulary, ngrams.sequences.word
    at = np.flatnonzero(ngrams.sequences.remaining > 1)
    entry = ngrams.entry_at(at, 2)
    # A pair that never stands alone may lie across two compounds: the city fire of city fire engine.
    is_compound = take_or(ngrams.is_listable & (ngrams.standalone > 0), entry, False)
    is_bound = vocabulary.among(PREFIXES + PARTICLES)  # co-author, runner-up
    at = at[is_compound & ~is_bound[word[at]] & ~is_bound[word[at + 1]]]

    singular = vocabulary.singular[word[at]]
    # A plural modifier that the corpus never has in the singular stays, as in the column `modifier`.
    modifier = np.where(vocabulary.count[singular] > 0, singular, word[at])
    forms = pd.DataFrame({"modifier": modifier, "head": ngrams.head[at + 1], "first": word[at], "second": word[at + 1]})
    forms = forms.assign(uses=ngrams.weight[at].astype(np.int64)).groupby(list(forms), as_index=False).sum()
    pairs = (
        forms.sort_values("uses", ascending=False, kind="stable")
        .groupby(_SIDES, as_index=False)
        .agg({"first": "first", "second": "first", "uses": "sum"})
    )
    uses, own = pairs["uses"].to_numpy(), [vocabulary.head_count[pairs[side]] for side in _SIDES]
    score = uses * pmi(uses, own[0], own[1], vocabulary.total, _DISCOUNT)
    return pairs.iloc[np.argsort(-score, kind="stable")]
