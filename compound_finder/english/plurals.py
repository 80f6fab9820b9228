"""The singular of a plural noun: a lemmatiser proposes, the corpus decides."""

from collections.abc import Callable

from compound_finder.core.words import is_acronym
from compound_finder.english.dictionary import is_known, lemma_of

_ENDINGS = [
    ("s", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ices", "ex"),
    ("ices", "ix"),
]
_AFTER_SIBILANT = ("sses", "uses", "ases", "ises", "xes", "zes", "ches", "shes", "oes")
_GREEK = ("ses", "axes")


def library_singular(plural: str) -> str:
    if is_acronym(plural):
        return plural.removesuffix("s")
    if plural and is_known(plural):
        return lemma_of(plural)
    return plural.removesuffix("s") if not plural.endswith("ss") and len(plural) > 3 else plural


def singulars_of(
    plural: str, plural_uses: int, uses_as_singular: Callable[[str], int], lemma: str | None = None
) -> list[str]:
    """The likeliest singular, then a second if the corpus has two (leaves: leaf, leave)."""
    proposed = lemma or library_singular(plural)
    if lemma:
        return [proposed]
    if proposed == plural and is_known(plural):
        # Mostly right (species, physics, news), but the dictionary also lists some plain plurals as words.
        stem = plural.removesuffix("s")
        is_plain = not plural.endswith(("ics", "ies", "ss")) and 4 * uses_as_singular(stem) >= max(plural_uses, 1)
        return [stem if is_plain else plural]
    candidates = [
        proposed,
        *(plural.removesuffix(old) + new for old, new in _ENDINGS if plural.endswith(old)),
    ]
    if plural.endswith(_AFTER_SIBILANT):
        candidates.append(plural[:-2])
    if plural.endswith(_GREEK):
        candidates.append(plural[:-2] + "is")
    uses = {word: uses_as_singular(word) for word in candidates if word != plural}
    # Slips of the pen or of the tagger (citie) are far rarer than the true singular.
    attested = [word for word, count in uses.items() if count * 100 > max(uses.values())]
    if attested:
        return sorted(attested, key=lambda word: -uses[word])[:2]
    return [proposed, *(word for word in uses if word != proposed and is_known(word))][:2]
