"""One byte says all that later stages need to know of a token: its word class and three flags."""

from enum import IntEnum

from compound_finder.core.arrays import Array


class WordClass(IntEnum):
    """Stored in indexes: the numbers must not change."""

    OTHER = 0
    NOUN = 1
    NAME = 2
    ADJECTIVE = 3
    VERB = 4
    ADVERB = 5
    PREPOSITION = 6
    DETERMINER = 7
    PRONOUN = 8
    NUMBER = 9
    AUXILIARY = 10
    CONJUNCTION = 11
    PARTICLE = 12
    PUNCTUATION = 13
    HYPHEN = 14  # only between two words, with no space on either side


CLASS_BITS = 15
PLURAL = 16
MODIFIER = 32  # stands before a noun of its own phrase
SENTENCE_START = 64

_MODIFYING_RELATIONS = frozenset({"compound", "nn", "amod", "nmod"})  # nn is Stanford's name for compound
_LOOSE_SUBTYPES = frozenset({"poss", "tmod", "npmod", "unmarked", "desc", "prt"})  # owners, times, titles, particles
_UNIVERSAL = {
    "NOUN": WordClass.NOUN,
    "PROPN": WordClass.NAME,
    "ADJ": WordClass.ADJECTIVE,
    "VERB": WordClass.VERB,
    "ADV": WordClass.ADVERB,
    "ADP": WordClass.PREPOSITION,
    "DET": WordClass.DETERMINER,
    "PRON": WordClass.PRONOUN,
    "NUM": WordClass.NUMBER,
    "AUX": WordClass.AUXILIARY,
    "CCONJ": WordClass.CONJUNCTION,
    "SCONJ": WordClass.CONJUNCTION,
    "PART": WordClass.PARTICLE,
    "PUNCT": WordClass.PUNCTUATION,
    "SYM": WordClass.PUNCTUATION,
}
_PENN = {
    "NNP": "PROPN", "NN": "NOUN", "JJ": "ADJ", "VB": "VERB", "RB": "ADV", "IN": "ADP", "DT": "DET",
    "PRP": "PRON", "CD": "NUM", "MD": "AUX", "CC": "CCONJ", "TO": "PART", "RP": "PART",
}  # fmt: skip


def encode_tag(universal: str, penn: str = "", features: str = "") -> int:
    """The tag for a Universal Dependencies class and features, or failing those a Penn Treebank tag."""
    if universal not in _UNIVERSAL and universal not in ("X", "INTJ"):
        penn = universal if penn in ("", "_") else penn  # older files have Penn's tags in either column
        universal = _PENN.get(penn[:3]) or _PENN.get(penn[:2], "")
    word_class = _UNIVERSAL.get(universal, WordClass.OTHER)
    plural = "Number=Plur" in features or penn in ("NNS", "NNPS")
    has_number = word_class in (WordClass.NOUN, WordClass.NAME)
    return int(word_class) | PLURAL * (plural and has_number) | MODIFIER * ("Modifier=Yes" in features)


def is_modifying_relation(relation: str) -> bool:
    """Whether a word that hangs so from a later one is part of its noun phrase."""
    kind, _, subtype = relation.lower().partition(":")
    return kind in _MODIFYING_RELATIONS and subtype not in _LOOSE_SUBTYPES


def class_of(tag: Array) -> Array:
    return tag & CLASS_BITS


def is_noun(tag: Array) -> Array:
    """Common or proper."""
    return (class_of(tag) == WordClass.NOUN) | (class_of(tag) == WordClass.NAME)


def is_hyphen(tag: Array) -> Array:
    return class_of(tag) == WordClass.HYPHEN


def is_modifier(tag: Array) -> Array:
    return tag & MODIFIER > 0


def is_content_modifier(tag: Array) -> Array:
    """Without a parse, articles and the like have the flag too."""
    return is_modifier(tag) & (class_of(tag) >= WordClass.NOUN) & (class_of(tag) <= WordClass.VERB)


def is_verbal_modifier(tag: Array) -> Array:
    """As in cooling fan and boiled egg."""
    return tag & (CLASS_BITS | MODIFIER) == WordClass.VERB | MODIFIER


def starts_sentence(tag: Array) -> Array:
    return tag & SENTENCE_START > 0
