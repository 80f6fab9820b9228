"""The English side of translation memories (TMX) and translation jobs (XLIFF)."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_record
from compound_finder.reading.messages import UNKNOWN_CODE, code_text, message_paragraphs
from compound_finder.reading.request import OpenFile
from compound_finder.reading.xml_parsing import local_name, parse_xml

_XML = "{http://www.w3.org/XML/1998/namespace}"
_ENGLISH = re.compile(r"\s*(?:en|eng|english)(?![a-z])", re.I)
_PAIRED_CODES = frozenset("bpt ept it bx ex sc ec sm em".split())
_LONE_CODES = frozenset("ph x ut".split())
_UNTRANSLATED = ("new", "needs-translation")  # such a target is a copy of the source
_SPACES = re.compile(r"\s+")
_MEMOQ_VALUE = re.compile(r'<mq:[^<>]*?\bval="([^"]*)"')

Side = tuple[str, Any]  # a language, and the element with the text in it


def read_tmx(file: OpenFile) -> Iterator[Document]:
    units = (
        [(each.get(f"{_XML}lang") or each.get("lang", ""), each.find("{*}seg")) for each in unit.iterfind("{*}tuv")]
        for unit in _root(file, "tmx").iter("{*}tu")
    )
    yield _english_document(file, units)


def read_xliff(file: OpenFile) -> Iterator[Document]:
    yield _english_document(file, _xliff_units(_root(file, "xliff")))


def is_english(language: str) -> bool:
    return bool(_ENGLISH.match(language))


def _root(file: OpenFile, name: str) -> Any:
    root = parse_xml(whole_record(file.stream), file.options.encoding)
    if local_name(root) != name:
        raise UnreadableFileError(f"not {name.upper()}: its root element is <{local_name(root)}>")
    return root


def _xliff_units(root: Any) -> Iterator[list[Side]]:
    """The target comes first: where both sides are English, it is the finished text and the source may be a key."""
    for part in root.iterfind("{*}file"):
        source_language = part.get("source-language") or root.get("srcLang", "")
        target_language = part.get("target-language") or root.get("trgLang", "")
        # Suggestions from memories and machines lie deeper than a unit's own source and target.
        for unit in part.iter("{*}trans-unit", "{*}segment"):
            if unit.get("restype") == "x-gettext-domain-header":
                continue
            source, target = unit.find("{*}seg-source"), unit.find("{*}target")
            if source is None:
                source = unit.find("{*}source")
            if target is not None and target.get("state") in _UNTRANSLATED:
                target = None
            sides = [(target_language, target), (source_language, source)]
            yield [(language if each is None else each.get(f"{_XML}lang", language), each) for language, each in sides]


def _english_document(file: OpenFile, units: Iterable[list[Side]]) -> Document:
    """One English wording of each unit, so that regional variants do not count twice."""
    paragraphs: list[str] = []
    languages: set[str] = set()
    inline = _InlineReader()
    for sides in units:
        languages.update(language for language, _ in sides)
        wordings = (inline.paragraphs(each) for language, each in sides if each is not None and is_english(language))
        paragraphs += next(filter(None, wordings), [])
    if languages and not paragraphs:
        named = sorted(filter(None, languages))
        cause = f"its languages are {', '.join(named[:10])}" if named else "it names no language"
        if any(map(is_english, named)):
            cause = "its English segments are empty or not yet translated"
        raise UnreadableFileError(f"no English side: {cause}")
    return Document(file.name, "\n\n".join(paragraphs), file.name)


class _InlineReader:
    """Segments without their inline codes."""

    def __init__(self) -> None:
        self._unit: Any = None
        self._original_data: dict[str, str] = {}  # XLIFF 2 keeps a unit's native codes apart from its segments
        self._keeps_lines = False

    def paragraphs(self, segment: Any) -> list[str]:
        unit = next(segment.iterancestors("{*}unit"), None)
        if unit is not None and unit is not self._unit:
            self._unit = unit
            self._original_data = {each.get("id"): each.text or "" for each in unit.iterfind("{*}originalData/{*}data")}
        # Unless spaces are to be preserved, a line break only lays out the XML.
        spacing = (each.get(f"{_XML}space") for each in [segment, *segment.iterancestors()])
        self._keeps_lines = next(filter(None, spacing), None) == "preserve"
        flows = [segment, *segment.iter("{*}sub")]  # a note or a picture's text inside a code
        return [paragraph for flow in flows for paragraph in message_paragraphs(self._content(flow))]

    def _content(self, element: Any) -> str:
        return self._spaced(element.text) + "".join(self._inline(each) + self._spaced(each.tail) for each in element)

    def _spaced(self, text: str | None) -> str:
        return (text or "") if self._keeps_lines else _SPACES.sub(_one_space, text or "")

    def _inline(self, element: Any) -> str:
        name, kind = local_name(element), element.get("ctype") or element.get("subType") or element.get("type", "")
        if name == "cp":
            return " "  # a control character
        if name in _PAIRED_CODES or name in _LONE_CODES:
            if kind in ("lb", "xlf:lb", "x-br"):
                return "\n"
            if kind in ("pb", "xlf:pb", "x-tab"):
                return "\n\n"
            known = code_text(self._native(element))
            return known or (UNKNOWN_CODE if name in _LONE_CODES else "")
        if _is_deleted(element):
            return ""
        content = self._content(element)
        if kind in ("x-sup", "x-superscript", "superscript") or self._native(element, "dataRefStart") == "<sup>":
            return f"<sup>{content}</sup>"
        return f"\n\n{content}\n\n" if element.get("mtype") == "seg" else content

    def _native(self, code: Any, reference: str = "dataRef") -> str:
        if code.get(reference):
            return self._original_data.get(code.get(reference), "")
        native = code.text or code.get("equiv-text") or code.get("equiv") or ""
        wrapped = _MEMOQ_VALUE.match(native)
        return wrapped[1].replace("&lt;", "<").replace("&gt;", ">") if wrapped else native


def _is_deleted(mark: Any) -> bool:
    """A tracked deletion, as Trados or memoQ writes it."""
    changes = (value for name, value in mark.items() if name.endswith("tctype"))
    return mark.get("mtype") == "x-sdl-deleted" or "del" in changes


def _one_space(spaces: re.Match[str]) -> str:
    """A tab within a line still sets cells apart."""
    return " " if "\n" in spaces[0] else spaces[0]
