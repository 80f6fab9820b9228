"""Whether a short form stands for some words.

After Schwartz and Hearst (2003), but of the runs of words that have its letters the closest fit wins, not the shortest.
"""

import re
from functools import lru_cache

from compound_finder.english.dictionary import is_known
from compound_finder.english.word_lists import FUNCTION_WORDS

LEAD_INS = ["or", "the", "a", "an", "abbreviated", "as", "hereafter", "hereinafter", "aka", "i.e.", "short", "for"]
QUOTES = "\"'“”‘’"

_LONGEST = 10  # characters
_FUNCTION_WORDS = frozenset(FUNCTION_WORDS)
_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
_INNER_LETTER_COST, _SKIPPED_WORD_COST = 2, 3
_NO_FIT = 1000


def is_ordinary_word(spelling: str) -> bool:
    """Cat and map are; CAT is not, nor rpm, which dictionaries have too."""
    plain = spelling.lower()
    return spelling[1:].islower() and bool(set(plain) & set("aeiouy")) and is_known(plain)


def in_singular(short: str) -> str:
    """RBC for RBCs. Only capitals show that the s is no letter of the short form itself."""
    return short[:-1] if short.endswith("s") and len(short) > 2 and not short[-2].islower() else short


@lru_cache(maxsize=1 << 14)
def short_form_of(long: str, short: str, before: str = "") -> str | None:
    """The short form in the singular, if it stands for all of `long` and for none of the words `before` that."""
    words, earlier = _WORD.findall(long.lower()), _WORD.findall(before.lower())
    singular = short.removesuffix("s") if long.endswith("s") else in_singular(short)
    for form in dict.fromkeys([singular, short]):
        letters = "".join(filter(str.isalnum, form.lower()))
        if len(form) > _LONGEST or sum(map(str.isalpha, letters)) < 2 or not _is_shorter(form, letters, words):
            continue
        cost = _cost(letters, words)
        if cost >= _NO_FIT or (is_ordinary_word(short) and (cost > 0 or len(letters) < 3)):
            continue
        shorter = (_cost(letters, words[start:]) for start in range(1, len(words)))
        longer = (_cost(letters, earlier[start:] + words) for start in range(len(earlier)))
        if all(cost < other for other in shorter) and all(cost <= other for other in longer):
            return form
    return None


def _is_shorter(form: str, letters: str, words: list[str]) -> bool:
    """By enough that it is not one of the words, or another spelling of them, as identifiers are."""
    share = 2 / 3 if form[1:] != form[1:].lower() else 1 / 2
    return letters not in words and len(letters) <= share * sum(map(len, words))


def _cost(letters: str, words: list[str]) -> int:
    """How loosely the letters fit: 0 for initials. Every word gives a letter, but for one in the middle."""
    costs = {(0, False): 0}  # by the letters placed, and whether a word of substance gave none
    for place, word in enumerate(words):
        steps = []
        for (placed, skipped), cost in costs.items():
            for count in range(1, _letters_in(word, letters[placed:]) + 1):
                steps.append((cost + (count - 1) * _INNER_LETTER_COST, (placed + count, skipped)))
            if 0 < place < len(words) - 1:
                if word in _FUNCTION_WORDS:
                    steps.append((cost, (placed, skipped)))
                elif not skipped:
                    steps.append((cost + _SKIPPED_WORD_COST, (placed, True)))
        costs = {state: cost for cost, state in sorted(steps, reverse=True)}
    return min((cost for (placed, _), cost in costs.items() if placed == len(letters)), default=_NO_FIT)


def _letters_in(word: str, letters: str) -> int:
    """How many of the first letters the word has in order, from its initial on. X is the initial of extensible."""
    if letters.startswith("x") and word.startswith("ex"):
        word = word[1:]
    if word[0] != letters[:1]:
        return 0
    rest = iter(word)
    return next((count for count, letter in enumerate(letters) if letter not in rest), len(letters))
