"""The singular of a plural noun: a lemmatiser proposes, the corpus decides."""

from collections.abc import Callable
from functools import lru_cache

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
_AFTER_SIBILANT = ("sses", "uses", "ases", "ises", "nses", "xes", "zes", "ches", "shes", "oes")
_GREEK = ("ses", "axes")
_IRREGULAR = ("a", "ae", "i", "eaux", "men", "children", "feet", "teeth", "geese", "mice", "lice", "oxen")
_SINGULAR_IN_S = ("ss", "ics", "ies", "us", "is")  # where the dictionary has the word as it stands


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
    candidates = [proposed, *_by_ending(plural)]
    uses = {word: uses_as_singular(word) for word in candidates if word != plural}
    # Slips of the pen or of the tagger (citie) are far rarer than the true singular.
    attested = [word for word, count in uses.items() if count * 100 > max(uses.values())]
    if attested:
        return sorted(attested, key=lambda word: -uses[word])[:2]
    return [proposed, *(word for word in uses if word != proposed and is_known(word))][:2]


def is_regular_plural(word: str) -> bool:
    """Whether the dictionary has it as another word with an s added."""
    return not word.endswith(_SINGULAR_IN_S) and is_known(word) and lemma_of(word) + "s" == word


@lru_cache(maxsize=2**16)
def possible_singulars(word: str) -> tuple[str, ...]:
    """What a lower-case word may be the plural of, the likeliest first, where there is no corpus to ask."""
    if word.endswith("ss") or len(word) < 3 or not word.endswith(("s", *_IRREGULAR)):
        return ()
    if not is_known(word):
        return tuple(sorted(_by_ending(word), key=lambda singular: not is_known(singular)))[:2]
    lemma = lemma_of(word)
    if lemma == word and word.endswith(_SINGULAR_IN_S):
        return ()
    return tuple(dict.fromkeys(each for each in [lemma, *_by_ending(word)] if each != word and is_known(each)))[:2]


def _by_ending(plural: str) -> list[str]:
    singulars = [plural.removesuffix(old) + new for old, new in _ENDINGS if plural.endswith(old)]
    if plural.endswith(_AFTER_SIBILANT):
        singulars.append(plural[:-2])
    if plural.endswith(_GREEK):
        singulars.append(plural[:-2] + "is")
    return singulars
