"""How English spells out the relation of a head to its modifier: oil (that is) made from (ripe) olives."""

import re

from compound_finder.core.tags import WordClass
from compound_finder.english.linking import PREPOSITIONS

MOST_TOKENS_BETWEEN = 8
POSSESSIVE = "'s"

# A token is one letter in the rule below. Its word decides if it is listed here, and otherwise its class.
_LETTER_OF_WORD = {
    ",": ",",
    **dict.fromkeys(PREPOSITIONS, "p"),
    **dict.fromkeys(["that", "which", "who"], "r"),
    **dict.fromkeys(["my", "your", "his", "her", "its", "our", "their"], "d"),
    **dict.fromkeys(["no", "not", "never", "neither", "hardly", "than"], "-"),  # these deny or compare
}
_LETTER_OF_CLASS: dict[int, str] = {
    WordClass.PREPOSITION: "p",
    WordClass.AUXILIARY: "x",
    WordClass.ADVERB: "b",
    WordClass.VERB: "v",
    WordClass.DETERMINER: "d",
    WordClass.ADJECTIVE: "a",
    WordClass.NUMBER: "a",
}
_BETWEEN = re.compile(
    r"""
    (,?r)? x* b?                             # which is often
    (?P<link> p{1,2} | p?vp{0,2} | mp{0,2})  # from, out of, made from, for washing
    d? [am]{0,2}                             # the ripe pressed
    """,
    re.VERBOSE,
)


def letter_of(word: str, word_class: int, modifies: bool) -> str:
    letter = _LETTER_OF_WORD.get(word) or _LETTER_OF_CLASS.get(word_class, "-")
    return "m" if letter == "v" and modifies else letter


def link_in(letters: str) -> tuple[int, int]:
    """Where the preposition or verb starts and stops among the tokens between two nouns; (0, 0) without one."""
    found = _BETWEEN.fullmatch(letters)
    return found.span("link") if found else (0, 0)
