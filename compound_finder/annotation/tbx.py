"""Term bases: TBX-Basic version 3, and version 2 for the tools that read only that."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from lxml import etree
from lxml.builder import ElementMaker

from compound_finder.annotation.concepts import Concept
from compound_finder.core.errors import require
from compound_finder.files.own_outputs import STAMP
from compound_finder.files.table_writing import xml_safe

_NAMESPACE = "urn:iso:std:iso:30042:ed-2"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ENGLISH = {_LANG: "en"}


def write_tbx(concepts: Iterable[Concept], file: IO[bytes]) -> None:
    make = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
    entries = _entries(make, concepts, "conceptEntry", "langSec", "termSec")
    header = make.tbxHeader(_description(make))
    _write(make.tbx(header, make.text(make.body(*entries)), _ENGLISH, type="TBX-Basic", style="dca"), file)


def write_tbx2(concepts: Iterable[Concept], file: IO[bytes]) -> None:
    make = ElementMaker()
    entries = _entries(make, concepts, "termEntry", "langSet", "tig")
    header = make.martifHeader(_description(make))
    _write(make.martif(header, make.text(make.body(*entries)), _ENGLISH, type="TBX"), file)


def _description(make: Any) -> Any:
    return make.fileDesc(make.sourceDesc(make.p("Noun compounds found by compound-finder")))


def _entries(make: Any, concepts: Iterable[Concept], entry: str, language: str, section: str) -> list[Any]:
    """The versions differ in the names of their three levels. Each level has its own fields before the next."""

    def term(text: str, concept: Concept, kind: str | None = None, context: Iterable[Any] = ()) -> Any:
        part_of_speech = make.termNote(concept.part_of_speech, type="partOfSpeech")
        kinds = [make.termNote(kind, type="termType")] if kind else []
        return make(section, make.term(xml_safe(text)), part_of_speech, *kinds, *context)

    def parts(concept: Concept) -> Iterator[Any]:
        yield from _described(make, "subjectField", concept.fields.get("subject"))
        yield from _described(
            make, "definition", concept.fields.get("definition"), concept.fields.get("definition source")
        )
        yield from (make.note(xml_safe(note)) for note in concept.notes if note.strip())
        kind = "fullForm" if "abbreviation" in concept.further.values() else None
        main = term(concept.term, concept, kind, _described(make, "context", concept.context, concept.source))
        further = [term(text, concept, kind) for text, kind in concept.further.items()]
        yield make(language, main, *further, {_LANG: xml_safe(concept.language)})
        for code, terms in concept.translations.items():
            yield make(language, *(term(text, concept) for text in terms), {_LANG: xml_safe(code)})

    return [make(entry, *parts(concept), id=f"c{number}") for number, concept in enumerate(concepts, 1)]


def _described(make: Any, kind: str, text: str | None, source: str | None = None) -> list[Any]:
    if not text:
        return []
    field = make.descrip(xml_safe(text), type=kind)
    return [make.descripGrp(field, make.admin(xml_safe(source), type="source")) if source else field]


def check_not_empty(count: int) -> None:
    require({"there is no compound to export, and TBX does not allow an empty term base": count > 0})


def _write(root: Any, file: IO[bytes]) -> None:
    root.addprevious(etree.Comment(f" {STAMP} "))
    file.write(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True, pretty_print=True))
