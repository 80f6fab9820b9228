"""Finding noun sequences in tagged text: adjacent nouns of one phrase."""

import numpy as np

from compound_finder.core.arrays import Array, following, previous
from compound_finder.core.choices import Pattern
from compound_finder.core.limits import MAX_SEQUENCE_WORDS
from compound_finder.core.tags import CLASS_BITS, MODIFIER, SENTENCE_START, WordClass
from compound_finder.core.words import word_key
from compound_finder.corpus.vocabulary import Use, Vocabulary
from compound_finder.discovery.sequences import BOUND, DOUBTFUL, HYPHENATED, NAME_AS_HEAD, NO_HEAD, Sequences
from compound_finder.english import word_lists


class SequenceFinder:
    def __init__(self, vocabulary: Vocabulary, pattern: str) -> None:
        lexical, among = vocabulary.is_lexical, vocabulary.among
        self._pattern = pattern
        self._may_be_noun = lexical & ~among(word_lists.NEVER_NOUNS)
        self._may_describe = lexical & ~among(word_lists.DETERMINING)
        self._mostly_noun = vocabulary.uses[:, Use.NOUN] >= np.maximum(vocabulary.uses[:, Use.VERB], 1)
        self._prefix = among(word_lists.PREFIXES) | (vocabulary.length == 1) & lexical
        particles = [particle + ending for particle in word_lists.PARTICLES for ending in ("", "s")]
        self._bound = self._prefix | among(particles) | (vocabulary.length < 3)
        self._particle = among(set(word_lists.PARTICLES) - set(word_lists.PARTICLE_NOUNS))
        self._acronym = vocabulary.is_acronym & ~among(word_lists.ROMAN_NUMERALS)
        self._unit = among(map(word_key, word_lists.UNITS))
        self._ordinal = among(word_lists.ORDINALS)

    def __call__(self, word: Array, tag: Array) -> tuple[Sequences, Array, int]:
        """The sequences, the token of each of their words, and how many were too long to keep."""
        token, hyphenated = self._candidates(tag)
        opens_hyphen = following(hyphenated)
        noun = self._nouns(word, tag, token, hyphenated | opens_hyphen)
        word, tag = word[token], tag[token]
        word_class, modifies = tag & CLASS_BITS, tag & MODIFIER > 0
        participle = (word_class == WordClass.VERB) & modifies & ~noun & self._may_describe[word]

        # A hyphenated word is in or out as a whole.
        group = np.cumsum(~hyphenated)
        member = np.bincount(group, ~(noun | participle | opens_hyphen & self._prefix[word]))[group] == 0
        doubtful = participle
        if self._pattern == Pattern.TERMS:
            describes = (word_class == WordClass.ADJECTIVE) & self._may_describe[word] | hyphenated & (noun | modifies)
            described = np.bincount(group, describes & ~opens_hyphen)[group] > 0
            member, doubtful = member | described, np.zeros_like(participle)

        adjacent = (token == previous(token, -2) + 1) & (tag & SENTENCE_START == 0)
        joined = member & previous(member) & (hyphenated | adjacent & previous(modifies))
        role = hyphenated * HYPHENATED | ~noun * NO_HEAD | doubtful * DOUBTFUL
        role |= ((hyphenated | opens_hyphen) & (self._bound[word] | ~noun)) * BOUND
        if self._pattern == Pattern.NOUNS:
            name = word_class == WordClass.NAME
            acronym = self._acronym[word] | opens_hyphen & self._prefix[word]
            # The acronym that ends a name (Boeing B52) belongs to that name.
            acronym &= ~(joined & previous(name & ~acronym))
            role |= (name & ~acronym) * DOUBTFUL | name * NAME_AS_HEAD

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
        possible |= tag & (CLASS_BITS | MODIFIER) == WordClass.VERB | MODIFIER
        if self._pattern == Pattern.TERMS:
            possible |= word_class == WordClass.ADJECTIVE
        after_hyphen, before_hyphen = previous(hyphen), following(hyphen)
        possible |= after_hyphen | before_hyphen
        token = np.flatnonzero(possible & (previous(possible) | following(possible) | after_hyphen | before_hyphen))
        return token, after_hyphen[token]

    def _nouns(self, word: Array, tag: Array, token: Array, in_hyphenated_word: Array) -> Array:
        """Which of these tokens count as nouns."""
        own_word, own_tag = word[token], tag[token]
        noun = (own_tag & CLASS_BITS == WordClass.NOUN) | (own_tag & CLASS_BITS == WordClass.NAME)
        # Taggers waver between noun and verb for an -ing modifier (cooling fan); its other uses decide.
        noun |= (own_tag & (CLASS_BITS | MODIFIER) == WordClass.VERB | MODIFIER) & self._mostly_noun[own_word]
        after_number = self._ordinal[word[token - 1]] | (tag[token - 1] & CLASS_BITS == WordClass.NUMBER)
        noun &= ~(after_number & (own_tag & SENTENCE_START == 0) & self._unit[own_word])
        return noun & self._may_be_noun[own_word] & (in_hyphenated_word | ~self._particle[own_word])
