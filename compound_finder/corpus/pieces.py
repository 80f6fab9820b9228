"""Documents cut into pieces of bounded length, at places that do not depend on how they were read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from compound_finder.core.document import Document
from compound_finder.core.words import well_formed

PIECE_CHARACTERS = 2**18
# Best first: a blank line, a line break that cannot be a wrap, a sentence's end, a comma, any space.
_CUTS = [
    re.compile(rf".*{cut}", re.S)
    for cut in (r"\n[ \t\r]*\n", r"\n(?=[A-Z\d])", r"[.?!]\s+(?=[A-Z])", r"[.,;:]\s", r"\s")
]


def pieces_of(documents: Iterable[Document]) -> Iterator[Document]:
    rest: Document | None = None
    for document in documents:
        if rest and document.continues and document.tokens is None:
            pages = (*rest.pages, *((len(rest.text) + offset, page) for offset, page in document.pages))
            document = replace(rest, text=rest.text + well_formed(document.text), pages=pages)
        else:
            if rest:
                yield rest
            document = _well_formed(document)
        text, start = document.text, 0
        while len(text) - start > PIECE_CHARACTERS and document.tokens is None:
            end = _cut(text, start)
            yield _part(document, start, end)
            start = end
        rest = _part(document, start, len(text)) if start else document
    if rest:
        yield rest


def _part(document: Document, start: int, end: int) -> Document:
    text, pages = document.text[start:end], document.pages_between(start, end)
    return replace(document, text=text, pages=pages, continues=document.continues or start > 0)


def _well_formed(document: Document) -> Document:
    name, text = well_formed(document.id), well_formed(document.text)
    return document if name is document.id and text is document.text else replace(document, id=name, text=text)


def _cut(text: str, start: int) -> int:
    end = start + PIECE_CHARACTERS
    matches = (cut.match(text, start + PIECE_CHARACTERS // 2, end) for cut in _CUTS)
    return next((match.end() for match in matches if match), end)
