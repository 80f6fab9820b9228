"""Documents that a Python caller hands over."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, repeat
from typing import TYPE_CHECKING, Any

import pandas as pd

from compound_finder.core.document import Document
from compound_finder.core.errors import ArgumentError, require
from compound_finder.tagging.docs import tokens_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

_SPENT = object()


class InMemory:
    """An input of an index that has no file."""

    name = "texts"
    size = 0

    def __init__(self, documents: Iterator[Document], *, has_own_ids: bool = False, is_tagged: bool = False) -> None:
        self.documents, self.has_own_ids, self.is_tagged = documents, has_own_ids, is_tagged
        self.problems: dict[str, str] = {}

    def position(self, characters: int) -> float:
        return 0

    def number_from(self, first: int) -> None:
        """Let default ids begin here and not at 0."""

        def renumbered(document: Document) -> Document:
            number, colon, line = document.id.partition(":")
            return replace(document, id=f"{int(number) + first}{colon}{line}")

        if not self.has_own_ids:
            self.documents = map(renumbered, self.documents)

    def __iter__(self) -> Iterator[Document]:
        return self.documents


def check_many(texts: object) -> None:
    """Refuse what can be iterated over, but gives characters, keys or names of columns in place of texts."""
    require(
        {
            "expected an iterable of texts, not one string: pass [text]": not isinstance(texts, str | bytes),
            "expected an iterable of texts, not a frame: pass its column": not isinstance(texts, pd.DataFrame),
            "expected an iterable of texts, not a dictionary: pass its values()": not isinstance(texts, Mapping),
            f"expected an iterable of texts, not {type(texts).__name__}": isinstance(texts, Iterable),
        },
        ArgumentError,
    )


def checked_texts(texts: Iterable[str]) -> Iterator[str]:
    check_many(texts)
    return (_checked_text(number, text) for number, text in enumerate(texts))


def _checked_text(number: int, text: object) -> str:
    if not isinstance(text, str):
        hint = ": CompoundFinder takes lists of tokens" * isinstance(text, list | tuple)
        raise ArgumentError(f"text {number} is {type(text).__name__}, not str{hint}")
    return text


def documents_of_texts(
    texts: Iterable[str], ids: Iterable[object] | None, metadata: Iterable[Mapping[str, Any]] | None
) -> Iterator[Document]:
    strings = checked_texts(texts)
    require({"`ids` must have an id for each text, and is one string": not isinstance(ids, str)}, ArgumentError)
    if isinstance(metadata, pd.DataFrame):
        metadata = metadata.astype(object).where(metadata.notna(), None).to_dict("records")
    names, records = iter(count() if ids is None else ids), iter(repeat({}) if metadata is None else metadata)

    def documents() -> Iterator[Document]:
        for number, text in enumerate(strings):
            name, record = next(names, _SPENT), next(records, _SPENT)
            if name is _SPENT or record is _SPENT:
                raise ArgumentError(f"`{'ids' if name is _SPENT else 'metadata'}` has fewer items than there are texts")
            if not isinstance(record, Mapping):
                raise ArgumentError(f"`metadata` of text {number} is {type(record).__name__}, not a dictionary")
            yield Document(str(name), text, InMemory.name, {str(key): value for key, value in record.items()})
        for label, given, rest in ("ids", ids, names), ("metadata", metadata, records):
            if given is not None and next(rest, _SPENT) is not _SPENT:
                raise ArgumentError(f"`{label}` has more items than there are texts")

    return documents()


def documents_of_docs(docs: Iterable["Doc"]) -> Iterator[Document]:
    require({"expected an iterable of Docs, not one Doc: pass [doc]": not hasattr(docs, "vocab")}, ArgumentError)
    return (_of_doc(number, doc) for number, doc in enumerate(docs))


def _of_doc(number: int, doc: "Doc") -> Document:
    if not hasattr(doc, "has_annotation"):
        raise ArgumentError(
            f"document {number} is {type(doc).__name__}, not a spaCy Doc: Corpus.from_texts takes strings"
        )
    return Document(str(number), doc.text, InMemory.name, tokens=tokens_of(doc))
