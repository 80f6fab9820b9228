"""A corpus's vectors, and what can be asked of them."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from compound_finder.core.archive import save_archive
from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike
from compound_finder.core.choices import Pattern
from compound_finder.core.errors import CompoundFinderError, warn
from compound_finder.core.options import public
from compound_finder.core.seeding import Seeded
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.derived import header_of, recipe_name
from compound_finder.discovery.entries import ngrams_of, typed_phrases
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.structure import bracket
from compound_finder.files.destination import Destination
from compound_finder.files.settings import Writing
from compound_finder.semantics import compositionality as measuring
from compound_finder.semantics import subword
from compound_finder.semantics.closed import split_typed
from compound_finder.semantics.composition import comparison
from compound_finder.semantics.cooccurrence import count_cooccurrences
from compound_finder.semantics.embedding import StoredSpace
from compound_finder.semantics.idiomaticity import idiomaticity
from compound_finder.semantics.lookup import Lookup, M
from compound_finder.semantics.matrices import Decomposition, LabelledMatrix
from compound_finder.semantics.ppmi import ppmi
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.settings import MIN_USES

VECTOR_SPACE = "vector space"
COLUMNS = ["compositionality", "idiomaticity", "modifier_similarity", "head_similarity"]


class Space(Lookup):
    """What `embed` returns. A query that has no row is counted in the corpus and projected like those that do."""

    def __init__(self, corpus: Corpus, embedding: StoredSpace, *, is_kept: bool = True) -> None:
        super().__init__(embedding.vectors)
        self.corpus, self.embedding, self._is_kept = corpus, embedding, is_kept

    def __repr__(self) -> str:
        return "<Space of {:,} vectors in {} dimensions>".format(*self.vectors.matrix.shape)

    @public()
    def compositionality(self, compound: str) -> float | None:
        """The cosine of a compound with the sum of its parts, or None if it or a part is too rare.

        Args:
            compound: Two or more words, or a closed compound (honeymoon), which is split at its likeliest joint.
        """
        ngrams = ngrams_of(self.corpus, Pattern.NOUNS)
        typed = tidy(compound)
        apart = split_typed(typed, self.corpus.vocabulary) if typed.isalpha() else typed
        phrases = typed_phrases(ngrams, [apart])
        solid = np.full(1, -1) if apart == typed else typed_phrases(ngrams, [typed]).head
        value = self.measure(phrases, bracket(ngrams, phrases, [apart])[1], solid).iloc[0, 0]
        return None if pd.isna(value) else float(value)

    def measure(
        self,
        phrases: Phrases,
        splits: Array,
        solid: Array,
        documents: Array | None = None,
        name_share: Array | float = 0,
    ) -> pd.DataFrame:
        """The four columns. `documents` are those that use each as a compound, if fewer than have its words."""
        projection, vocabulary = self.embedding.projection, self.corpus.vocabulary
        compounds = measuring.CompoundParts.of(phrases, splits, solid, vocabulary)
        counted = compounds.count(self.corpus, projection.contexts, projection.settings.window)
        measured = measuring.similarities(compounds, counted, projection, vocabulary)
        if documents is not None:
            measured["documents"] = documents
        measured["name_share"] = name_share
        measured["idiomaticity"] = idiomaticity(compounds, counted, measured, self.embedding, self.corpus)
        return measured[COLUMNS]

    def triples(self) -> Array:
        """The rows of compound, modifier and head, for each two-part compound whose parts have rows too."""
        phrases = self.embedding.phrases
        rows = np.flatnonzero(phrases.length == 2)
        words = phrases.words[rows, :2].reshape(-1, 2)
        parts = (Phrases.of_words(self.corpus.vocabulary.singular[each]).rows_in(phrases) for each in words.T)
        triples = np.column_stack([rows, *parts])
        return triples[(triples >= 0).all(axis=1)]

    def rows(self, names: list[str]) -> Array:
        vocabulary = self.corpus.vocabulary
        phrases = Phrases.typed([tidy(name.replace("_", " ")) for name in names], vocabulary)
        return phrases.singular(vocabulary).rows_in(self.embedding.phrases)

    def counts(self) -> LabelledMatrix:
        """How often each context word stands near each word and compound. Each call counts the corpus again."""
        projection = self.embedding.projection
        phrases, window = self.embedding.phrases, projection.settings.window
        return LabelledMatrix(
            count_cooccurrences(self.corpus, phrases, projection.contexts, window).counts, *self._labels()
        )

    def ppmi(self) -> LabelledMatrix:
        """The counts as positive PMI in bits, with the smoothing and shift that the vectors were made with."""
        counts, projection = self.counts(), self.embedding.projection
        return replace(counts, values=ppmi(counts.values, projection.shares, projection.settings.shift))

    def svd(self) -> Decomposition:
        """U, Σ and V of the PPMI matrix, as the vectors were made from them."""
        basis, (rows, columns) = self.embedding.projection.basis, self._labels()
        # The basis is V with each column scaled, so without that scale the vectors are U Σ.
        scale = np.linalg.norm(basis, axis=0)
        scaled = self.vectors.matrix / scale
        sigma = np.linalg.norm(scaled, axis=0)
        return Decomposition(pd.DataFrame(scaled / sigma, rows), sigma, pd.DataFrame(basis / scale, columns))

    def _labels(self) -> tuple[pd.Index, pd.Index]:
        contexts = [self.corpus.vocabulary.words[word] for word in self.embedding.projection.contexts.tolist()]
        return pd.Index([name.replace("_", " ") for name in self.vectors.names]), pd.Index(contexts)

    @public(Writing)
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Export the vectors in word2vec's format.

        Args:
            path: The format is binary for .bin, and else text. A further .gz, .bz2, .xz or .zst compresses it.
        """
        self.vectors.save(Destination(path, force=force, inputs=self.corpus.source_paths))

    def keep(self, model: SavedModel, seed: int = Seeded.seed) -> None:
        super().keep(model, seed)
        if self._is_kept:
            keep_with_index(model.members(), {"seed": int(seed)}, self.corpus, model.kind)

    def _kept(self, kind: type[M]) -> M | None:
        if kind not in self._models:
            stored = self.corpus.derived(kind.kind)
            if stored.is_whole():
                if (model := kind.load(stored.path)).fits(self.vectors):
                    self._models[kind] = model
            elif self._is_kept and (recipe := header_of(self.corpus.derived(recipe_name(kind.kind)))):
                self._train_again(kind, recipe["name"], recipe.get("seed", Seeded.seed))
        return super()._kept(kind)

    def _train_again(self, kind: type[SavedModel], name: str, seed: int) -> None:
        warn(f"the index has changed: training its {kind.kind} ({name}) again")
        try:
            if kind is subword.SubwordModel:
                self.keep(subword.compare(self.vectors, set(), [name], seed)[1][0], seed)
            else:
                self.keep(comparison.compare(self.vectors, self.triples(), [name], seed)[1][0], seed)
        except CompoundFinderError as error:
            warn(f"going on without it: {error}")
            self._models[kind] = None

    def _phrase(self, query: str) -> Phrases:
        return Phrases.typed([query], self.corpus.vocabulary).singular(self.corpus.vocabulary)

    def _row(self, query: str) -> int:
        return int(self._phrase(query).rows_in(self.embedding.phrases)[0])

    def _observed(self, query: str) -> Array | None:
        phrase, projection = self._phrase(query), self.embedding.projection
        if self._row(query) >= 0 or not phrase.is_known[0]:
            return super()._observed(query)
        counted = count_cooccurrences(self.corpus, phrase, projection.contexts, projection.settings.window)
        vector = projection(counted.counts)[0]
        return vector if counted.frequency[0] >= MIN_USES and vector.any() else None

    def _top_split(self, words: list[str]) -> int:
        if len(words) == 2:
            return 1
        query = " ".join(words)
        return int(bracket(ngrams_of(self.corpus, Pattern.NOUNS), self._phrase(query), [query])[1][0])


def keep_with_index(
    members: dict[str, Any], recipe: dict[str, Any], corpus: Corpus, name: str, *, must: bool = False
) -> None:
    """The recipe is what the header lacks for making it again after an update."""
    try:
        save_archive(corpus.derived(name).path, members | {"header": members["header"] | recipe})
    except CompoundFinderError as error:
        if must:
            raise CompoundFinderError(f"the {name} could not be kept: {error}") from error
        # An index may be read-only, and what was computed is still of use now.
        warn(f"the {name} will have to be made again next time: {error}")
