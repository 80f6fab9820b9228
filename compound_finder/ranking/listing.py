"""Ranked lists: the corpus's own compounds, or those that the user gives."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from compound_finder.core.choices import Pattern
from compound_finder.core.errors import warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import Entries, ngrams_of, typed_phrases
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.established import is_compound, merge
from compound_finder.evidence.profile import Profile
from compound_finder.ranking.closed import split_candidates, with_closed
from compound_finder.ranking.columns import frequency, values_of
from compound_finder.ranking.facts import Facts
from compound_finder.ranking.filters import filtered, which_drop, with_lists_read
from compound_finder.ranking.glossary import glossary_rows
from compound_finder.ranking.order import check_order, ordered
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking, Scoring


def discovered_rows(corpus: Corpus, settings: Settings, ranking: Ranking, examples: int = 1) -> Rows:
    check_order(ranking)
    ranking, ngrams = with_lists_read(ranking), ngrams_of(corpus, settings.pattern)
    merged = merge(corpus, ngrams, settings)
    entries = with_closed(merged.entries, corpus, settings) if ranking.closed else merged.entries
    profile = Profile.of(corpus, ngrams, entries, examples)
    facts, listed = Facts(corpus, ngrams, profile, settings, ranking), is_compound(profile, ngrams, merged)
    facts = replace(facts, is_compound=glossary_rows(facts, listed) if settings.pattern == Pattern.GLOSSARY else listed)
    rows = filtered(Rows.of(facts), ranking)
    return ordered(rows, ranking.order, ranking.top, ascending=ranking.ascending)


def discovered_or_warning(corpus: Corpus, settings: Settings, ranking: Ranking, examples: int = 1) -> Rows:
    """For results that have no `why_empty` of their own."""
    rows = discovered_rows(corpus, settings, ranking, examples)
    if why := why_empty(rows):
        warn(why)
    return rows


def ranked_candidates(corpus: Corpus, typed: list[str], settings: Settings, scoring: Scoring) -> Rows:
    rows = candidate_rows(corpus, typed, settings, scoring)
    return ordered(rows.with_columns(candidate=np.array(typed, object)), scoring.order, ascending=scoring.ascending)


def candidate_rows(corpus: Corpus, typed: list[str], settings: Settings, scoring: Scoring, examples: int = 1) -> Rows:
    """A row for each candidate, in the order given."""
    check_order(scoring)
    names, ngrams = list(map(tidy, typed)), ngrams_of(corpus, settings.pattern)
    if scoring.closed:
        entries = split_candidates(names, corpus, settings)
    else:
        entries = Entries.open(typed_phrases(ngrams, typed), names)
    first, which = entries.phrases.distinct()
    rows = Rows(Facts(corpus, ngrams, Profile.of(corpus, ngrams, entries[first], examples), settings, scoring), which)
    shown = np.where(frequency(rows) > 0, values_of(rows, "compound"), np.array(names, object))
    return rows.with_columns(compound=shown)


def settings_of(rows: Rows) -> dict[str, Any]:
    """How a list was made, as plain values."""
    settings, scoring = rows.facts.settings, rows.facts.scoring
    chosen: dict[str, Any] = {
        "discount": settings.effective_discount,
        "rank_by": scoring.order,
        "closed": scoring.closed,
    }
    chosen["ascending"] = bool(scoring.ascending)
    if isinstance(scoring, Ranking):
        chosen["min_documents"] = scoring.min_documents and int(scoring.min_documents)
        chosen["stop_words"] = scoring.stop_words or None
    return asdict(settings) | {"pattern": str(settings.pattern)} | chosen


def why_empty(rows: Rows) -> str | None:
    if len(rows):
        return None
    ngrams, settings, words = rows.facts.ngrams, rows.facts.settings, rows.facts.corpus.word_count
    counts = ngrams.frequency[ngrams.is_listable]
    if not words:
        cause = "the input has no text"
    elif not len(counts):
        cause = f"no words stand together as `pattern='{settings.pattern}'` asks"
    elif counts.max() < settings.min_count:
        cause = f"none reaches `min_count={settings.min_count}` (the commonest has {counts.max()})"
    elif not len(rows.facts.profile.entries):
        cause = f"none reaches `threshold={settings.threshold:g}` after `discount={settings.effective_discount:g}`"
    elif not len(Rows.of(rows.facts)):
        cause = "those that joined are mostly names, clauses or parts of longer phrases"
    else:
        assert isinstance(rows.facts.scoring, Ranking)
        cause = f"{which_drop(Rows.of(rows.facts), rows.facts.scoring)} removed all that were found"
    return f"no compounds among {len(counts):,} candidates in {words:,} words: {cause}"
