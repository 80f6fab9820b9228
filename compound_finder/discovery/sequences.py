"""Noun sequences: adjacent nouns of one phrase."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from compound_finder.core.arrays import Array, following, previous
from compound_finder.core.choices import Pattern
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.tags import CLASS_BITS, MODIFIER, SENTENCE_START, WordClass
from compound_finder.core.words import word_key
from compound_finder.corpus.vocabulary import Vocabulary

# What a word is within its sequence.
HYPHENATED = 1  # to the word before
BOUND = 2  # half of a hyphenated word that is no full noun (e-mail, start-up)
NO_HEAD = 4  # can only modify
NAME = 8  # under `nouns`, counts only for an entry that is also seen as common nouns
NAME_AS_HEAD = 16  # an acronym, which is as good as a common noun when it modifies
ROLE_BITS = 5

Length = Any  # of spans: one number, or an array with one for each

PREFIXES = """anti arch bio co counter de dis eco ex extra geo hydro hyper inter intra kilo macro meta micro mid
    mini mis multi neo non over para post pre pro pseudo psycho quasi re self semi sub super trans ultra
    un under vice""".split()
PARTICLES = "away back by down in off on out through to up".split()
# Tagged as adjectives, but they count or point and do not describe.
_DETERMINING = """another certain different enough few fewer following former last latter least less little many
    more most much next numerous only other own previous same several such various""".split()
# Taggers take these for nouns where they follow or join one (per cent, century AD).
_NEVER_NOUNS = "AD BC BCE etc etc. et al al. of per the versus via vs vs. 's".split()
# After a number these belong to it, not to the next noun: a four year term is no kind of "year term".
_UNITS = """minute hour day week month year century inch foot mile metre meter kilometre kilometer mm cm m km
    kg ml kW MW percent""".split()
_ROMAN_NUMERALS = "II III IV VI VII VIII IX XI XII XIII XIV XV XVI".split()


@dataclass(frozen=True)
class Sequences:
    """Sequences laid end to end, a row a word."""

    word: Array
    role: Array
    room: Array  # words from this one to the end of its sequence

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def opens(self) -> Array:
        return previous(self.room, 1) == 1

    def is_whole(self, first: Array, length: Length) -> Array:
        """Whether each span starts and ends outside hyphenated words."""
        return ~self._hyphenated[first] & ~self._hyphenated[first + length]

    def is_common(self, first: Array, length: Length) -> Array:
        names = self._names_before[first + length] - self._names_before[first]
        return (names == 0) & (self.role[first + length - 1] & NAME_AS_HEAD == 0)

    def can_stand_alone(self, first: Array, length: Length) -> Array:
        """Whether each span ends in a noun, and is more than one hyphenated word with a bound half."""
        stop = first + length
        spaces = self._spaces_before[stop] - self._spaces_before[first + 1]
        bound = self._bound_before[stop] - self._bound_before[first]
        return (self.role[stop - 1] & NO_HEAD == 0) & ((spaces > 0) | (bound == 0))

    @cached_property
    def _hyphenated(self) -> Array:
        return np.append(self.role & HYPHENATED > 0, False)

    @cached_property
    def _names_before(self) -> Array:
        return _running_total(self.role & NAME > 0)

    @cached_property
    def _spaces_before(self) -> Array:
        return _running_total(self.role & HYPHENATED == 0)

    @cached_property
    def _bound_before(self) -> Array:
        return _running_total(self.role & BOUND > 0)


def _running_total(flags: Array) -> Array:
    # One byte is enough: it wraps around, but differences within a sequence are small.
    return np.concatenate([np.zeros(1, np.uint8), np.cumsum(flags, dtype=np.uint8)])


class SequenceFinder:
    def __init__(self, vocabulary: Vocabulary, pattern: str) -> None:
        self._pattern = pattern
        self._is_lexical = vocabulary.is_lexical
        self._may_be_noun = vocabulary.is_lexical & ~vocabulary.among(_NEVER_NOUNS)
        self._prefix = vocabulary.among(PREFIXES) | (vocabulary.length == 1) & vocabulary.is_lexical
        self._bound = self._prefix | vocabulary.among(PARTICLES) | (vocabulary.length < 3)
        self._acronym = vocabulary.is_acronym & ~vocabulary.among(_ROMAN_NUMERALS)
        self._particle = vocabulary.among(set(PARTICLES) - {"back", "down"})
        self._unit = vocabulary.among(map(word_key, _UNITS))
        self._number = vocabulary.among(f"{n}{end}" for n in range(1, 22) for end in ("st", "nd", "rd", "th"))
        self._determining = vocabulary.among(_DETERMINING)

    def __call__(self, word: Array, tag: Array) -> tuple[Sequences, Array, int]:
        """The sequences, the token of each of their words, and how many were too long to keep."""
        token, hyphenated = self._candidates(tag)
        after_number = self._number[word[token - 1]] | (tag[token - 1] & CLASS_BITS == WordClass.NUMBER)
        after_number &= tag[token] & SENTENCE_START == 0
        word, tag = word[token], tag[token]
        word_class = tag & CLASS_BITS
        noun = ((word_class == WordClass.NOUN) | (word_class == WordClass.NAME)) & self._may_be_noun[word]
        modifies = tag & MODIFIER > 0
        opens_hyphen = following(hyphenated)
        noun &= hyphenated | opens_hyphen | ~self._particle[word]
        noun &= ~(after_number & self._unit[word])

        # A hyphenated word is in or out as a whole.
        group = np.cumsum(~hyphenated)
        member = np.bincount(group, ~(noun | opens_hyphen & self._prefix[word]))[group] == 0
        no_head = ~member
        if self._pattern == Pattern.TERMS:
            describes = (word_class == WordClass.ADJECTIVE) & ~self._determining[word] & self._is_lexical[word]
            describes |= hyphenated & (noun | modifies)
            member |= np.bincount(group, describes & ~opens_hyphen)[group] > 0
            no_head = ~noun

        adjacent = (token == previous(token, -2) + 1) & (tag & SENTENCE_START == 0)
        joined = member & previous(member) & (hyphenated | adjacent & previous(modifies))
        role = hyphenated * HYPHENATED | no_head * NO_HEAD
        role |= ((hyphenated | opens_hyphen) & (self._bound[word] | ~noun)) * BOUND
        if self._pattern == Pattern.NOUNS:
            name = word_class == WordClass.NAME
            acronym = self._acronym[word] | opens_hyphen & self._prefix[word]
            # The acronym that ends a name (Boeing B52) belongs to that name.
            acronym &= ~(joined & previous(name & ~acronym))
            role |= (name & ~acronym) * NAME | name * NAME_AS_HEAD

        sequence = np.cumsum(~joined) - 1
        sizes = np.bincount(sequence)
        kept = np.flatnonzero(((sizes > 1) & (sizes <= MAX_SEQUENCE_WORDS))[sequence])
        room = np.cumsum(sizes)[sequence[kept]] - kept
        sequences = Sequences(word[kept], role[kept].astype(np.uint8), room.astype(np.int8))
        return sequences, token[kept], int((sizes > MAX_SEQUENCE_WORDS).sum())

    def _candidates(self, tag: Array) -> tuple[Array, Array]:
        """The few tokens that may be in a sequence, and whether a hyphen comes before each."""
        word_class = tag & CLASS_BITS
        hyphen = word_class == WordClass.HYPHEN
        possible = (word_class == WordClass.NOUN) | (word_class == WordClass.NAME)
        if self._pattern == Pattern.TERMS:
            possible |= word_class == WordClass.ADJECTIVE
        after_hyphen = previous(hyphen)
        possible |= after_hyphen | following(hyphen)
        token = np.flatnonzero(possible & (previous(possible) | following(possible) | after_hyphen | following(hyphen)))
        return token, after_hyphen[token]
