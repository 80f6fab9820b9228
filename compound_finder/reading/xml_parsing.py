"""Bytes to a tree of XML, with the file's own entities and nothing from outside it."""

import copy
import html.entities
import io
from functools import cache
from typing import Any

from lxml import etree

from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_text
from compound_finder.reading.typeset import GAP

_HOLDER = "compound-finder-entity"


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """The root element. The parser finds the encoding, unless one is given."""
    if encoding:
        data = whole_text(io.BytesIO(data), encoding).encode()
    try:
        root = etree.fromstring(data.lstrip(), _parser(encoding="utf-8" if encoding else None))
    except etree.XMLSyntaxError as error:
        advice = ": declare its encoding or give `encoding`" * ("encod" in error.msg.lower())
        raise UnreadableFileError(f"broken XML: {' '.join(error.msg.split())}{advice}") from None
    _expand_entities(root)
    return root


def _parser(**options: Any) -> Any:
    return etree.XMLParser(
        resolve_entities=False, no_network=True, huge_tree=True, remove_pis=True, remove_comments=True, **options
    )


def _expand_entities(root: Any) -> None:
    """The parser has checked these for loops and size. It cannot expand some and leave the others."""
    subset = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in subset.entities()} if subset is not None else {}

    @cache
    def meaning(name: str) -> Any:
        if declared.get(name) is None:  # it is in another file: perhaps a character that HTML names too
            holder = etree.Element(_HOLDER)
            holder.text = html.entities.html5.get(f"{name};", GAP)
            return holder
        source = f'<!DOCTYPE {_HOLDER} SYSTEM ""><{_HOLDER}>{declared[name]}</{_HOLDER}>'
        return expanded(etree.fromstring(source, _parser(recover=True)))

    def expanded(element: Any) -> Any:
        for entity in list(element.iter(etree.Entity)):
            holder = copy.deepcopy(meaning(entity.name))
            holder.tail = entity.tail
            entity.getparent().replace(entity, holder)
        etree.strip_tags(element, _HOLDER)
        return element

    expanded(root)


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
