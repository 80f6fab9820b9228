"""Noticing text that is plainly not English."""

import re

from compound_finder.core.words import normalise
from compound_finder.english.dictionary import is_known

_SAMPLE = 1000
_ENGLISH_ONLY = re.compile(r"\b(?:the|and|with|that|this|from|which|were|have|they)\b", re.I)
_LETTERS = re.compile(r"[^\W\d_]{3,}")


def looks_foreign(text: str) -> bool:
    """Judged from the middle, since titles and notices are often in English when the rest is not."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    sample = text[middle : middle + _SAMPLE]
    if _ENGLISH_ONLY.search(sample):
        return False
    words = _LETTERS.findall(" ".join(map(normalise, sample.lower().split())))
    letters = sum(map(len, words))
    known = sum(len(word) for word in words if is_known(word))
    return letters >= 30 and known < letters / 2
