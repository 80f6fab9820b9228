"""Which spellings are one word: capitals and lower case, British and American."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.words import ALL_CAPS_MARK, word_key
from compound_finder.corpus.uses import AS_NOUN, Use
from compound_finder.english.spelling import american, words_with_variants

_LONGEST_ACRONYM = 5  # longer capitals are emphasis (WARNING), if the corpus has the word in lower case
_NAMES_PER_ACRONYM = 10  # a stray BUSH does not make Bush an acronym
_ADJECTIVES_PER_ACRONYM = 5


class Variants(NamedTuple):
    keys: list[str]  # each spelling's word
    names: dict[str, str]  # the word that another way of writing it belongs to
    acronyms: set[str]  # words that are acronyms too, though mostly written in lower case

    def word_for(self, key: str) -> str:
        return self.names.get(key, key)


def variants_of(spellings: list[str], uses: Array) -> Variants:
    """A word goes by its commonest spelling. No spelling belongs to two."""
    keys = [word_key(spelling.removesuffix(ALL_CAPS_MARK)) for spelling in spellings]
    capitals, regional = {key for key in keys if key.isupper()}, words_with_variants()
    wanted = {*capitals, *map(str.lower, capitals), *regional}
    alone: dict[str, Array] = defaultdict(lambda: np.zeros(len(Use), np.int64))
    among_capitals: dict[str, int] = defaultdict(int)
    for row, key in enumerate(keys):
        if key in wanted and spellings[row].endswith(ALL_CAPS_MARK):
            among_capitals[key] += int(uses[row].sum())
        elif key in wanted:
            alone[key] += uses[row]

    group_of, acronyms = {word: american(word) for word in regional}, set()
    for key in capitals:
        lower = key.lower()
        if _is_emphasis(key, alone[key], among_capitals[key], alone[lower]):
            alone[key][:] = 0
        elif _is_twin(lower, alone[key], alone[lower]):
            if _NAMES_PER_ACRONYM * alone[key][Use.NAME] > alone[lower][Use.NAME]:
                acronyms.add(lower)
        else:
            continue
        group_of[key] = group_of[lower] = american(lower)

    seen = wanted.intersection(keys)
    seen |= {key.lower() for key in capitals if key in group_of}
    ranked = sorted(seen & group_of.keys(), key=lambda key: (int(alone[key].sum()), key))
    commonest = {group_of[key]: key for key in ranked}
    names = {key: commonest[group] for key, group in group_of.items() if group in commonest}
    return Variants([names.get(key, key) for key in keys], names, {names[key] for key in acronyms})


def _is_emphasis(key: str, alone: Array, among_capitals: int, lower: Array) -> bool:
    """Capitals are an acronym unless the corpus shows otherwise."""
    if not alone.any():
        return True
    is_doubtful = len(key) > _LONGEST_ACRONYM or among_capitals > alone.sum()
    return bool(is_doubtful and lower.any() and lower[AS_NOUN].sum() >= alone[AS_NOUN].sum())


def _is_twin(word: str, acronym: Array, lower: Array) -> bool:
    """ZIP is zip and GIMP is Gimp, but IT is not it, AIDS not aids, and a rare SAM not Sam."""
    singular, plural = lower[[Use.NOUN, Use.NAME]].sum(), lower[[Use.PLURAL_NOUN, Use.PLURAL_NAME]].sum()
    # An adjective must be in capitals often (NULL value): a FAST protocol is not just a fast one.
    adjective = lower[Use.ADJECTIVE] * (_ADJECTIVES_PER_ACRONYM * acronym.sum() >= lower.sum())
    if 2 * (singular + plural + adjective) <= lower.sum() or (word.endswith("s") and 2 * plural > singular):
        return False
    return bool(lower[Use.NAME] <= max(lower[[Use.NOUN, Use.PLURAL_NOUN]].sum(), acronym.sum()))
