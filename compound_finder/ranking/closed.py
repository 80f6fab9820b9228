"""Adding solid spellings to a list."""

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.errors import warn
from compound_finder.core.words import words_of
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import Entries, ngrams_of, typed_phrases
from compound_finder.discovery.settings import Settings
from compound_finder.semantics import closed
from compound_finder.semantics.embedding import RELIABLE_WORDS
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.space import Space
from compound_finder.semantics.space_making import kept_space


def closed_entries(corpus: Corpus, settings: Settings) -> Entries:
    """The corpus's closed noun compounds."""
    vocabulary, ngrams = corpus.vocabulary, ngrams_of(corpus, settings.pattern)
    solid, parts = closed.possible_splits(vocabulary)
    parts = ngrams.with_singular_heads(parts)
    open_uses, solid_uses = ngrams.count_of(parts), vocabulary.head_count[solid]
    accepted = closed.is_spelled_apart(open_uses, solid_uses)
    if corpus.word_count >= RELIABLE_WORDS:
        measured = kept_space(corpus).measure(parts, np.ones_like(solid), solid)
        accepted |= closed.is_shown_by_signs(parts, vocabulary.words, open_uses, measured)
    else:
        warn(f"in under {RELIABLE_WORDS:,} words, only closed compounds that are also spelled apart can be told")
    rows = np.flatnonzero(accepted & (open_uses + solid_uses >= settings.min_count))
    rows = rows[parts[rows].distinct()[0]]
    apart = [" ".join(vocabulary.words[word] for word in pair) for pair in parts.words[rows].tolist()]
    return Entries(parts[rows], solid[rows], apart)


def with_closed(entries: Entries, corpus: Corpus, settings: Settings) -> Entries:
    """The open compounds and the closed ones. One that has both spellings is one entry."""
    found = closed_entries(corpus, settings)
    only_open = entries[np.flatnonzero(entries.phrases.rows_in(found.phrases) < 0)]
    solid = np.concatenate([only_open.solid, found.solid])
    return Entries(only_open.phrases.joined(found.phrases), solid, [*only_open.parts, *found.parts])


def split_candidates(names: list[str], corpus: Corpus, settings: Settings) -> Entries:
    """One-word candidates split in two, and two-word ones with their solid spelling if it is the same compound."""
    vocabulary, ngrams = corpus.vocabulary, ngrams_of(corpus, settings.pattern)
    apart = [closed.split_typed(name, vocabulary) if name.isalpha() else name for name in names]
    phrases = typed_phrases(ngrams, apart)
    as_one = typed_phrases(ngrams, ["".join(words_of(name)) for name in names]).head
    solid: Array = np.where(phrases.length == 2, as_one, -1)
    is_same = closed.is_spelled_apart(ngrams.count_of(phrases), take_or(vocabulary.head_count, solid, 0))
    was_solid = np.array([name.isalpha() for name in names], bool)
    solid = np.where(was_solid | is_same, solid, -1)
    # Candidates that are one entry share its spelling, whichever of them comes first.
    first, which = phrases.distinct()
    shared = np.full(len(first), -1)
    np.maximum.at(shared, which, solid)
    return Entries(phrases, shared[which], apart)


def closed_words(space: Lookup) -> set[str]:
    """Those of the words with vectors that are closed compounds."""
    if isinstance(space, Space):
        return {space.corpus.vocabulary.words[word] for word in closed_entries(space.corpus, Settings()).solid}
    # Without a corpus there is no evidence but the spelling; longer parts make accidents rarer.
    words = {name.lower() for name in space.vectors.names}
    return {name for name in space.vectors.names if closed.best_split(name.lower(), words.__contains__, shortest=4)}
