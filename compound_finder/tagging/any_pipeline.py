"""Any English spaCy pipeline, run through `nlp.pipe` on normalised passages."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import spacy

from compound_finder.core.arrays import starts_of
from compound_finder.core.errors import CompoundFinderError, cause_of
from compound_finder.core.tokens import Tokens
from compound_finder.tagging.docs import tokens_of
from compound_finder.tagging.layout import Layout


class PipelineTagger:
    def __init__(self, model: str) -> None:
        try:
            self._nlp = spacy.load(model, exclude=["ner"])
        except (OSError, ValueError) as error:
            raise CompoundFinderError(f"cannot load the spaCy pipeline {model}: {cause_of(error)}") from error
        if self._nlp.lang != "en":
            raise CompoundFinderError(f"{model} is a pipeline for '{self._nlp.lang}', not for English")
        self._nlp.max_length = 2**31  # texts come in pieces of bounded length
        labels = (label for labels in self._nlp.pipe_labels.values() for label in labels)
        self._marks_modifiers = any("Modifier=Yes" in label for label in labels)

    def tag(self, text: str) -> Tokens:
        layout = Layout.of(text)
        chunks = [layout.chunks[index] for index in layout.chunk.tolist()]
        if not chunks:
            return tokens_of(self._nlp.make_doc(""))
        edges = [*np.flatnonzero(layout.opens_passage).tolist(), len(chunks)]
        docs = self._nlp.pipe((" ".join(chunks[a:b]) for a, b in pairwise(edges)), batch_size=64)
        passages = [tokens_of(doc, marks_modifiers=self._marks_modifiers) for doc in docs]

        plain_start = starts_of(np.array([len(chunk) + 1 for chunk in chunks]))
        tokens = Tokens.concatenate(passages, plain_start[edges[:-1]].tolist())
        place = np.searchsorted(plain_start, tokens.start, side="right") - 1
        base = plain_start[place]
        start, end = layout.original_spans(layout.chunk[place], tokens.start - base, tokens.end - base)
        return replace(tokens, start=layout.start[place] + start, end=layout.start[place] + end)
