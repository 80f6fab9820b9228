"""Finding noun sequences in tagged text: adjacent nouns of one phrase."""

from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array, following, previous
from compound_finder.core.choices import Pattern
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.tags import (
    WordClass,
    class_of,
    is_hyphen,
    is_modifier,
    is_noun,
    is_verbal_modifier,
    starts_sentence,
)
from compound_finder.corpus.vocabulary import Use, Vocabulary
from compound_finder.discovery.bonds import Bonds
from compound_finder.discovery.measure_phrases import MeasureFinder
from compound_finder.discovery.sequences import BOUND, HYPHENATED, NAME_AS_HEAD, NO_HEAD, OFF_PATTERN, Sequences
from compound_finder.english import word_lists

_SHORTEST_FREE_WORD = 3  # a shorter half of a hyphenated word is no noun in its own right


class Found(NamedTuple):
    sequences: Sequences
    token: Array  # of each of their words
    too_long: int  # sequences that were skipped


class _Candidates(NamedTuple):
    """The few tokens that may be in a sequence. Hyphens are left out, and noted on their neighbours."""

    token: Array
    word: Array
    tag: Array
    after_hyphen: Array
    before_hyphen: Array
    opens_bond: Array
    modifies: Array
    is_final_particle: Array  # of a hyphenated modifier

    @property
    def in_hyphenated_word(self) -> Array:
        return self.after_hyphen | self.before_hyphen

    def anywhere_in_word(self, holds: Array) -> Array:
        """Spreads a condition over all the parts of a hyphenated word."""
        whole_word = np.cumsum(~self.after_hyphen)
        return np.bincount(whole_word, holds)[whole_word] > 0


class SequenceFinder:
    def __init__(self, vocabulary: Vocabulary, pattern: str, bonds: Bonds | None = None) -> None:
        lexical, among = vocabulary.is_lexical, vocabulary.among
        self._pattern, self._bonds, self._lexical = pattern, bonds, lexical
        self._ends_modifier = among(word_lists.PARTICLES + word_lists.MODIFIER_ENDINGS)
        self._may_be_noun = lexical & ~among(word_lists.NEVER_NOUNS)
        self._may_describe = lexical & ~among(word_lists.DETERMINING)
        self._mostly_noun = vocabulary.uses[:, Use.NOUN] >= np.maximum(vocabulary.uses[:, Use.VERB], 1)
        self._prefix = among(word_lists.PREFIXES) | ((vocabulary.length == 1) & lexical)
        particles = [particle + ending for particle in word_lists.PARTICLES for ending in ("", "s")]
        self._bound = self._prefix | among(particles) | (vocabulary.length < _SHORTEST_FREE_WORD)
        self._particle = among(set(word_lists.PARTICLES) - set(word_lists.PARTICLE_NOUNS))
        self._acronym = vocabulary.is_acronym & ~among(word_lists.ROMAN_NUMERALS)
        self._initial = among(f"{letter}." for letter in ascii_lowercase)
        self._is_measure = MeasureFinder(vocabulary)

    def __call__(self, word: Array, tag: Array) -> Found:
        candidates = self._candidates(word, tag)
        noun = self._counts_as_noun(candidates) & ~self._is_measure(candidates.token, word, tag)
        participle = is_verbal_modifier(candidates.tag) & ~noun & self._may_describe[candidates.word]
        continues = _continues_sequence(candidates, self._is_member(candidates, noun, participle))
        role = self._roles(candidates, noun, participle, continues)

        sequence = np.cumsum(~continues) - 1
        sizes = np.bincount(sequence)
        too_long = sizes > MAX_SEQUENCE_WORDS
        kept = np.flatnonzero(((sizes > 1) & ~too_long)[sequence])
        remaining = np.cumsum(sizes)[sequence[kept]] - kept
        sequences = Sequences(candidates.word[kept], role[kept].astype(np.uint8), remaining.astype(np.int8))
        return Found(sequences, candidates.token[kept], int(too_long.sum()))

    def _candidates(self, word: Array, tag: Array) -> _Candidates:
        hyphen = is_hyphen(tag)
        after_hyphen = previous(hyphen)
        beside_hyphen = after_hyphen | following(hyphen)
        opens_bond = np.zeros(len(tag), bool)
        if self._bonds:
            opens_bond[self._bonds.first_tokens(word, tag)] = True
        possible = is_noun(tag) | is_verbal_modifier(tag) | beside_hyphen | opens_bond
        if self._pattern == Pattern.TERMS:
            possible |= class_of(tag) == WordClass.ADJECTIVE
        has_partner = previous(possible) | following(possible) | beside_hyphen
        token = np.flatnonzero(possible & has_partner)
        word, tag, opens_bond = word[token], tag[token], opens_bond[token]
        # The two words of E. coli, and those of a bond, are as closely bound as a hyphenated word's.
        genus = self._initial[word] & (class_of(tag) == WordClass.NOUN) & is_modifier(tag)
        is_bound = after_hyphen[token] | (previous(genus | opens_bond) & _is_adjacent(token, tag))
        # Taggers take the last part of feed-in and index-only for what it is on its own.
        is_small_word = self._ends_modifier[word] & after_hyphen[token] & ~following(is_bound)
        modifies = is_modifier(tag) | (is_small_word & ~is_noun(tag) & self._lexical[previous(word)])
        return _Candidates(
            token, word, tag, is_bound, following(is_bound), opens_bond, modifies, is_small_word & modifies
        )

    def _counts_as_noun(self, candidates: _Candidates) -> Array:
        word, tag = candidates.word, candidates.tag
        # Taggers waver between noun and verb for an -ing modifier (cooling fan); its other uses decide.
        nominal_verb = is_verbal_modifier(tag) & self._mostly_noun[word]
        lone_particle = self._particle[word] & ~candidates.in_hyphenated_word
        return (is_noun(tag) | nominal_verb) & self._may_be_noun[word] & ~lone_particle

    def _is_member(self, candidates: _Candidates, noun: Array, participle: Array) -> Array:
        """Whether the pattern has a place for each word. A hyphenated word is in or out as a whole."""
        prefix = candidates.before_hyphen & self._prefix[candidates.word]
        member = ~candidates.anywhere_in_word(
            ~(noun | participle | prefix | candidates.opens_bond | candidates.is_final_particle)
        )
        if self._pattern != Pattern.TERMS:
            return member
        adjective = (class_of(candidates.tag) == WordClass.ADJECTIVE) & self._may_describe[candidates.word]
        ends_modifier = candidates.after_hyphen & (noun | candidates.modifies)
        # The last part says what the whole is: high-speed, water-resistant.
        return member | candidates.anywhere_in_word((adjective | ends_modifier) & ~candidates.before_hyphen)

    def _roles(self, candidates: _Candidates, noun: Array, participle: Array, continues: Array) -> Array:
        bound = candidates.in_hyphenated_word & (self._bound[candidates.word] | ~noun)
        role = candidates.after_hyphen * HYPHENATED | ~noun * NO_HEAD | bound * BOUND
        if self._pattern != Pattern.TERMS:
            role |= (participle & ~candidates.opens_bond) * OFF_PATTERN
        if self._pattern == Pattern.NOUNS:
            name = class_of(candidates.tag) == WordClass.NAME
            role |= (name & ~self._modifies_as_a_noun_does(candidates, name, continues)) * OFF_PATTERN
            role |= name * NAME_AS_HEAD
        return role

    def _modifies_as_a_noun_does(self, candidates: _Candidates, name: Array, continues: Array) -> Array:
        """Acronyms and prefixes, though tagged as names: DNA sample, X-ray tube."""
        common = self._acronym[candidates.word] | (candidates.before_hyphen & self._prefix[candidates.word])
        ends_a_name = continues & previous(name & ~common)  # Boeing B52
        return common & ~ends_a_name


def _is_adjacent(token: Array, tag: Array) -> Array:
    """Whether each of some tokens directly follows the one before it, in the same sentence."""
    return (token == previous(token, -2) + 1) & ~starts_sentence(tag)


def _continues_sequence(candidates: _Candidates, member: Array) -> Array:
    is_modified = _is_adjacent(candidates.token, candidates.tag) & previous(candidates.modifies)
    return member & previous(member) & (candidates.after_hyphen | is_modified)
