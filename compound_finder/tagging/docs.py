"""spaCy `Doc`s as tokens."""

from typing import TYPE_CHECKING

import numpy as np

from compound_finder.core.arrays import number_strings, previous
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.tags import MODIFIER, PLURAL, SENTENCE_START, encode_tag, is_modifying_relation
from compound_finder.core.tokens import Tokens
from compound_finder.core.words import normalise, spelling_of
from compound_finder.english.modifiers import assume_modifiers
from compound_finder.tagging.layout import Layout
from compound_finder.tagging.sentences import sentence_starts
from compound_finder.tagging.species import with_species_as_nouns

if TYPE_CHECKING:
    from spacy.tokens import Doc


def tokens_of(doc: "Doc", *, marks_modifiers: bool = False) -> Tokens:
    """A tagged Doc's tokens. Modifiers come from its parse, its `Modifier` feature, or adjacency."""
    if len(doc) and not (doc.has_annotation("POS") or doc.has_annotation("TAG")):
        raise CompoundFinderError("the spaCy pipeline gives no part-of-speech tags: use one with a tagger")
    words = [token for token in doc if normalise(token.text) and not token.is_space]
    spelling, spellings = number_strings([spelling_of(token.text) for token in words])
    start = np.array([token.idx for token in words], np.int64)
    end = start + np.array([len(token) for token in words], np.int64)
    tag = np.array([encode_tag(t.pos_, t.tag_, str(t.morph)) for t in words], np.uint8)

    if doc.has_annotation("DEP"):
        tag[np.array([is_modifying_relation(t.dep_) and t.head.i > t.i for t in words], bool)] |= MODIFIER
    elif not (marks_modifiers or (tag & MODIFIER).any()):
        tag |= assume_modifiers(spellings, spelling, tag)
    layout = Layout.of(doc.text)
    passage = np.searchsorted(layout.start[layout.opens_passage], start, side="right")
    tag |= sentence_starts(spellings, spelling, start > previous(end), passage != previous(passage, -1))
    tag[np.array([bool(token.is_sent_start) for token in words], bool)] |= SENTENCE_START
    tag = with_species_as_nouns(spellings, spelling, tag)

    plurals = (words[i] for i in np.flatnonzero(tag & PLURAL).tolist())
    lemmas = {spelling_of(token.text): spelling_of(token.lemma_) for token in plurals if token.lemma_}
    return Tokens.from_tagged(spellings, spelling, tag, start, end, lemmas)
