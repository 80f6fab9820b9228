"""Making a corpus's vectors, or finding those that were made before."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.errors import warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.entries import Entries, listed_phrases, ngrams_of, typed_phrases
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.forms import RARE_SINGULAR
from compound_finder.evidence.profile import Profile
from compound_finder.semantics.compositionality import CompoundParts, fit_baseline, similarities
from compound_finder.semantics.embedding import RELIABLE_WORDS, Projection, StoredSpace, check_size, content_words
from compound_finder.semantics.settings import MIN_USES, VectorSettings
from compound_finder.semantics.space import VECTOR_SPACE, Space, keep_with_index
from compound_finder.semantics.vectors import Vectors

_COMPOUND_SHARE = 0.4  # of the rows, at most
_BASELINE_SAMPLE = 4000


def kept_space(corpus: Corpus) -> Space:
    """The vectors that the index keeps, or else new ones with the default settings."""
    if stored := _stored(corpus):
        return Space(corpus, stored)
    return make_space(corpus, None, Settings(min_count=VectorSettings.min_count), VectorSettings())


def passing_space(corpus: Corpus, discovery: Settings) -> Space:
    """Vectors like those that the index keeps, but for other compounds, and for this run alone."""
    stored = _stored(corpus)
    return make_space(corpus, None, discovery, stored.projection.settings if stored else VectorSettings(), keep=False)


def _stored(corpus: Corpus) -> StoredSpace | None:
    archive = corpus.derived(VECTOR_SPACE, "run `compound-finder embed` again")
    return StoredSpace.load(archive) if archive.path.exists() else None


def make_space(
    corpus: Corpus, compounds: list[str] | None, discovery: Settings, settings: VectorSettings, *, keep: bool = True
) -> Space:
    vocabulary = corpus.vocabulary
    check_size(vocabulary)
    if vocabulary.total < RELIABLE_WORDS:
        warn(f"vectors from {vocabulary.total:,} words are rough; they become reliable from about {RELIABLE_WORDS:,}")
    profile, in_sample = _profiled_compounds(corpus, compounds, discovery, settings)
    chosen = np.arange(len(in_sample)) < _COMPOUND_SHARE * settings.rows
    words = content_words(vocabulary, settings.min_count, settings.rows - int(chosen.sum()))
    entries = profile.entries
    rows = Phrases.of_words(words).joined(entries.phrases[chosen])
    names = _word_names(words, vocabulary) + [name.replace(" ", "_") for name in profile.shown[: chosen.sum()]]

    contexts = content_words(vocabulary, 2, settings.contexts)
    sample = CompoundParts.of(
        entries.phrases[in_sample], profile.split[in_sample], entries.solid[in_sample], vocabulary, rows
    )
    counted = sample.count(corpus, contexts, settings.window)
    counts = counted.counts[: len(rows)]
    projection = Projection.fit(counts, contexts, settings)
    matrix = projection(counts)
    baseline = fit_baseline(similarities(sample, counted, projection, vocabulary))

    kept = np.flatnonzero((counted.frequency[: len(rows)] >= settings.min_count) & matrix.any(axis=1))
    vectors = Vectors([names[row] for row in kept.tolist()], matrix[kept])
    embedding = StoredSpace(projection, rows[kept], vectors, baseline)
    if keep:
        keep_with_index(embedding.members(), corpus, VECTOR_SPACE)
    return Space(corpus, embedding, is_kept=keep)


def _profiled_compounds(
    corpus: Corpus, compounds: list[str] | None, discovery: Settings, settings: VectorSettings
) -> tuple[Profile, Array]:
    """The commonest compounds, then a sample of the rest; and which rows are to show what is usual."""
    ngrams = ngrams_of(corpus, discovery.pattern)
    if compounds is None:
        entries = Entries.open(listed_phrases(ngrams, discovery))
    else:
        typed = list(map(tidy, compounds))
        entries = Entries.open(typed_phrases(ngrams, typed), typed)
        first = entries.phrases.distinct()[0]
        entries = entries[first[(entries.phrases.is_known & (entries.phrases.length > 1))[first]]]
    frequency = ngrams.count_of(entries.phrases)
    order = np.argsort(-frequency, kind="stable")
    # Evenly spaced in the logarithm of the rank, so that every frequency has its share.
    reach = max(int((frequency >= MIN_USES).sum()), min(len(order), _BASELINE_SAMPLE))
    in_sample = np.zeros(len(order), bool)
    in_sample[np.geomspace(1, reach, _BASELINE_SAMPLE).astype(np.int64) - 1 if reach else []] = True
    wanted = in_sample | (np.arange(len(order)) < _COMPOUND_SHARE * settings.rows)
    return Profile.of(corpus, ngrams, entries[order[wanted]]), in_sample[wanted]


def _word_names(words: Array, vocabulary: Vocabulary) -> list[str]:
    """A word goes by its singular, unless the corpus hardly has that."""
    plurals = np.flatnonzero(RARE_SINGULAR * vocabulary.count[vocabulary.singular] < vocabulary.count)
    shown = np.arange(len(vocabulary))
    shown[vocabulary.singular[plurals]] = plurals
    return [vocabulary.words[word] for word in shown[words].tolist()]
