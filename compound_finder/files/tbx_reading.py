"""A term base of either TBX version as rows, with the columns that a sheet has."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lxml import etree

from compound_finder.core.errors import CompoundFinderError, warn
from compound_finder.files.languages import EXPLICIT, as_cell, is_english, language_of

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TERM_SECTIONS = ("{*}termSec", "{*}tig", "{*}ntig")
_SECTIONS = ("langSec", "langSet", "termSec", "tig", "ntig", "term", "transacGrp")
_COLUMN_OF_TYPE = {
    "abbreviation": "abbreviation",
    "acronym": "abbreviation",
    "initialism": "abbreviation",
    "variant": "variants",
}
_COLUMN_OF_FIELD = {
    "definition": "definition",
    "definition source": "definition_source",
    "subjectField": "subject",
    "context": "example",
    "context source": "source",
    "partOfSpeech": "part_of_speech",
}
_OLD_STATISTICS = re.compile(r"Frequency: \d+\. Structure: .*")  # a note that release 0.1.0 wrote


def term_base_rows(data: bytes, name: str) -> list[dict[str, str]]:
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities="internal", no_network=True))
    except etree.XMLSyntaxError as error:
        raise CompoundFinderError(f"broken XML: {' '.join(error.msg.split())}") from None
    if etree.QName(root).localname not in ("tbx", "martif"):
        raise CompoundFinderError("this XML is not a TBX term base")
    entries = list(root.iter("{*}conceptEntry", "{*}termEntry"))
    rows = list(filter(None, map(_row, entries)))
    if entries and not rows:
        raise CompoundFinderError("no entry of the term base has an English term")
    if len(rows) < len(entries):
        warn(f"{name}: passed over the entries with no English term: {len(entries) - len(rows):,}")
    return rows


def _row(entry: Any) -> dict[str, str] | None:
    """What has no column of its own becomes a line of the note."""
    languages = [(each.get(_LANG, ""), each) for each in entry.iter("{*}langSec", "{*}langSet")]
    languages.sort(key=lambda each: not is_english(each[0]))
    row: dict[str, str] = {}
    terms: dict[str, list[str]] = defaultdict(list)
    fields = list(_fields(entry))
    for code, language in languages:
        is_main = is_english(code) and not row
        column = code if (language_of(code) or "").lower() == code.lower() else EXPLICIT + code
        fields += [(kind if is_main else f"{kind} ({code})", text) for kind, text in _fields(language)]
        for section in sorted(language.iter(*_TERM_SECTIONS), key=_standing):
            term, about = _text(section.find(".//{*}term")), list(_fields(section))
            if not term:
                continue
            kind = _COLUMN_OF_TYPE.get(dict(about).get("termType", ""))
            if is_main and not row:
                row["compound"] = term
                terms[column].append(term)
                fields += [each for each in about if each != ("termType", "fullForm")]
            elif _is_deprecated(section):
                fields.append((f"deprecated ({code})", term))
            else:
                terms[kind if is_main and kind else column].append(term)
                said = ("partOfSpeech", "termType") if is_main and kind else ("partOfSpeech",)
                fields += [(f"{field} ({term})", text) for field, text in about if field not in said]
    if not row:
        return None
    notes = []
    for field, text in fields:
        if field in _COLUMN_OF_FIELD and _COLUMN_OF_FIELD[field] not in row:
            row[_COLUMN_OF_FIELD[field]] = text
        elif not _OLD_STATISTICS.fullmatch(text):
            notes.append(text if field == "note" else f"{field}: {text}")
    return row | {column: as_cell(each) for column, each in terms.items()} | {"note": "\n".join(notes)}


def _fields(section: Any, about: str = "") -> Iterator[tuple[str, str]]:
    """The kind and text of each field at this level. A source is named after what it is the source of."""
    for child in section.iterchildren(etree.Element):
        tag = etree.QName(child).localname
        if tag in _SECTIONS:
            continue
        if tag.endswith("Grp"):
            yield from _fields(child, next(_fields(child), ("", ""))[0] if tag == "descripGrp" else about)
        elif text := " ".join(filter(None, [_text(child), child.get("target")])):
            kind = child.get("type") or tag
            yield f"{about} source" if about and kind == "source" else kind, text


def _standing(section: Any) -> tuple[bool, bool, bool]:
    """The term that names the entry comes first: a full form in use, and the preferred one if there is one."""
    about = dict(_fields(section))
    is_preferred = about.get("administrativeStatus", "").startswith("preferred")
    return _is_deprecated(section), about.get("termType") in _COLUMN_OF_TYPE, not is_preferred


def _is_deprecated(section: Any) -> bool:
    return any(text.startswith(("deprecatedTerm", "supersededTerm")) for _, text in _fields(section))


def _text(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
