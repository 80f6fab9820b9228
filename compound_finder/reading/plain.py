"""Plain text."""

from collections.abc import Iterator

from compound_finder.core.document import Document
from compound_finder.files.decoding import text_blocks
from compound_finder.reading.request import OpenFile


def read_text(file: OpenFile) -> Iterator[Document]:
    for number, block in enumerate(text_blocks(file.stream, file.options.encoding)):
        yield Document(file.name, block, file.name, continues=number > 0)
