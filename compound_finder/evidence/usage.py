"""How given compounds are used, gathered in one pass over the corpus."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from compound_finder.core.arrays import Array, pair_keys, previous, run_starts, split_keys
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.occurrences import Occurrences, is_lone_word
from compound_finder.evidence.examples import ExamplePicker
from compound_finder.evidence.forms import FormCounter, Forms, spelled


@dataclass(frozen=True)
class Usage:
    frequency: Array
    single_alone: Array  # uses as one word that is not inside a noun sequence
    documents: Array
    forms: Forms
    picker: ExamplePicker

    @classmethod
    def of(cls, corpus: Corpus, occurrences: Occurrences, count: int, examples: int = 1) -> Self:
        picker, forms = ExamplePicker(corpus, count, examples), FormCounter(corpus.vocabulary, count)
        frequency, single_alone = np.zeros((2, count), np.int64)
        spread = DocumentCounter(count)

        def look(view: ShardView) -> tuple[Array, list[Array], Array]:
            found = occurrences(view.word, view.tag)
            return (
                picker.places(view, found),
                spelled(view, found),
                found.phrase[is_lone_word(found, view.tag)],
            )

        for places, spellings, lone in corpus.map(look, "Gathering uses"):
            picker.add(places)
            forms.add(spellings)
            frequency += np.bincount(places["phrase"], minlength=count)
            single_alone += np.bincount(lone, minlength=count)
            spread.add(places["phrase"], places["document"])
        return cls(frequency, single_alone, spread.documents, forms.result(), picker)


class DocumentCounter:
    """Takes shards in order, so that a document that runs over several is counted once."""

    def __init__(self, count: int) -> None:
        self.documents = np.zeros(count, np.int64)
        self._latest = np.full(count, -1)

    def add(self, phrase: Array, document: Array) -> None:
        pairs = np.sort(pair_keys(phrase, document))
        phrase, document = split_keys(pairs)
        before = np.where(run_starts(phrase), self._latest[phrase], previous(document))
        self.documents += np.bincount(phrase[document != before], minlength=len(self.documents))
        np.maximum.at(self._latest, phrase, document)
