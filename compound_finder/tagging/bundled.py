"""The tuned path: the bundled pipeline, with each distinct chunk tokenised once in a run."""

from typing import Any

import numpy as np
import spacy

from compound_finder.core.arrays import ranges, run_starts, starts_of
from compound_finder.core.tags import encode_tag
from compound_finder.core.tokens import Tokens
from compound_finder.tagging.encoder import Encoder
from compound_finder.tagging.layout import Layout
from compound_finder.tagging.lexicon import Lexicon
from compound_finder.tagging.models import BUNDLED_PIPELINE
from compound_finder.tagging.sentences import sentence_starts
from compound_finder.tagging.species import with_species_as_nouns

_REMEMBERED_CHUNKS = 600_000


class BundledTagger:
    def __init__(self) -> None:
        self._nlp: Any = spacy.load(BUNDLED_PIPELINE)
        morphologizer: Any = self._nlp.components[0][1]
        self._encoder = Encoder(morphologizer.model)
        tags = [encode_tag(label.rpartition("POS=")[2], features=label) for label in morphologizer.labels]
        self._tag_of_label = np.array(tags, np.uint8)
        self._lexicon = Lexicon(self._nlp, self._encoder.vectors)

    def tag(self, text: str) -> Tokens:
        layout = Layout.of(text)
        if len(self._lexicon) > _REMEMBERED_CHUNKS:
            self._lexicon = Lexicon(self._nlp, self._encoder.vectors)
        spellings, vectors, chunk, spelling, start, end = self._lexicon.tokens_of(layout.chunks)
        start, end = layout.original_spans(chunk, start, end)

        # From the tokens of the distinct chunks to the tokens of the text.
        sizes = np.bincount(chunk, minlength=len(layout.chunks))
        size = sizes[layout.chunk]
        token = ranges(starts_of(sizes)[layout.chunk], size)
        after_space = run_starts(chunk)[token]
        opens_passage = np.repeat(layout.opens_passage, size) & after_space
        spelling, base = spelling[token], np.repeat(layout.start, size)

        tag = self._tag_of_label[self._encoder.labels(vectors, spelling, opens_passage)]
        tag |= sentence_starts(spellings, spelling, after_space, opens_passage)
        tag = with_species_as_nouns(spellings, spelling, tag)
        return Tokens.from_tagged(spellings, spelling, tag, base + start[token], base + end[token])
