"""PowerPoint presentations."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.reading.office_package import GRAPHICS, Package, attribute, drawing_paragraphs
from compound_finder.reading.request import OpenFile

_REPEATED_PLACEHOLDERS = ("hdr", "ftr", "dt", "sldNum")
_TRUE = ("1", "true")


def read_powerpoint(file: OpenFile) -> Iterator[Document]:
    """Each slide and then its notes, in the order of the show. Masters, footers and comments are left out."""
    package = Package(file.stream)
    main, presentation = package.main_part("presentation", "PowerPoint presentation")
    parts = package.related(main, "slide")
    slides = [parts.pop(attribute(slide, "id"), "") for slide in presentation.iterfind("{*}sldIdLst/{*}sldId")]
    if not all(slides):
        raise UnreadableFileError(f"is damaged: slide {slides.index('') + 1} is missing")
    texts, pages, offset = [], [], 0
    for number, slide in enumerate(slides, 1):
        roots = [package.xml(slide), *package.related_xml(slide, *GRAPHICS), *package.related_xml(slide, "notesSlide")]
        if text := "\n\n".join(filter(None, chain.from_iterable(map(_paragraphs, roots)))):
            texts.append(text)
            pages.append((offset, f"slide {number}"))
            offset += len(text) + len("\n\n")
    yield Document(file.name, "\n\n".join(texts), file.name, pages=tuple(pages))


def _paragraphs(root: Any) -> Iterator[str]:
    for element in [
        *root.iter("{*}Fallback"),  # a second copy, for old versions
        *filter(_is_left_out, root.iter("{*}sp", "{*}grpSp", "{*}graphicFrame")),
        *(cell for cell in root.iter("{*}tc") if cell.get("hMerge") in _TRUE or cell.get("vMerge") in _TRUE),
    ]:
        element.clear()
    return drawing_paragraphs(root)


def _is_left_out(shape: Any) -> bool:
    is_hidden = any(each.get("hidden") in _TRUE for each in shape.iterfind("*/{*}cNvPr"))
    return is_hidden or any(each.get("type") in _REPEATED_PLACEHOLDERS for each in shape.iterfind("*/{*}nvPr/{*}ph"))
