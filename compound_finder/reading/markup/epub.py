"""EPUB books."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urldefrag

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_record
from compound_finder.files.table_reading import zipped_record
from compound_finder.reading.markup.html import xhtml_text
from compound_finder.reading.request import OpenFile
from compound_finder.reading.xml_parsing import parse_xml

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(file: OpenFile) -> Iterator[Document]:
    with zipfile.ZipFile(zipped_record(file.stream)) as book:
        chapters = _chapters(book)
        if _encrypted(book).intersection(chapters):  # fonts may be, in a book that is free to read
            raise UnreadableFileError("the book is locked with DRM: use a copy without it")
        texts = [xhtml_text(_member(book, chapter), file.options.encoding) for chapter in chapters]
    if not any(texts):
        raise UnreadableFileError("the book has no text: if its pages are pictures, it needs OCR first")
    yield Document(file.name, "\n\n".join(filter(None, texts)), file.name)


def _chapters(book: zipfile.ZipFile) -> list[str]:
    """Each once, in the order of the spine, without the table of contents."""
    rootfile = parse_xml(_member(book, "META-INF/container.xml")).find(".//{*}rootfile[@full-path]")
    if rootfile is None:
        raise UnreadableFileError("broken EPUB: its container names no package")
    package_path = unquote(rootfile.get("full-path"))
    package = parse_xml(_member(book, package_path))

    def path_of(element: Any) -> str:
        address = unquote(urldefrag(element.get("href", "")).url)
        return posixpath.normpath(posixpath.join(posixpath.dirname(package_path), address)).lstrip("/")

    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    chapters = []
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(reference.get("idref"))
        if item is None:
            raise UnreadableFileError(f"broken EPUB: its manifest lacks {reference.get('idref')!r}")
        if not item.get("media-type", "").startswith("image/") and "nav" not in item.get("properties", "").split():
            chapters.append(path_of(item))
    # EPUB 2 names the contents in its guide. With a fragment, they are only part of a file.
    guide = package.iterfind("{*}guide/{*}reference[@type='toc']")
    contents = {path_of(reference) for reference in guide if "#" not in reference.get("href", "")}
    return [chapter for chapter in dict.fromkeys(chapters) if chapter not in contents]


def _encrypted(book: zipfile.ZipFile) -> set[str]:
    if _ENCRYPTION not in book.namelist():
        return set()
    return {unquote(each.get("URI", "")) for each in parse_xml(_member(book, _ENCRYPTION)).iter("{*}CipherReference")}


def _member(book: zipfile.ZipFile, path: str) -> bytes:
    try:
        with book.open(path) as member:
            return whole_record(member)
    except KeyError:
        raise UnreadableFileError(f"broken EPUB: it lacks {path!r}") from None
