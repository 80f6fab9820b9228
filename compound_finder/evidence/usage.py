"""How given compounds are used, gathered in one pass over the corpus."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from compound_finder.core.arrays import Array, KeyCounter, pair_keys, previous, run_starts, split_keys
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.entries import Entries
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.evidence.abbreviations import AbbreviationFinder, Definitions
from compound_finder.evidence.examples import ExamplePicker
from compound_finder.evidence.forms import FormCounter, Forms, spelled
from compound_finder.evidence.signs import SignReader, surroundings


@dataclass(frozen=True)
class Usage:
    """A use is any place where the words stand in a row, however the tagger wavered on it."""

    frequency: Array
    documents: Array
    contexts: Array  # distinct sentences
    surroundings: Array  # distinct runs of the nearest words
    signs: dict[str, Array]  # the uses that show each
    forms: Forms
    picker: ExamplePicker
    uses_of_extra: Array
    abbreviations: Array  # the short form that the corpus defines for each, or None

    @classmethod
    def of(cls, corpus: Corpus, ngrams: Ngrams, entries: Entries, extra: Phrases, examples: int) -> Self:
        """The `extra` phrases, which are none of the entries, are only counted."""
        vocabulary, count = corpus.vocabulary, len(entries)
        index = PhraseIndex(entries.phrases.joined(extra), vocabulary, entries.solid)
        picker, forms = ExamplePicker(corpus, count, examples), FormCounter(vocabulary, count)
        read_signs = SignReader(vocabulary, ngrams.pattern)
        abbreviations = AbbreviationFinder(vocabulary, count)
        heads = ngrams.heads  # so that the task travels without the table of n-grams

        def look(view: ShardView) -> _Seen:
            every = index.find_in(view, heads)
            found = every.where(every.phrase < count)
            return _Seen(
                every.phrase,
                picker.places(view, found),
                spelled(view, found),
                (found.phrase, view.document_at(found.first)),
                pair_keys(found.phrase, view.sentence_hash[view.sentence[found.first]]),
                pair_keys(found.phrase, surroundings(view, found)),
                {name: found.phrase[shown] for name, shown in read_signs(view, found).items()},
                abbreviations.definitions(view, found),
            )

        uses = np.zeros(count + len(extra), np.int64)
        signs: dict[str, Array] = defaultdict(lambda: np.zeros(count, np.int64))
        spread, sentences, nearby = DocumentCounter(count), KeyCounter(), KeyCounter()
        for seen in corpus.map(look, "Gathering uses"):
            np.add.at(uses, seen.phrase, 1)
            picker.add(seen.places)
            forms.add(seen.spellings)
            spread.add(*seen.documents)
            sentences.add(seen.sentences)
            nearby.add(seen.surroundings)
            abbreviations.add(seen.definitions)
            for name, phrase in seen.signs.items():
                np.add.at(signs[name], phrase, 1)
        contexts, runs = (np.bincount(split_keys(each.result()[0])[0], minlength=count) for each in (sentences, nearby))
        return cls(
            uses[:count],
            spread.documents,
            contexts,
            runs,
            signs,
            forms.result(),
            picker,
            uses[count:],
            abbreviations.result(),
        )


class _Seen(NamedTuple):
    """What one shard shows."""

    phrase: Array
    places: Array
    spellings: list[Array]
    documents: tuple[Array, Array]
    sentences: Array
    surroundings: Array
    signs: dict[str, Array]
    definitions: Definitions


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
