"""Which words stand around words and compounds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from compound_finder.core.arrays import Array, run_starts
from compound_finder.core.tags import CLASS_BITS, WordClass
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.discovery.phrases import Phrases
from compound_finder.evidence.usage import DocumentCounter

_IS_CONTENT = np.isin(
    np.arange(256) & CLASS_BITS,
    [WordClass.NOUN, WordClass.NAME, WordClass.ADJECTIVE, WordClass.VERB, WordClass.ADVERB],
)
_BACKLOG = 2**26  # pairs that wait to be sorted into the matrix


@dataclass(frozen=True)
class Cooccurrences:
    counts: sparse.csr_array  # phrases by contexts
    frequency: Array
    documents: Array


def count_cooccurrences(
    corpus: Corpus, phrases: Phrases, contexts: Array, window: int, solid: Array | None = None
) -> Cooccurrences:
    """Around every occurrence of each phrase's words in a row, whatever their tags.

    The window is counted in content words, and ends with the document. Plurals count as their singulars.
    """
    vocabulary, shape = corpus.vocabulary, (len(phrases), len(contexts))
    index = PhraseIndex(phrases, vocabulary, solid)
    key_type: Any = np.uint32 if shape[0] * shape[1] < 2**32 else np.uint64
    column_of = np.full(len(vocabulary), -1, np.int32)
    column_of[contexts] = np.arange(len(contexts))
    column_of = column_of[vocabulary.singular]

    def pairs(view: ShardView) -> tuple[Array, Array, Array]:
        found = index.find_in(view)
        content = _IS_CONTENT[view.tag] & vocabulary.is_lexical[view.word]
        # The content words in a row, with a window's worth of nothing around each document.
        place = np.cumsum(content, dtype=np.int32) + (view.piece + 1) * window
        columns = np.full(place.max(initial=0) + window + 1, -1, np.int32)
        columns[place[content] - 1] = column_of[view.word[content]]
        before, after = place[found.first] - content[found.first] - 1, place[found.last]
        row = found.phrase.astype(key_type) * key_type(shape[1])
        keys = []
        for distance in range(window):
            for column in columns[before - distance], columns[after + distance]:
                keys.append((row + column.astype(key_type))[column >= 0])
        return np.concatenate(keys), found.phrase, view.document_at(found.first)

    counts = sparse.csr_array(shape, dtype=np.int32)
    frequency, spread = np.zeros(len(phrases), np.int64), DocumentCounter(len(phrases))
    backlog = [np.zeros(0, key_type)]
    for keys, phrase, document in corpus.map(pairs, "Counting contexts"):
        frequency += np.bincount(phrase, minlength=len(phrases))
        spread.add(phrase, document)
        backlog.append(keys)
        if sum(map(len, backlog)) > _BACKLOG:
            counts, backlog = counts + _as_matrix(backlog, shape), [keys[:0]]
    return Cooccurrences(counts + _as_matrix(backlog, shape), frequency, spread.documents)


def _as_matrix(batches: list[Array], shape: tuple[int, int]) -> sparse.csr_array:
    keys = np.concatenate(batches)
    keys.sort()
    first = np.flatnonzero(run_starts(keys))
    counts, keys = np.diff(first, append=len(keys)).astype(np.int32), keys[first]
    row_starts = np.searchsorted(keys, np.arange(shape[0] + 1, dtype=keys.dtype) * keys.dtype.type(shape[1]))
    columns = (keys % keys.dtype.type(max(shape[1], 1))).astype(np.int32)
    return sparse.csr_array((counts, columns, row_starts.astype(np.int32)), shape=shape)
