"""Affixes that are spelled like words, so that a derived word (friendship, paragraph) looks like a compound."""

from compound_finder.english.dictionary import is_known
from compound_finder.english.word_lists import PARTICLES, PREFIXES

_LATIN_PREFIXES = "ambi ante bene circum com con contra demi fore infra intro mal per retro sur uni".split()
_GREEK_PREFIXES = """ana apo auto cata dia endo epi giga hemi hetero hexa homo hypo iso mega mono nano oligo pan penta
    peri poly proto syn tele tetra tri""".split()
_COMBINING_FORMS = """aero aqua astro cardio chemo crypto cyber electro ethno euro magneto neuro photo physio socio
    stereo techno thermo turbo""".split()
_SUFFIXES = """ability able ade ance ant ate ation dom ence ent eon ery ess ful ian ile ine ing ion ism ist ite ity ive
    less let like ling lite ment ness ory some tor ure ward wise""".split()
_GREEK_ENDINGS = "cracy gen genesis gram logy lysis mania nomy oid ology phile phobia sis".split()
# These also head compounds: friendship but steamship, psychopath but footpath.
_ENDINGS_AND_NOUNS = frozenset("age graph hood meter path scope ship".split())

# Of the particles, "back" is a noun too where it comes first: backbone.
_NEVER_FIRST = frozenset(PREFIXES + PARTICLES + _LATIN_PREFIXES + _GREEK_PREFIXES + _COMBINING_FORMS) - {"back"}
_NEVER_LAST = frozenset(PREFIXES + PARTICLES + _SUFFIXES + _GREEK_ENDINGS)
_SHORTEST_STEM = 3


def has_affix(first: str, last: str) -> bool:
    """Whether one of a word's two parts is an affix or a particle."""
    is_doubled_before_ing = last == first[-1] + "ing"  # bed ding
    return first in _NEVER_FIRST or last in _NEVER_LAST or is_doubled_before_ing


def may_be_derived(first: str, last: str) -> bool:
    """Whether the word can as well be read as a stem with an affix: leader ship, genera list, real location."""
    if last in _ENDINGS_AND_NOUNS or last[1:] == "ing":
        return True
    word = first + last
    # A suffix that the last part has on its own (kick boxing) says nothing against the compound.
    if any(_derives(word, suffix) and not _derives(last, suffix) for suffix in (*_SUFFIXES, *_ENDINGS_AND_NOUNS)):
        return True
    return any(first.startswith(prefix) and is_known(word.removeprefix(prefix)) for prefix in PREFIXES)


def _derives(word: str, suffix: str) -> bool:
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < _SHORTEST_STEM:
        return False
    undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
    return any(map(is_known, (stem, stem + "e", undoubled)))
