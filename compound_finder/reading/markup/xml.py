"""XML of any vocabulary."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from lxml import etree

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_record
from compound_finder.reading.markup.flow import Role, name_of, role_of_superscript, text_of
from compound_finder.reading.markup.html import html_text, page_text
from compound_finder.reading.markup.vocabularies import DITA, GENERIC, TEI, Vocabulary, vocabulary_of
from compound_finder.reading.request import OpenFile
from compound_finder.reading.translations import read_tmx, read_xliff
from compound_finder.reading.xml_parsing import parse_xml

# Formats with a reader of their own, by the name of the root element in lower case.
READERS_BY_ROOT: dict[str, Callable[[OpenFile], Iterator[Document]]] = {"tmx": read_tmx, "xliff": read_xliff}

_OFFICE_NAMESPACES = re.compile(r"\{[^}]*(?:schemas[.-]microsoft[.-]com|openxmlformats\.org|:opendocument:)")
_ESCAPED_HTML = re.compile(r"</(?:p|a|b|i|em|strong|div|span|li|h\d)>|<br ?/?>")
_BY_EXTENSION = {".dita": DITA, ".ditamap": DITA, ".tei": TEI}


def read_xml(file: OpenFile) -> Iterator[Document]:
    data = whole_record(file.stream)
    if not data.removeprefix(b"\xef\xbb\xbf").strip():
        return
    root = parse_xml(data, file.options.encoding)
    if reader := READERS_BY_ROOT.get(name_of(root)):
        yield from reader(replace(file, stream=io.BytesIO(data)))
    elif _OFFICE_NAMESPACES.match(root.tag):
        raise UnreadableFileError("an office program's XML cannot be read: save it as .docx or .xlsx")
    else:
        named = (each for extension, each in _BY_EXTENSION.items() if file.name.lower().endswith(extension))
        yield Document(file.name, _xml_text(root, next(named, None) or vocabulary_of(root)), file.name)


def _xml_text(root: Any, vocabulary: Vocabulary) -> str:
    if name_of(root) == "html":
        return page_text(root)
    if vocabulary is GENERIC:
        _unescape_html(root)

    @cache
    def holds_text(element: Any) -> bool:
        return any((text or "").strip() for text in [element.text, *(child.tail for child in element)])

    def role_of(element: Any) -> Role:
        name, parent = name_of(element), element.getparent()
        if parent is None:
            return Role.BLOCK
        if name in ("sup", "superscript"):
            return role_of_superscript(element)
        if role := vocabulary.role_in_context(element, name) or vocabulary.roles.get(name):
            return role
        # XML does not say which elements are inline, but those that stand amid text are.
        if holds_text(parent) or vocabulary.roles.get(name_of(parent)) in (Role.INLINE, Role.WORD):
            return Role.INLINE if len(element) or element.text else Role.MARK
        return Role.BLOCK

    return text_of(root, role_of)


def _unescape_html(root: Any) -> None:
    """Feeds and exports carry pages as the text of an element."""
    for element in list(root.iter()):
        if not len(element) and _ESCAPED_HTML.search(element.text or ""):
            paragraphs, element.text = html_text(element.text).split("\n\n"), None
            for paragraph in paragraphs:
                etree.SubElement(element, "p").text = paragraph
