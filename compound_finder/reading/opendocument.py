"""OpenDocument texts and presentations."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import check_record_size, whole_record
from compound_finder.files.table_reading import zipped_record
from compound_finder.reading.messages import GAP
from compound_finder.reading.request import OpenFile
from compound_finder.reading.xml_parsing import local_name, parse_xml

_OFFICE, _TEXT, _STYLE, _DRAW, _PRESENTATION = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "style", "drawing", "presentation")
)
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_CHARACTERS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\n\n", f"{_TEXT}line-break": "\n"}
_SILENT = frozenset(
    # comments, deletions and what is not shown
    "annotation tracked-changes hidden-paragraph covered-table-cell forms script binary-data "
    # marks, and indexes that repeat the text
    "note-citation note-ref bibliography-mark number ruby-text table-of-content alphabetical-index "
    "illustration-index table-index object-index user-index object".split()
)
_ON_EVERY_SLIDE = ("header", "footer", "date-time", "page-number")
_CODE_STYLES = ("Preformatted_20_Text", "Source_20_Text", "Teletype")
_SPACES = re.compile(r"[ \t\r\n]+")


def read_opendocument(file: OpenFile) -> Iterator[Document]:
    with zipfile.ZipFile(zipped_record(file.stream)) as package:
        names = package.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in _part(package, "META-INF/manifest.xml"):
            raise UnreadableFileError("locked with a password: save it without one")
        if "content.xml" not in names:
            raise UnreadableFileError("not an OpenDocument file: it has no content.xml")
        roots = [parse_xml(_part(package, name)) for name in ("styles.xml", "content.xml") if name in names]
    yield Document(file.name, _text(roots), file.name)


def read_flat_opendocument(file: OpenFile) -> Iterator[Document]:
    yield Document(file.name, _text([parse_xml(whole_record(file.stream), file.options.encoding)]), file.name)


def _part(package: zipfile.ZipFile, name: str) -> bytes:
    check_record_size(package.getinfo(name).file_size, name)
    return package.read(name)


def _text(roots: list[Any]) -> str:
    """Page headers and footers lie outside the body, and are left out."""
    body = roots[-1].find(f"{_OFFICE}body")
    if body is None:
        raise UnreadableFileError("not an OpenDocument file: it has no body")
    return "\n\n".join(filter(None, _BodyReader(roots).paragraphs(body)))


class _BodyReader:
    def __init__(self, roots: list[Any]) -> None:
        styles = (style for root in roots for style in root.iter(f"{_STYLE}style"))
        self._styles = {(style.get(f"{_STYLE}family"), style.get(f"{_STYLE}name")): style for style in styles}
        self._looks: dict[tuple[str, str | None], str] = {}

    def paragraphs(self, element: Any) -> Iterator[str]:
        if _is_silent(element):
            return
        inner = element
        if element.tag in _PARAGRAPHS:
            inner = []  # notes and text boxes follow the paragraph that they interrupt
            look = self._look("paragraph", element.get(f"{_TEXT}style-name"))
            if look not in ("hidden", "code") and not _is_hidden_by_field(element):
                yield re.sub(" +", " ", self._content(element, inner)).strip()
        for child in inner:
            yield from self.paragraphs(child)

    def _content(self, element: Any, asides: list[Any]) -> str:
        parts = [_SPACES.sub(" ", element.text or "")]
        for child in element:
            parts += [self._inline(child, asides), _SPACES.sub(" ", child.tail or "")]
        return "".join(parts)

    def _inline(self, element: Any, asides: list[Any]) -> str:
        if element.tag in _CHARACTERS:
            return _CHARACTERS[element.tag]
        if element.tag == f"{_TEXT}note" or element.tag.startswith(_DRAW):
            asides.append(element)
            return GAP if element.get(f"{_TEXT}anchor-type") == "as-char" else ""
        look = self._look("text", element.get(f"{_TEXT}style-name"))
        if _is_silent(element) or look == "hidden":
            return ""
        text = self._content(element, asides)
        if look == "raised" and not any(map(str.isalpha, text)):  # a mark, unlike the end of "22nd"
            return " " * (" " in text)
        return GAP if look == "code" else text

    def _look(self, family: str, name: str | None) -> str:
        """'hidden', 'code', 'raised' or nothing, by the style and those that it is based on."""
        if (family, name) not in self._looks:
            self._looks[family, name] = ""  # ends a circle of styles
            style = self._styles.get((family, name))
            look = "code" if name in _CODE_STYLES else ""
            if style is not None and not look:
                look = _own_look(style, self._look(family, style.get(f"{_STYLE}parent-style-name")))
            self._looks[family, name] = look
        return self._looks[family, name]


def _own_look(style: Any, inherited: str) -> str:
    properties = style.find(f"{_STYLE}text-properties")
    if properties is None:
        return inherited
    display, position = properties.get(f"{_TEXT}display"), properties.get(f"{_STYLE}text-position")
    if display == "none":
        return "hidden"
    if position and re.match(r"super|[1-9]", position):
        return "raised"
    is_undone = (inherited == "hidden" and display) or (inherited == "raised" and position)
    return "" if is_undone else inherited


def _is_silent(element: Any) -> bool:
    if local_name(element) == "hidden-text":  # shown while its condition does not hold
        return element.get(f"{_TEXT}is-hidden") != "false"
    return (
        local_name(element) in _SILENT
        or (element.tag == f"{_TEXT}section" and element.get(f"{_TEXT}display") == "none")
        or element.get(f"{_PRESENTATION}class") in _ON_EVERY_SLIDE
    )


def _is_hidden_by_field(paragraph: Any) -> bool:
    return any(each.get(f"{_TEXT}is-hidden") == "true" for each in paragraph.iterfind(f"{_TEXT}hidden-paragraph"))
