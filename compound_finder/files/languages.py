"""Columns of a glossary that are named after a language, and the terms in their cells."""

import re
from functools import cache

EXPLICIT = "lang:"  # before any code, for those that a column's name alone would not show to be one
_TAG = re.compile(r"([a-z]{2})(?:[- ]([a-z]{4}))?(?:[- ]([a-z]{2}|\d{3}))?")
_NAMED = re.compile(r"(.+?)(?: terms?)?(?: \(([a-z]{2})\))?")
_ALSO_ROW_NUMBERS = ("id", "no", "nr")


@cache
def language_of(column: str) -> str | None:
    """The language tag for `de`, `fr_CA`, `German` or `English (US)`."""
    from babel import Locale

    if column.startswith(EXPLICIT):
        return column.removeprefix(EXPLICIT).strip() or None
    known, name = Locale("en"), column.casefold().replace("_", " ")
    if tag := _TAG.fullmatch(name):
        code, script, region = tag[1], (tag[2] or "").title(), (tag[3] or "").upper()
        is_known = (not script or script in known.scripts) and (not region or region in known.territories)
        if code in known.languages and is_known:
            return "-".join(filter(None, [code, script, region]))
    if named := _NAMED.fullmatch(name):
        for code, language in known.languages.items():
            if len(code) == 2 and named[1] in (code, language.casefold()):
                region = (named[2] or "").upper().replace("UK", "GB")
                return f"{code}-{region}" if region in known.territories and named[2] != code else code
    return None


def language_in(column: str, cell: str) -> str | None:
    """`id` and `no` are Indonesian and Norwegian only where they hold no numbers."""
    return None if column.casefold() in _ALSO_ROW_NUMBERS and re.search(r"\d", cell) else language_of(column)


def is_english(language: str | None) -> bool:
    return (language or "").lower().split("-")[0] in ("en", "eng")


def terms_in(cell: str | None) -> list[str]:
    """Semicolons, bars and line breaks divide terms. A comma may belong to one."""
    terms = (term.replace(r"\;", ";").replace(r"\|", "|") for term in re.split(r"(?<!\\)[;|]|\n", cell or ""))
    return list(dict.fromkeys(filter(None, map(str.strip, terms))))


def as_cell(terms: list[str]) -> str:
    return "; ".join(re.sub(r"([;|])", r"\\\1", term) for term in terms)
