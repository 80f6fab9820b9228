"""Word documents."""

from collections.abc import Iterator
from typing import Any

from compound_finder.core.document import Document
from compound_finder.files.table_reading import zipped_record
from compound_finder.reading.request import OpenFile

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\n\n", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Text that was moved away, and the second copy of a text box that is kept for old versions of Word.
_UNSEEN = (f"{_W}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_CODE_STYLES = ("code", "preformatted", "verbatim")


def read_word(file: OpenFile) -> Iterator[Document]:
    """The body and its notes. Page headers and footers repeat, and are left out."""
    import docx
    from docx.oxml import parse_xml

    document = docx.Document(zipped_record(file.stream))
    parts = document.part.package.iter_parts()
    notes = [parse_xml(part.blob) for part in parts if part.partname.endswith(("footnotes.xml", "endnotes.xml"))]
    # The library's own `paragraphs` leaves out tables, text boxes and tracked insertions.
    paragraphs = [_text(each) for root in [document.element, *notes] for each in root.iter(f"{_W}p")]
    yield Document(file.name, "\n\n".join(filter(None, paragraphs)), file.name)


def _text(paragraph: Any) -> str:
    style = paragraph.find(f"{_W}pPr/{_W}pStyle")
    if style is not None and any(word in style.get(f"{_W}val", "").lower() for word in _CODE_STYLES):
        return ""
    return "".join(
        _CHARACTERS.get(node.tag) or node.text or ""
        for node in paragraph.iter(f"{_W}t", *_CHARACTERS)
        if next(node.iterancestors(f"{_W}p")) is paragraph and next(node.iterancestors(*_UNSEEN), None) is None
    ).strip()
