"""Making a corpus's vectors, or finding those that were made before."""

import math
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.atomic import check_writable
from compound_finder.core.choices import Pattern
from compound_finder.core.errors import CompoundFinderError, require, warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.derived import header_of, recipe_name
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.entries import Entries, ngrams_of, typed_phrases
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.established import merge
from compound_finder.evidence.profile import Profile
from compound_finder.semantics.cooccurrence import count_cooccurrences
from compound_finder.semantics.embedding import RELIABLE_WORDS, Projection, StoredSpace, check_size, content_words
from compound_finder.semantics.settings import VectorSettings
from compound_finder.semantics.space import VECTOR_SPACE, Space, keep_with_index
from compound_finder.semantics.vectors import Vectors

_COMPOUND_SHARE = 0.4  # of the rows, at most
_RARE_SINGULAR = 50  # one "trouser" does not stand for fifty "trousers"


def kept_space(corpus: Corpus) -> Space:
    """The vectors that the index keeps, or else new ones: like those that an update outdated, or by default."""
    if stored := _stored(corpus):
        return Space(corpus, stored)
    if recipe := _recipe(corpus):
        warn("the index has changed: making its vectors again with the same settings")
    settings = VectorSettings.restored(recipe.get("settings", {}))
    discovery = Settings.restored(recipe.get("discovery", {"min_count": settings.min_count}))
    discovery = replace(discovery, pattern=Pattern(discovery.pattern))
    return make_space(corpus, recipe.get("compounds"), discovery, settings, must_keep=False)


def passing_space(corpus: Corpus, discovery: Settings) -> Space:
    """Vectors like those that the index keeps, but for other compounds, and for this run alone."""
    stored = _stored(corpus)
    settings = stored.projection.settings if stored else VectorSettings.restored(_recipe(corpus).get("settings", {}))
    return Space(corpus, _embedded(corpus, None, discovery, settings), is_kept=False)


def make_space(
    corpus: Corpus,
    compounds: list[str] | None,
    discovery: Settings,
    settings: VectorSettings,
    *,
    must_keep: bool = True,
) -> Space:
    """New vectors, for the index to keep. Without `must_keep`, it is only a warning if it cannot."""
    if must_keep:
        _check_can_keep(corpus)
    embedding = _embedded(corpus, compounds, discovery, settings)
    recipe = {"settings": _plain(settings), "discovery": _plain(discovery), "compounds": compounds}
    keep_with_index(embedding.members(), recipe, corpus, VECTOR_SPACE, must=must_keep)
    if must_keep:
        _check_can_keep(corpus)  # an update may have come meanwhile
    return Space(corpus, embedding)


def _check_can_keep(corpus: Corpus) -> None:
    require({"the index has been updated, and cannot keep vectors of its old text: open it again": corpus.is_current})
    try:
        check_writable(corpus.derived(VECTOR_SPACE).path)
    except CompoundFinderError as error:
        raise CompoundFinderError(f"the index cannot keep the vectors: {error}") from error


def _plain(options: Settings | VectorSettings) -> dict[str, Any]:
    """JSON would hold NumPy's numbers as strings."""
    return {name: value.item() if isinstance(value, np.generic) else value for name, value in asdict(options).items()}


def _stored(corpus: Corpus) -> StoredSpace | None:
    archive = corpus.derived(VECTOR_SPACE, "run `compound-finder embed` again")
    return StoredSpace.load(archive) if archive.path.exists() else None


def _recipe(corpus: Corpus) -> dict[str, Any]:
    return header_of(corpus.derived(recipe_name(VECTOR_SPACE))) or {}


def _embedded(
    corpus: Corpus, compounds: list[str] | None, discovery: Settings, settings: VectorSettings
) -> StoredSpace:
    vocabulary = corpus.vocabulary
    check_size(vocabulary)
    if vocabulary.total < RELIABLE_WORDS:
        warn(f"vectors from {vocabulary.total:,} words are rough; they become reliable from about {RELIABLE_WORDS:,}")
    profile = _commonest_compounds(corpus, compounds, discovery, math.ceil(_COMPOUND_SHARE * settings.rows))
    entries = profile.entries
    words = content_words(vocabulary, settings.min_count, settings.rows - len(entries))
    rows = Phrases.of_words(words).joined(entries.phrases)
    names = _word_names(words, vocabulary) + [name.replace(" ", "_") for name in profile.shown]

    contexts = content_words(vocabulary, 2, settings.contexts)
    solid = np.concatenate([np.full(len(words), -1), entries.solid])
    counted = count_cooccurrences(corpus, rows, contexts, settings.window, solid)
    projection = Projection.fit(counted.counts, contexts, settings)
    matrix = projection(counted.counts)

    kept = np.flatnonzero((counted.frequency >= settings.min_count) & matrix.any(axis=1))
    return StoredSpace(projection, rows[kept], Vectors([names[row] for row in kept.tolist()], matrix[kept]))


def _commonest_compounds(corpus: Corpus, compounds: list[str] | None, discovery: Settings, most: int) -> Profile:
    ngrams = ngrams_of(corpus, discovery.pattern)
    if compounds is None:
        entries = merge(corpus, ngrams, discovery).entries
        entries = entries[np.flatnonzero(entries.phrases.length > 1)]
    else:
        typed = list(map(tidy, compounds))
        entries = Entries.open(typed_phrases(ngrams, typed), typed)
        first = entries.phrases.distinct()[0]
        entries = entries[first[(entries.phrases.is_known & (entries.phrases.length > 1))[first]]]
    order = np.argsort(-ngrams.count_of(entries.phrases), kind="stable")
    return Profile.of(corpus, ngrams, entries[order[:most]])


def _word_names(words: Array, vocabulary: Vocabulary) -> list[str]:
    """A word goes by its singular, unless the corpus hardly has that."""
    plurals = np.flatnonzero(_RARE_SINGULAR * vocabulary.count[vocabulary.singular] < vocabulary.count)
    shown = np.arange(len(vocabulary))
    shown[vocabulary.singular[plurals]] = plurals
    return [vocabulary.words[word] for word in shown[words].tolist()]
