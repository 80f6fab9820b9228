"""A term entry: what the corpus and the user's cells say of one concept."""

import re
from dataclasses import dataclass, field

from compound_finder.annotation.items import Item, items_of
from compound_finder.annotation.sheets import own_cells
from compound_finder.english.plurals import possible_singulars
from compound_finder.files.headers import field_name
from compound_finder.files.languages import is_english, language_in, terms_in
from compound_finder.files.verdict_columns import is_verdict_column
from compound_finder.ranking.accepted import judged_of
from compound_finder.ranking.rows import Rows

_PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb", "other")
_FIELDS = ("definition", "definition source", "subject", "abbreviation", "variants")
_OTHER_NAMES = {"subject field": "subject", "pos": "part of speech"}


@dataclass
class Concept:
    term: str
    context: str | None
    source: str | None
    notes: list[str]
    language: str = "en"
    part_of_speech: str = "noun"
    fields: dict[str, str] = field(default_factory=dict)
    further: dict[str, str | None] = field(default_factory=dict)  # terms in its language, each with its TBX type
    translations: dict[str, list[str]] = field(default_factory=dict)


def concepts_of(rows: Rows) -> list[Concept]:
    borrowed = rows.given.get("is_borrowed", [False] * len(rows))
    sources = rows.given.get("source", [each[0].source if each else None for each in rows.examples])
    return list(map(_concept, items_of(rows), map(own_cells, judged_of(rows)), sources, borrowed))


def _concept(item: Item, cells: dict[str, str], source: str | None, is_borrowed: bool) -> Concept:
    concept = Concept(item.compound, item.row["example"], source, (item.row.get("note") or "").splitlines())
    for heading, cell in cells.items():
        _place(concept, heading, cell)
    for language, terms in concept.translations.items():
        if is_english(language) and concept.term in terms:
            concept.language = language
            break
    # The spellings of the row that a term was corrected from are not its own.
    found, forms = (None, []) if is_borrowed else (item.row.get("abbreviation"), [form.text for form in item.forms])
    variants = terms_in(concept.fields.get("variants"))
    further = {
        None: concept.translations.pop(concept.language, []),
        "abbreviation": terms_in(concept.fields.get("abbreviation", found)),
        "variant": variants + _other_spellings(concept.term, forms, variants),
    }
    for kind, terms in further.items():
        concept.further |= {term: kind for term in terms if term != concept.term and term not in concept.further}
    return concept


def _place(concept: Concept, heading: str, cell: str) -> None:
    name = _OTHER_NAMES.get(field_name(heading), field_name(heading))
    if name in _FIELDS:
        concept.fields[name] = cell or concept.fields.get(name, "")
    elif not cell or is_verdict_column(name) or name == "annotator":
        return
    elif name == "part of speech" and cell.lower() in _PARTS_OF_SPEECH:
        concept.part_of_speech = cell.lower()
    elif language := language_in(heading, cell):
        if terms := list(dict.fromkeys(concept.translations.get(language, []) + terms_in(cell))):
            concept.translations[language] = terms
    else:
        concept.notes.append(f"{heading}: {' '.join(cell.split())}")


def _other_spellings(term: str, forms: list[str], known: list[str]) -> list[str]:
    """One form for each spelling that differs by more than capitals and number."""
    spellings: list[str] = []
    for form in sorted(forms, key=lambda form: (len(form), not form.islower())):
        if not any(_is_spelled_alike(form, other) for other in [term, *known, *spellings]):
            spellings.append(_in_the_shape_of(term, form))
    return spellings


def _pieces(text: str) -> list[str]:
    return re.split(r"(\W+)", re.sub("[\u2010\u2011]", "-", text.lower().replace("’", "'")))


def _is_spelled_alike(one: str, other: str) -> bool:
    first, second = _pieces(one), _pieces(other)
    return len(first) == len(second) and all(
        a == b or a in possible_singulars(b) or b in possible_singulars(a) for a, b in zip(first, second, strict=True)
    )


def _in_the_shape_of(term: str, form: str) -> str:
    """Menu-Bars, seen only so, is menu-bar if the term is menu bar."""
    form = form.lower() if term.islower() else form
    *start, head = re.split(r"(\W+)", form)
    letters = re.sub(r"\W", "", term.lower())
    singulars = ("".join([*start, each]) for each in possible_singulars(head))
    return next((each for each in singulars if re.sub(r"\W", "", each.lower()) == letters), form)
