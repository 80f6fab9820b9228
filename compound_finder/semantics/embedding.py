"""PPMI/SVD vectors of a corpus's words and compounds."""

from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from compound_finder.core.archive import Archive, check_stamp, stamp
from compound_finder.core.arrays import Array, tally
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.progress import report
from compound_finder.corpus.vocabulary import Use, Vocabulary
from compound_finder.discovery.phrases import Phrases
from compound_finder.semantics.matrices import truncated_svd
from compound_finder.semantics.ppmi import context_shares, ppmi
from compound_finder.semantics.settings import VectorSettings
from compound_finder.semantics.vectors import Vectors

MIN_WORDS = 20_000
RELIABLE_WORDS = 1_000_000
_FORMAT = ("vector space", 2)


class TooSmallError(CompoundFinderError):
    """The corpus cannot give vectors."""


def check_size(vocabulary: Vocabulary) -> None:
    if vocabulary.total < MIN_WORDS:
        raise TooSmallError(
            f"vectors need a corpus of at least {MIN_WORDS:,} words, and {RELIABLE_WORDS:,} to be reliable; "
            f"this one has {vocabulary.total:,}"
        )


def content_words(vocabulary: Vocabulary, min_count: int, most: int) -> Array:
    """The commonest nouns, names, adjectives and verbs, with plurals counted as their singulars."""
    uses = vocabulary.uses[:, Use.OTHER + 1 :].sum(axis=1) * vocabulary.is_lexical
    count = tally(vocabulary.singular, uses, len(vocabulary))
    # Function words are now and then tagged as something else.
    count[(10 * count < vocabulary.head_count) | (vocabulary.singular != np.arange(len(vocabulary)))] = 0
    order = np.argsort(-count, kind="stable")[:most]
    return order[count[order] >= min_count]


@dataclass(frozen=True)
class Projection:
    """From counts of contexts to vectors, for the rows that the SVD saw and for any other."""

    settings: VectorSettings
    contexts: Array
    shares: Array
    basis: Array  # V Σ^(p-1), so that a row of PPMI becomes its row of U Σ^p

    @classmethod
    def fit(cls, counts: sparse.csr_array, contexts: Array, settings: VectorSettings) -> Self:
        report("Reducing dimensions")
        shares = context_shares(counts, settings.smoothing)
        weighted = ppmi(counts, shares, settings.shift)
        if min(weighted.shape) < 2 or not weighted.nnz:
            raise TooSmallError("too few different words occur together for vectors: it needs more varied text")
        _, strength, directions = truncated_svd(weighted, settings.dimensions, settings.seed)
        real = strength > 1e-5 * strength[0]
        basis = directions[real].T * strength[real] ** (settings.p - 1)
        return cls(settings, contexts, shares, np.ascontiguousarray(basis, np.float32))

    def __call__(self, counts: sparse.csr_array) -> Array:
        return ppmi(counts, self.shares, self.settings.shift) @ self.basis


@dataclass(frozen=True)
class StoredSpace:
    """All that is kept with an index."""

    projection: Projection
    phrases: Phrases
    vectors: Vectors

    def members(self) -> dict[str, Any]:
        projection = self.projection
        return {
            "header": stamp(*_FORMAT) | {"settings": asdict(projection.settings)},
            "contexts": projection.contexts,
            "shares": projection.shares,
            "basis": projection.basis,
            "words": self.phrases.words,
            "length": self.phrases.length,
            "names": self.vectors.names,
            "matrix": self.vectors.matrix,
        }

    @classmethod
    def load(cls, archive: Archive) -> Self:
        header, array = archive.json("header"), archive.array
        check_stamp(header, *_FORMAT, archive.path)
        return cls(
            Projection(VectorSettings.restored(header["settings"]), array("contexts"), array("shares"), array("basis")),
            Phrases(array("words"), array("length")),
            Vectors(archive.json("names"), array("matrix")),
        )
