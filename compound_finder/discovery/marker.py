"""Marking the compounds of a list in text that is no part of a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import tee

from compound_finder.core.document import Document
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.words import tidy
from compound_finder.corpus.pieces import pieces_of
from compound_finder.corpus.shard import SEPARATOR, joined_text
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.marking import MarkedText, longest_matches, whole_documents, with_spans
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Joining
from compound_finder.english.identity import Identities, Key, keys_of_words
from compound_finder.tagging.tagger import tag_text
from compound_finder.tagging.typed import cut

BATCH_CHARACTERS = 2**21


class Marker:
    """Tags many texts at once, which is far faster. No text's marks depend on the others."""

    def __init__(self, compounds: Iterable[str]) -> None:
        names = list(map(tidy, compounds))
        identities = Identities(names)
        first_spelling: dict[int | None, str] = {}
        # By first word, so that marking a short text costs little however long the list is.
        self._by_first_word: dict[str, list[tuple[int, Key, str]]] = defaultdict(list)
        for row, name in enumerate(names):
            shown = first_spelling.setdefault(identities.number_of(name), name)
            for key in keys_of_words(cut(name).words):
                if len(key) <= MAX_SEQUENCE_WORDS:
                    self._by_first_word[key[0]].append((row, key, shown))

    def mark(self, texts: Iterable[str], joining: Joining, model: str | None) -> Iterator[MarkedText]:
        texts, originals = tee(texts)
        pieces = pieces_of(Document(str(number), text) for number, text in enumerate(texts))
        marked = (each for batch in _batches(pieces) for each in self._mark_batch(batch, joining, model))
        for each, original in zip(whole_documents(marked), originals, strict=True):
            each.text = original  # the tagger's copy has no lone surrogates
            yield each

    def _mark_batch(self, pieces: list[Document], joining: Joining, model: str | None) -> list[MarkedText]:
        tokens = tag_text(joined_text(pieces), model)
        vocabulary = Vocabulary.without_counts(tokens.spellings)
        phrases, names = self._phrases_in(vocabulary)
        found = longest_matches(Occurrences(phrases, vocabulary)(vocabulary.word_of[tokens.spelling], tokens.tag))

        return with_spans(pieces, tokens.start[found.first], tokens.end[found.last], found.phrase, names, joining)

    def _phrases_in(self, vocabulary: Vocabulary) -> tuple[Phrases, list[str]]:
        """Those of the list whose first word the text has, in the list's order."""
        id_of = {word: number for number, word in enumerate(vocabulary.words)}
        listed = [each for word in id_of.keys() & self._by_first_word.keys() for each in self._by_first_word[word]]
        listed = sorted(each for each in listed if all(word in id_of for word in each[1]))
        return Phrases.of([[id_of[word] for word in key] for _, key, _ in listed]), [name for *_, name in listed]


def _batches(pieces: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece.text) + len(SEPARATOR)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
