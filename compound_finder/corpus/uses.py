"""How often each spelling is used in each word class."""

from enum import IntEnum

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.tags import CLASS_BITS, PLURAL, WordClass
from compound_finder.core.tokens import Tokens


class Use(IntEnum):
    """The columns of a table of uses."""

    OTHER = 0
    NOUN = 1
    PLURAL_NOUN = 2
    NAME = 3
    PLURAL_NAME = 4
    ADJECTIVE = 5
    VERB = 6


_USE_OF_TAG = np.zeros(2 * PLURAL, np.int64)
for _use in Use:
    _USE_OF_TAG[WordClass[_use.name.removeprefix("PLURAL_")] | PLURAL * _use.name.startswith("PLURAL")] = _use
AS_NOUN = [Use.NOUN, Use.PLURAL_NOUN, Use.NAME, Use.PLURAL_NAME]


def count_uses(tokens: Tokens) -> Array:
    cells = tokens.spelling * np.int64(len(Use)) + _USE_OF_TAG[tokens.tag & (CLASS_BITS | PLURAL)]
    return np.bincount(cells, minlength=len(tokens.spellings) * len(Use)).reshape(-1, len(Use))
