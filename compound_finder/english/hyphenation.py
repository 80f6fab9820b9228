"""Words that a hyphen at a line's end has broken."""

import re

from compound_finder.core.words import SOFT_HYPHEN, normalise
from compound_finder.english.dictionary import is_known

AFTER_SUSPENDED_HYPHEN = ("and", "or")  # as in "pre- and post-war"
BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)([-‐\xad])\s+(?=([^\W\d_]+))")


def rejoin_broken_words(text: str) -> str:
    """The text with the words that hyphens at line ends broke as the tagger saw them."""

    def rejoined(match: re.Match[str]) -> str:
        left, hyphen, right = match.groups()
        if "\n" not in match[0] or not right.islower() or right in AFTER_SUSPENDED_HYPHEN:
            return match[0]
        return left if is_one_word(left, hyphen, right) else left + hyphen

    return BROKEN_WORD.sub(rejoined, text) if "\n" in text else text


def is_one_word(left: str, hyphen: str, right: str) -> bool:
    """Whether a hyphen at a line's end only breaks a word (tur-bine) or belongs there (wind-turbine)."""

    def known(word: str) -> bool:
        return is_known(normalise(word).lower())

    return hyphen == SOFT_HYPHEN or known(left + right) or not (known(left) and known(right))
