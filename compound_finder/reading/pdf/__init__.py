"""PDF, as paragraphs without running headers, tables of contents and code listings.

`read_pages` looks at each page alone, so ranges of pages can be read apart. `join_pages` needs them all.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_record
from compound_finder.reading.pdf.flow import flowed
from compound_finder.reading.pdf.lines import Page, page_of
from compound_finder.reading.pdf.listings import without_code
from compound_finder.reading.pdf.navigation import without_contents, without_margins
from compound_finder.reading.request import OpenFile


def read_pdf(file: OpenFile) -> Iterator[Document]:
    yield join_pages(file.name, read_pages(whole_record(file.stream)))


def read_pages(data: bytes, which: slice = slice(None)) -> list[Page]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(data)) as pdf:
        return [page_of(pdf[index], index + 1) for index in range(len(pdf))[which]]


def join_pages(name: str, pages: Sequence[Page]) -> Document:
    if not any(page.lines for page in pages):
        raise UnreadableFileError("has no text, only pictures of it: it needs OCR first")
    bodies = [without_contents(lines) for lines in without_margins([page.lines for page in pages])]
    text, starts = flowed(without_code(bodies, [page.advances for page in pages]))
    return Document(name, text, name, pages=starts)
