"""Sentence boundaries by rule. The tokenizer has kept the stops of abbreviations inside their words."""

import numpy as np

from compound_finder.core.arrays import Array, previous
from compound_finder.core.tags import SENTENCE_START

_STOP, _CLOSER, _OPENER = 1, 2, 4
_ROLES = {
    **dict.fromkeys(".?!", _STOP),
    **dict.fromkeys(")]", _CLOSER),
    **dict.fromkeys("([", _OPENER),
    **dict.fromkeys("\"'", _CLOSER | _OPENER),
}


def sentence_starts(spellings: list[str], spelling: Array, after_space: Array, opens_passage: Array) -> Array:
    """The SENTENCE_START flag of each token."""
    roles = [_OPENER if s[0].isupper() or s[0].isdigit() else _ROLES.get(s, 0) for s in spellings]
    role = np.array(roles, np.uint8)[spelling]
    ended = role & _STOP > 0
    closes = (role & _CLOSER > 0) & ~after_space
    for _ in range(2):  # as in: (He said "stop.")
        ended |= previous(ended) & closes
    starts = opens_passage | (previous(ended) & after_space & (role & _OPENER > 0))
    return starts.astype(np.uint8) * np.uint8(SENTENCE_START)
