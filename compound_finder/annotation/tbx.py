"""Term bases: TBX-Basic version 3, and version 2 for the tools that read only that."""

from collections.abc import Iterable
from typing import IO, Any

from lxml import etree
from lxml.builder import ElementMaker

from compound_finder.annotation.items import Item
from compound_finder.core.errors import require
from compound_finder.files.own_outputs import STAMP
from compound_finder.files.table_writing import xml_safe

_NAMESPACE = "urn:iso:std:iso:30042:ed-2"
_ENGLISH = {"{http://www.w3.org/XML/1998/namespace}lang": "en"}


def write_tbx(items: Iterable[Item], file: IO[bytes]) -> None:
    make = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
    entries = [
        make.conceptEntry(make.langSec(make.termSec(*_term(make, item)), _ENGLISH), id=f"c{number}")
        for number, item in enumerate(items, 1)
    ]
    header = make.tbxHeader(_description(make))
    _write(make.tbx(header, make.text(make.body(*entries)), _ENGLISH, type="TBX-Basic", style="dca"), file)


def write_tbx2(items: Iterable[Item], file: IO[bytes]) -> None:
    make = ElementMaker()
    entries = [
        make.termEntry(make.langSet(make.tig(*_term(make, item)), _ENGLISH), id=f"c{number}")
        for number, item in enumerate(items, 1)
    ]
    header = make.martifHeader(_description(make))
    _write(make.martif(header, make.text(make.body(*entries)), _ENGLISH, type="TBX"), file)


def _description(make: Any) -> Any:
    return make.fileDesc(make.sourceDesc(make.p("Noun compounds found by compound-finder")))


def _term(make: Any, item: Item) -> list[Any]:
    notes = [f"Frequency: {item.row['frequency']}. Structure: {item.row['structure']}", item.row.get("note")]
    return [
        make.term(xml_safe(item.compound)),
        make.termNote("noun", type="partOfSpeech"),
        *(make.descrip(xml_safe(example.sentence), type="context") for example in item.examples[:1]),
        *(make.note(xml_safe(note)) for note in notes if note),
    ]


def check_not_empty(count: int) -> None:
    require({"there is no compound to export, and TBX does not allow an empty term base": count > 0})


def _write(root: Any, file: IO[bytes]) -> None:
    root.addprevious(etree.Comment(f" {STAMP} "))
    file.write(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True, pretty_print=True))
