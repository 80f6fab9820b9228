"""Text whose type says that it is no part of the words around it: raised marks and code."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

GAP = "…"  # in place of inline code or a formula: the sentence goes on, a noun sequence does not

_MARK = re.compile(r"[\[(]?(?:\d+|[a-z]|[*∗†‡§¶]+)(?:\s*[,–−-]\s*(?:\d+|[a-z]|[*∗†‡§¶]+))*[\])]?|TM|SM|[™®©]")
_BASE_OF_POWER = re.compile(r"(?:(?<![^\W\d_])[^\W\d_]{1,2}|\d)\Z")  # m, cm, 10
_ELEMENT = re.compile(r"[A-Z][a-z]?\b")  # after the mass number of an isotope
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def without_marks(runs: Iterable[tuple[str, bool]]) -> str:
    """Join runs of text, each raised or not. Note marks go; powers, charges and the endings of ordinals stay."""
    merged = [("".join(text for text, _ in same), raised) for raised, same in groupby(runs, itemgetter(1))]
    texts = ["", *(text for text, _ in merged), ""]
    return "".join(
        _raised(before[-3:], text, after) if raised else text
        for before, (text, raised), after in zip(texts, merged, texts[2:], strict=False)
    )


def _raised(before: str, text: str, after: str) -> str:
    mark = text.strip()
    if not _MARK.fullmatch(mark):
        return text
    is_isotope = not before[-1:].isalpha() and _ELEMENT.match(after)
    if mark.isdigit() and (_BASE_OF_POWER.search(before) or is_isotope):
        return text.translate(_SUPERSCRIPTS)
    parts_words = mark != text or after[:1].isalnum()
    return " " * bool(parts_words and before[-1:].strip() and after[:1].strip())
