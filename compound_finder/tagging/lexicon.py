"""The tokens of the chunks that a run has met, and their words' vectors. Neither is worked out twice."""

from collections.abc import Callable
from itertools import compress, repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from spacy.attrs import LENGTH, LOWER, ORTH, PREFIX, SHAPE, SUFFIX
from spacy.lang.lex_attrs import word_shape
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from compound_finder.core.arrays import Array, ranges, starts_of

_FEATURES = [LOWER, PREFIX, SUFFIX, SHAPE]  # in the order of the embedding tables


class ChunkTokens(NamedTuple):
    """The tokens of some chunks, in order."""

    spellings: list[str]  # distinct, in order of first appearance
    vectors: Array  # of the spellings
    chunk: Array
    spelling: Array
    start: Array  # in the chunk
    end: Array


class Lexicon:
    def __init__(self, nlp: Any, embed: Callable[[Array], Array]) -> None:
        self._tokenizer, self._embed = _lean_tokenizer(nlp), embed
        self._number_of = {"": 0}
        self._first_token = np.zeros(2, np.int32)  # of each chunk, and then the number of tokens
        self._tokens = np.zeros((0, 3), np.int32)  # word, start, end
        self._word_of: dict[int, int] = {}  # by spaCy's hash
        self._words: list[str] = []
        self._vectors = embed(np.zeros((0, len(_FEATURES)), np.uint64))

    def __len__(self) -> int:
        """Its chunks, which take most of its memory."""
        return len(self._number_of)

    def tokens_of(self, chunks: list[str]) -> ChunkTokens:
        number = np.fromiter(map(self._number_of.get, chunks, repeat(-1)), np.int32, len(chunks))
        is_new = number < 0
        if new := list(compress(chunks, is_new.tolist())):
            self._learn(list(dict.fromkeys(new)))
            number[is_new] = list(map(self._number_of.__getitem__, new))
        first = self._first_token[number]
        size = self._first_token[number + 1] - first
        word, start, end = self._tokens[ranges(first, size)].T
        spelling, words = pd.factorize(word)
        return ChunkTokens(
            list(map(self._words.__getitem__, words.tolist())),
            self._vectors[words],
            np.repeat(np.arange(len(chunks)), size),
            spelling.astype(np.int32),
            start,
            end,
        )

    def _learn(self, chunks: list[str]) -> None:
        # A line break is a token, so no special case can match across two chunks.
        doc = self._tokenizer("\n".join(chunks))
        columns = doc.to_array([ORTH, LENGTH, *_FEATURES]).reshape(-1, 2 + len(_FEATURES))
        columns = columns[columns[:, 0] != doc.vocab.strings["\n"]]
        word = self._numbered(columns[:, 0], columns[:, 2:])
        length = columns[:, 1].astype(np.int64)
        chunk_start = starts_of(np.fromiter(map(len, chunks), np.int64, len(chunks)))
        chunk = np.searchsorted(chunk_start, starts_of(length), side="right") - 1
        start = starts_of(length) - chunk_start[chunk]

        ends = len(self._tokens) + np.cumsum(np.bincount(chunk, minlength=len(chunks)))
        self._first_token = np.concatenate([self._first_token, ends], dtype=np.int32)
        self._tokens = np.concatenate([self._tokens, np.column_stack([word, start, start + length])], dtype=np.int32)
        self._number_of.update(zip(chunks, range(len(self), len(self) + len(chunks)), strict=True))

    def _numbered(self, hashes: Array, features: Array) -> Array:
        """Each token's word. New words get the next numbers, and a vector."""
        distinct, first, which = np.unique(hashes, return_index=True, return_inverse=True)
        word = np.fromiter(map(self._word_of.get, distinct.tolist(), repeat(-1)), np.int32, len(distinct))
        new = np.flatnonzero(word < 0)
        word[new] = len(self._words) + np.arange(len(new))
        self._vectors = np.concatenate([self._vectors, self._embed(features[first[new]])])
        self._words += map(self._tokenizer.vocab.strings.__getitem__, distinct[new].tolist())
        self._word_of.update(zip(distinct[new].tolist(), word[new].tolist(), strict=True))
        return word[which]


def _lean_tokenizer(nlp: Any) -> Tokenizer:
    """The pipeline's tokenizer on a vocabulary that computes only the features in use."""
    full, getters = nlp.tokenizer, nlp.vocab.lex_attr_getters | {SHAPE: _shape_of}
    return Tokenizer(
        Vocab(lex_attr_getters={feature: getters[feature] for feature in _FEATURES}),
        rules=full.rules,
        prefix_search=full.prefix_search,
        suffix_search=full.suffix_search,
        infix_finditer=full.infix_finditer,
        url_match=full.url_match,
        token_match=str.isalpha,  # no rule splits these, so the searches can be spared
        max_cache_size=0,  # it meets no chunk twice
    )


def _shape_of(word: str) -> str:
    """spaCy's shape, without its loop over the letters for the two commonest kinds of word."""
    if len(word) < 100 and word.isascii() and word.isalpha() and word[1:].islower():
        return "X" + "xxxx"[: len(word) - 1] if word[0].isupper() else "xxxx"[: len(word)]
    return word_shape(word)
