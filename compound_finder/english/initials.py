"""A single capital with a full stop: an initial (J. Smith), a genus (E. coli), or a sentence's end (vitamin D.)."""

import re

from compound_finder.english.dictionary import is_known, is_name
from compound_finder.english.word_lists import FUNCTION_WORDS

_FUNCTION_WORDS = frozenset(FUNCTION_WORDS)
_LETTERS = re.compile(r"[^\W\d_]*")


def is_initial(spelling: str) -> bool:
    return len(spelling) == 2 and spelling[1] == "." and spelling[0].isupper()


def ends_sentence(before: str, after: str | None) -> bool:
    """From the chunks on either side of the capital. `after` is None at the end of a passage."""
    if not before[-1:].isalpha() or is_initial(after or ""):
        return False
    if after is None:
        return True
    opener = "".join(_LETTERS.findall(after.lstrip("\"'(["))[:1])
    if not opener[:1].isupper():
        return False
    follows_noun = before.islower() and before not in _FUNCTION_WORDS
    return opener.lower() in _FUNCTION_WORDS or (follows_noun and is_known(opener.lower()) and not is_name(opener))


def may_name_a_species(spelling: str) -> bool:
    return len(spelling) > 2 and spelling.isalpha() and spelling.islower() and spelling not in _FUNCTION_WORDS
