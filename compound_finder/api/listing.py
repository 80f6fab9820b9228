"""Ranked lists: the corpus's own compounds, or the user's candidates."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from compound_finder.api.closed import split_candidates, with_closed
from compound_finder.api.embedding import space_of
from compound_finder.api.space import COLUMNS as _SEMANTIC
from compound_finder.api.table import CompoundList, Entries, Table, as_strings, listed_phrases, ngrams_of, typed_phrases
from compound_finder.core.choices import Pattern
from compound_finder.core.errors import CompoundFinderError, warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery import measures
from compound_finder.discovery.compounds import Compounds
from compound_finder.discovery.settings import Settings

_MEASURES = ("score", "frequency", "standalone", "documents", "parts", "pmi", "npmi", "llr", "log_dice")


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """Which rows and columns a list has, and their order."""

    rank_by: str | None = None
    top: int | None = None
    exclude: CompoundList = ()
    reference: Corpus | None = None
    compositionality: bool = False
    closed: bool = False

    def __post_init__(self) -> None:
        check_ranking(self.rank_by, self.top, has_reference=self.reference is not None)

    @property
    def column(self) -> str:
        return self.rank_by or ("keyness" if self.reference else "score")


def check_ranking(rank_by: str | None, top: int | None, *, has_reference: bool) -> None:
    if rank_by == "keyness" and not has_reference:
        raise CompoundFinderError("--rank-by keyness needs --reference")
    if rank_by not in (None, "keyness", *_MEASURES, *_SEMANTIC):
        raise CompoundFinderError(f"--rank-by must be one of {', '.join([*_MEASURES, 'keyness', *_SEMANTIC])}")
    if top is not None and top < 1:
        raise CompoundFinderError("--top must be at least 1")


def split_options(options: dict[str, Any]) -> tuple[Settings, Ranking]:
    of_discovery = {name: value for name, value in options.items() if name in Settings.__dataclass_fields__}
    return Settings(**of_discovery), Ranking(**{name: options[name] for name in options.keys() - of_discovery})


def discover(
    corpus: Corpus,
    *,
    pattern: str = "nouns",
    min_count: int = 2,
    discount: float | None = None,
    threshold: float = 0.0,
    passes: int | None = None,
    nested: bool = False,
    rank_by: str | None = None,
    top: int | None = None,
    exclude: CompoundList = (),
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
) -> Compounds:
    """The corpus's compounds, best first. The options are those of `compound-finder extract`."""
    settings = Settings(
        pattern=pattern,
        min_count=min_count,
        discount=discount,
        threshold=threshold,
        passes=passes,
        nested=nested,
    )
    ranking = Ranking(
        rank_by=rank_by,
        top=top,
        exclude=exclude,
        reference=reference,
        compositionality=compositionality,
        closed=closed,
    )
    table = discovered_table(corpus, settings, ranking)
    why = None if len(table.frame) else why_nothing(corpus, settings)
    return Compounds(table.to_frame(), described(settings, ranking), why)


def rank(
    corpus: Corpus,
    candidates: CompoundList,
    *,
    pattern: str = "nouns",
    discount: float = 1.0,
    rank_by: str | None = None,
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
) -> pd.DataFrame:
    """The columns of `discover` for your own candidates, best first, with `candidate` as it was typed."""
    ranking = Ranking(rank_by=rank_by, reference=reference, compositionality=compositionality, closed=closed)
    table = candidate_table(corpus, candidates, Settings(pattern=pattern, discount=discount), ranking)
    frame = table.ordered(ranking.column).to_frame()
    unseen = int((frame["frequency"] == 0).sum())
    if unseen and pattern != Pattern.TERMS and 2 * unseen > len(frame):
        warn(f"{unseen:,} of {len(frame):,} candidates were not seen; with names or adjectives, use --pattern terms")
    return frame[[*frame.columns.drop("candidate"), "candidate"]]


def described(settings: Settings, ranking: Ranking) -> dict[str, Any]:
    chosen = {"discount": settings.effective_discount, "rank_by": ranking.column, "closed": ranking.closed}
    return asdict(settings) | {"pattern": str(settings.pattern)} | chosen


def discovered_table(corpus: Corpus, settings: Settings, ranking: Ranking, examples: int = 1) -> Table:
    excluded = as_strings(ranking.exclude)
    entries = Entries.open(listed_phrases(corpus, settings))
    if ranking.closed:
        entries = with_closed(entries, corpus, settings)
    if excluded:
        unwanted = typed_phrases(ngrams_of(corpus, settings.pattern), excluded)
        entries = entries[entries.without(unwanted)]
    table = Table.of(corpus, entries, settings, examples)
    return _with_extra_columns(table, settings, ranking).ordered(ranking.column, ranking.top)


def table_or_warning(corpus: Corpus, settings: Settings, ranking: Ranking, examples: int = 1) -> Table:
    """For results that have no `why_empty` of their own."""
    table = discovered_table(corpus, settings, ranking, examples)
    if table.frame.empty:
        warn(why_nothing(corpus, settings))
    return table


def candidate_table(
    corpus: Corpus, candidates: CompoundList, settings: Settings, ranking: Ranking, examples: int = 1
) -> Table:
    """A row for each candidate, in the order given."""
    typed = as_strings(candidates)
    names = list(map(tidy, typed))
    if ranking.closed:
        entries = split_candidates(names, corpus, settings)
    else:
        entries = Entries.open(typed_phrases(ngrams_of(corpus, settings.pattern), typed), names)
    first, which = entries.phrases.distinct()
    table = _with_extra_columns(Table.of(corpus, entries[first], settings, examples), settings, ranking)
    frame = table.frame.iloc[which].assign(candidate=pd.array(typed, dtype=object))
    frame["compound"] = frame["compound"].where(frame["frequency"] > 0, np.array(names, object))
    return table.with_frame(frame)


def _with_extra_columns(table: Table, settings: Settings, ranking: Ranking) -> Table:
    frame = table.frame
    if ranking.reference:
        there = ngrams_of(ranking.reference, settings.pattern)
        entries = table.entries
        apart = [parts or name for parts, name in zip(entries.parts, frame["compound"], strict=True)]
        counts = there.count_of(typed_phrases(there, apart))
        closed = np.flatnonzero(entries.solid >= 0)
        counts[closed] += there.count_of(typed_phrases(there, (apart[row].replace(" ", "") for row in closed)))
        words = table.corpus.word_count, ranking.reference.word_count
        frame = frame.assign(keyness=measures.keyness(frame["frequency"], words[0], counts, words[1]))
    if ranking.compositionality or ranking.rank_by in _SEMANTIC:
        entries = table.entries
        frame = frame.join(
            space_of(table.corpus).measure(entries.phrases, table.splits, entries.solid, frame["documents"].to_numpy())
        )
    return table.with_frame(frame)


def why_nothing(corpus: Corpus, settings: Settings) -> str:
    ngrams = ngrams_of(corpus, settings.pattern)
    counts = ngrams.frequency[ngrams.is_listable]
    if not corpus.word_count:
        cause = "the input has no text"
    elif not len(counts):
        cause = f"no words stand together as --pattern {settings.pattern} asks"
    elif counts.max() < settings.min_count:
        cause = f"none reaches --min-count {settings.min_count} (the commonest has {counts.max()})"
    elif not len(listed_phrases(corpus, settings)):
        cause = f"none reaches --threshold {settings.threshold:g} after --discount {settings.effective_discount:g}"
    else:
        cause = "--exclude removed all that were found"
    return f"no compounds among {len(counts):,} candidates in {corpus.word_count:,} words: {cause}"
