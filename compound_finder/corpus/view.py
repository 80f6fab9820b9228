"""A shard's columns in the corpus's own ids, each read when first used."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from compound_finder.core.archive import Archive
from compound_finder.core.arrays import Array
from compound_finder.core.document import Document
from compound_finder.core.tags import SENTENCE_START
from compound_finder.corpus.excerpt import Excerpt, blocks_between
from compound_finder.corpus.shard import load_blocks, load_pages, load_pieces, load_spans
from compound_finder.corpus.vocabulary import Vocabulary


class ShardView:
    def __init__(
        self,
        number: int,
        archive: Archive,
        renumbering: Array,
        vocabulary: Vocabulary,
        first_document: int,
        name_pieces: Callable[[list[list]], list[str]],
    ) -> None:
        self.number = number
        self.vocabulary, self._name_pieces = vocabulary, name_pieces
        self._archive, self._renumbering, self._first_document = archive, renumbering, first_document

    @cached_property
    def own_words(self) -> Array:
        """The words that the shard has, some of them more than once."""
        return self.vocabulary.word_of[self._renumbering]

    @cached_property
    def word(self) -> Array:
        return self.own_words.take(self._own_spelling)

    def word_at(self, tokens: Array) -> Array:
        return self.own_words.take(self._own_spelling.take(tokens))

    def tokens_of(self, is_wanted: Array) -> Array:
        """Where the words are for which this mask over the vocabulary is true."""
        wanted = is_wanted.take(self.own_words)
        return np.flatnonzero(wanted.take(self._own_spelling) if wanted.any() else [])

    def spelling_at(self, tokens: Array) -> Array:
        return self._renumbering[self._own_spelling[tokens]]

    @cached_property
    def tag(self) -> Array:
        return self._archive.array("tag")

    @cached_property
    def sentence_edges(self) -> Array:
        """The first token of each sentence, then the number of tokens."""
        return np.append(np.flatnonzero(self.tag & SENTENCE_START), len(self.tag))

    @cached_property
    def sentence(self) -> Array:
        return np.repeat(np.arange(len(self.sentence_edges) - 1, dtype=np.int32), np.diff(self.sentence_edges))

    @cached_property
    def word_hash(self) -> Array:
        """For each token. Numbers and punctuation all have 0, so that text is alike however its numbers change."""
        words = self.own_words
        mixed = (words * self.vocabulary.is_lexical[words]).astype(np.uint32) * np.uint32(2654435761)
        return (mixed ^ mixed >> 15).take(self._own_spelling)

    @cached_property
    def sentence_hash(self) -> Array:
        return np.add.reduceat(self.word_hash, self.sentence_edges[:-1], dtype=np.uint32)

    def sentences_around(self, tokens: Array) -> tuple[Array, Array]:
        """The first token of each token's sentence, and the one after its last."""
        after = np.searchsorted(self.sentence_edges, tokens, side="right")
        return self.sentence_edges[after - 1], self.sentence_edges[after]

    def piece_at(self, tokens: Array) -> Array:
        return np.searchsorted(self._piece_token, tokens, side="right") - 1

    @cached_property
    def piece(self) -> Array:
        sizes = np.diff(self._piece_token)
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    def document_at(self, tokens: Array) -> Array:
        """The number, in the whole corpus, of each token's document."""
        return (self._first_document - 1 + np.cumsum(~self._archive.array("continues")))[self.piece_at(tokens)]

    def pages_at(self, tokens: Array) -> list[str | None]:
        """Where each token starts, as "page 12" or "slide 3"; None in a document without pages."""
        offsets, pages = self._page_changes
        if not pages or not len(tokens):
            return [None] * len(tokens)
        starts = self.excerpt(tokens, tokens).start_of(tokens)
        return [pages[n] for n in np.searchsorted(offsets, starts, side="right") - 1]

    @cached_property
    def _page_changes(self) -> tuple[Array, list[str | None]]:
        """Offsets in `text`, and the page that holds from each on."""
        changes: list[tuple[int, str | None]] = []
        for piece, pages in load_pages(self._archive).items():
            start, after = self.piece_start[piece : piece + 2].tolist()
            changes += [*((start + offset, page) for offset, page in pages), (after, None)]
        if changes:
            changes.insert(0, (0, None))
        return np.array([offset for offset, _ in changes], np.int64), [page for _, page in changes]

    def excerpt(self, first: Array, last: Array, reach: int = 0) -> Excerpt:
        """Tokens `first` to `last` of each place, and at least `reach` characters on either side."""
        wanted = blocks_between(self._blocks, first - reach, last + reach)  # a token has a character or more
        if 0 < len(wanted) <= len(self._blocks) // 2:
            return Excerpt.of_blocks(self._archive, self._blocks, wanted)
        return Excerpt.whole(self.spans, lambda: self.text)

    @cached_property
    def _blocks(self) -> Array:
        return load_blocks(self._archive)

    @cached_property
    def spans(self) -> tuple[Array, Array]:
        """Each token's start and end in `text`."""
        return load_spans(self._archive)

    @cached_property
    def text(self) -> str:
        return self._archive.text("text")

    @cached_property
    def pieces(self) -> list[Document]:
        return load_pieces(self._archive)

    @cached_property
    def piece_descriptions(self) -> list[list]:
        """Id, source and metadata, without the cost of the text."""
        return self._archive.json("pieces")

    @cached_property
    def piece_names(self) -> list[str]:
        """Each piece's document, as it is cited to other people."""
        return self._name_pieces(self.piece_descriptions)

    @cached_property
    def piece_start(self) -> Array:
        return self._archive.array("piece_start")

    @cached_property
    def _piece_token(self) -> Array:
        return self._archive.array("piece_token")

    @cached_property
    def _own_spelling(self) -> Array:
        return self._archive.array("spelling")
