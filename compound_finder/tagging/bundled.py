"""The tuned path: the bundled pipeline, with each distinct chunk tokenised once."""

from typing import Any

import numpy as np
import pandas as pd
import spacy
from spacy.attrs import LENGTH, LOWER, ORTH, PREFIX, SHAPE, SUFFIX
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from compound_finder.core.arrays import Array, ranges, run_starts, starts_of
from compound_finder.core.tags import encode_tag
from compound_finder.core.tokens import Tokens
from compound_finder.tagging.encoder import Encoder
from compound_finder.tagging.layout import Layout
from compound_finder.tagging.models import BUNDLED_PIPELINE
from compound_finder.tagging.sentences import sentence_starts
from compound_finder.tagging.species import with_species_as_nouns

_FEATURES = [LOWER, PREFIX, SUFFIX, SHAPE]  # in the order of the embedding tables
_REMEMBERED_WORDS = 400_000


class BundledTagger:
    def __init__(self) -> None:
        self._nlp: Any = spacy.load(BUNDLED_PIPELINE)
        morphologizer: Any = self._nlp.components[0][1]
        self._encoder = Encoder(morphologizer.model)
        tags = [encode_tag(label.rpartition("POS=")[2], features=label) for label in morphologizer.labels]
        self._tag_of_label = np.array(tags, np.uint8)
        self._tokenizer = self._lean_tokenizer()

    def tag(self, text: str) -> Tokens:
        layout = Layout.of(text)
        spellings, features, (chunk, spelling, start, end) = self._tokenise(layout.chunks)
        start, end = layout.original_spans(chunk, start, end)

        # From the tokens of the distinct chunks to the tokens of the text.
        sizes = np.bincount(chunk, minlength=len(layout.chunks))
        size = sizes[layout.chunk]
        token = ranges(starts_of(sizes)[layout.chunk], size)
        after_space = run_starts(chunk)[token]
        opens_passage = np.repeat(layout.opens_passage, size) & after_space
        spelling, base = spelling[token], np.repeat(layout.start, size)

        tag = self._tag_of_label[self._encoder.labels(features, spelling, opens_passage)]
        tag |= sentence_starts(spellings, spelling, after_space, opens_passage)
        tag = with_species_as_nouns(spellings, spelling, tag)
        return Tokens.from_tagged(spellings, spelling, tag, base + start[token], base + end[token])

    def _tokenise(self, chunks: list[str]) -> tuple[list[str], Array, tuple[Array, ...]]:
        """The distinct words, their features, and each token's chunk, word and span in its chunk."""
        if len(self._tokenizer.vocab) > _REMEMBERED_WORDS:
            self._tokenizer = self._lean_tokenizer()
        doc = self._tokenizer(" ".join(filter(None, chunks)))
        columns = doc.to_array([ORTH, LENGTH, *_FEATURES]).reshape(-1, 2 + len(_FEATURES))
        spelling, hashes = pd.factorize(columns[:, 0])
        features = np.empty((len(hashes), len(_FEATURES)), np.uint64)
        features[spelling] = columns[:, 2:]

        length = columns[:, 1].astype(np.int64)
        chunk_start = starts_of(np.fromiter(map(len, chunks), np.int64, len(chunks)))
        chunk = np.searchsorted(chunk_start, starts_of(length), side="right") - 1
        start = starts_of(length) - chunk_start[chunk]
        spellings = list(map(doc.vocab.strings.__getitem__, hashes.tolist()))
        return spellings, features, (chunk, spelling.astype(np.int32), start, start + length)

    def _lean_tokenizer(self) -> Tokenizer:
        """The pipeline's tokenizer on a vocabulary that computes only the features in use."""
        full, getters = self._nlp.tokenizer, self._nlp.vocab.lex_attr_getters
        return Tokenizer(
            Vocab(lex_attr_getters={feature: getters[feature] for feature in _FEATURES}),
            rules=full.rules,
            prefix_search=full.prefix_search,
            suffix_search=full.suffix_search,
            infix_finditer=full.infix_finditer,
            url_match=full.url_match,
            token_match=str.isalpha,  # no rule splits these, so the searches can be spared
            max_cache_size=_REMEMBERED_WORDS,
        )
