"""The corpus's words: their ids, counts and singulars. Ids follow the alphabet, so file order is lost."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from compound_finder.core.archive import Archive, narrow
from compound_finder.core.arrays import Array, number_strings, tally
from compound_finder.core.words import ALL_CAPS_MARK, is_acronym, is_lexical, is_word, word_key
from compound_finder.corpus.uses import AS_NOUN, Use, count_uses
from compound_finder.corpus.variants import Variants, variants_of
from compound_finder.english.plurals import is_regular_plural, possible_singulars, singulars_of
from compound_finder.english.spelling import american, spellings_of

__all__ = ["ShardWords", "Use", "Vocabulary", "count_uses"]

# Each array's name in the stored format.
_STORED_ARRAYS = {name: name for name in "word_of uses singular is_word is_lexical is_acronym length".split()}
_STORED_ARRAYS["other_singular"] = "rival_singular"

NOT_LOOKED_UP = -2

ShardWords = tuple[list[str], Array, dict[str, str]]  # spellings, their uses, and given lemmas


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]  # sorted; in their commonest spelling, and lower case but for acronyms
    spelling_lines: bytes  # split only when `spellings` is used, which a look-up seldom does
    word_of: Array  # each spelling's word
    uses: Array  # words by `Use`
    singular: Array  # the word itself, unless it is a plural
    other_singular: Array  # differs where a plural has two (axes: axis, axe)
    is_word: Array
    is_lexical: Array
    is_acronym: Array  # also where the commoner spelling is its twin in lower case
    length: Array

    @classmethod
    def of(cls, shards: Iterable[ShardWords]) -> tuple[Self, list[Array]]:
        """The vocabulary, and for each shard the ids that its own spellings have in it."""
        spellings, spelling_uses, lemmas, renumberings = _merge(shards)
        variants = variants_of(spellings, spelling_uses)
        number: dict[str, int] = {}
        key_of = np.array([number.setdefault(key, len(number)) for key in variants.keys], np.int64)
        key_uses = np.stack([tally(key_of, column, len(number)) for column in spelling_uses.T], axis=1)
        singulars = _singulars(number, key_uses, lemmas, variants)

        return cls._with(spellings, key_of, list(number), key_uses, singulars, variants.acronyms), renumberings

    @classmethod
    def without_counts(cls, spellings: list[str]) -> Self:
        """American, in lower case and with singulars by rule, so that no word depends on which others are there."""
        key_of, keys = number_strings([american(each.removesuffix(ALL_CAPS_MARK).lower()) for each in spellings])
        # A word that only looks like a plural (lens) is its own other singular.
        singulars = {key: [*map(american, found), key][:2] for key in keys if (found := possible_singulars(key))}
        return cls._with(spellings, key_of, keys, np.zeros((len(keys), len(Use)), np.int64), singulars)

    @classmethod
    def _with(
        cls,
        spellings: list[str],
        key_of: Array,
        keys: list[str],
        key_uses: Array,
        singulars: dict[str, list[str]],
        acronyms: Collection[str] = (),
    ) -> Self:
        words = sorted({*keys, *(word for found in singulars.values() for word in found)})
        ids = dict(zip(words, range(len(words)), strict=True))
        word_of_key = np.fromiter(map(ids.__getitem__, keys), np.int32, len(keys))
        uses = np.zeros((len(words), len(Use)), np.int64)
        uses[word_of_key] = key_uses
        singular, other = np.arange(len(words), dtype=np.int32), np.arange(len(words), dtype=np.int32)
        for plural, found in singulars.items():
            singular[ids[plural]], other[ids[plural]] = ids[found[0]], ids[found[-1]]

        def each_word(measure: Callable[[str], Any], kind: type) -> Array:
            return np.fromiter(map(measure, words), kind, len(words))

        return cls(
            words=words,
            spelling_lines="\n".join([*(each.removesuffix(ALL_CAPS_MARK) for each in spellings), ""]).encode(),
            word_of=word_of_key[key_of],
            uses=narrow(uses),
            singular=singular,
            other_singular=other,
            is_word=each_word(is_word, bool),
            is_lexical=each_word(is_lexical, bool),
            is_acronym=each_word(lambda word: word in acronyms or is_acronym(word), bool),
            length=each_word(len, np.int16),
        )

    @classmethod
    def load(cls, archive: Archive) -> Self:
        with ThreadPoolExecutor(1) as helper:  # unpacking releases the interpreter's lock, which splitting needs
            arrays = helper.map(archive.array, _STORED_ARRAYS.values())
            words, spellings = archive.text("words").split("\n"), archive.read("spellings")
        words.pop()  # the nothing after the last line
        return cls(words, spellings, **dict(zip(_STORED_ARRAYS, arrays, strict=True)))

    def members(self) -> dict[str, Any]:
        lines = {"words": "\n".join([*self.words, ""]), "spellings": self.spelling_lines.decode()}
        return lines | {member: getattr(self, name) for name, member in _STORED_ARRAYS.items()}

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def spellings(self) -> list[str]:
        return self.spelling_lines.decode().split("\n")[:-1]

    @cached_property
    def known_general_ids(self) -> Array:
        """Filled in by `general_ids` as words are asked for."""
        return np.full(len(self), NOT_LOOKED_UP, np.int32)

    @cached_property
    def count(self) -> Array:
        return self.uses.sum(axis=1, dtype=np.int64)

    @cached_property
    def head_count(self) -> Array:
        """A word's count with that of its plurals."""
        plural = np.flatnonzero(self.singular != np.arange(len(self)))
        ambiguous = np.flatnonzero(self.other_singular != self.singular)
        with_plurals = self.count + tally(self.singular[plural], self.count[plural], len(self))
        return with_plurals + tally(self.other_singular[ambiguous], self.count[ambiguous], len(self))

    @cached_property
    def total(self) -> int:
        """The number of words in the corpus, punctuation aside."""
        return int(self.count[self.is_word].sum())

    def find(self, word: str) -> int:
        """The id of exactly this word, or -1."""
        place = bisect_left(self.words, word)
        return place if place < len(self.words) and self.words[place] == word else -1

    def find_written(self, word: str) -> int:
        """The id of the word that this is a spelling of, or -1: center for centre, PIN for pin if they are one."""
        for found in map(self.find, [word, *(spellings_of(word) if word.islower() else [])]):
            if found >= 0:
                return found
        twin = self.find(word.swapcase())
        written = (self.spellings[each] for each in np.flatnonzero(self.word_of == twin)) if twin >= 0 else ()
        return twin if word in map(word_key, written) else -1

    def between(self, first: str, stop: str) -> list[str]:
        """The words from `first` up to `stop` in the alphabet."""
        return self.words[bisect_left(self.words, first) : bisect_left(self.words, stop)]

    def among(self, words: Iterable[str]) -> Array:
        """True for each word of the vocabulary that is one of these."""
        mask = np.zeros(len(self), bool)
        mask[[found for found in map(self.find_written, words) if found >= 0]] = True
        return mask

    def find_typed(self, spelling: str, *, all_caps: bool = False, head: bool = False) -> int:
        """The word that a user means, who may not keep to the corpus's case or number; or -1."""
        keys = [word_key(spelling), *spellings_of(spelling.lower()), spelling.upper(), spelling[:-1].upper() + "s"]
        first = self.find(keys[0])
        if first >= 0 and not all_caps:
            return first
        if known := [found for found in map(self.find, keys if spelling[-1:] in "sS" else keys[:-1]) if found >= 0]:
            return max(known, key=lambda found: int(self.uses[found, AS_NOUN].sum()))
        if head:
            plural = spelling.lower() if all_caps else keys[0]
            singular = singulars_of(plural, 0, lambda word: int(self.find_written(word) >= 0))[0]
            return self.find_typed(singular) if singular and singular != plural else -1
        return -1


def _merge(shards: Iterable[ShardWords]) -> tuple[list[str], Array, dict[str, str], list[Array]]:
    number: dict[str, int] = {}
    uses = np.zeros((0, len(Use)), np.int64)
    lemmas: dict[str, str] = {}
    renumberings = []
    for spellings, shard_uses, shard_lemmas in shards:
        ids = np.array([number.setdefault(spelling, len(number)) for spelling in spellings], np.int32)
        if len(number) > len(uses):
            uses = np.concatenate([uses, np.zeros((len(number), len(Use)), np.int64)])
        uses[ids] += shard_uses
        renumberings.append(ids)
        for plural, lemma in shard_lemmas.items():
            plural, lemma = word_key(plural), word_key(lemma)
            # One that was left as it is yields to a real singular, whichever file comes first.
            lemmas[plural] = min(lemma, lemmas.get(plural, lemma), key=lambda word: (word == plural, word))
    return list(number), uses[: len(number)], lemmas, renumberings


def _singulars(number: dict[str, int], uses: Array, lemmas: dict[str, str], variants: Variants) -> dict[str, list[str]]:
    """Decided for the word, not for each use, so that a slip of the tagger cannot split an entry."""
    singular, plural = uses[:, Use.NOUN], uses[:, Use.PLURAL_NOUN]
    only_name = singular + plural == 0
    singular = np.where(only_name, uses[:, Use.NAME], singular)
    plural = np.where(only_name, uses[:, Use.PLURAL_NAME], plural)
    is_plural = 2 * plural > singular

    def uses_as_singular(word: str) -> int:
        word = variants.word_for(word)
        return int(singular[number[word]]) if word in number and not is_plural[number[word]] else 0

    words = list(number)
    # Taggers miss a plural that looks odd (standbys). The dictionary knows it, and the singular is the commoner.
    for i in np.flatnonzero(~is_plural & ~only_name).tolist():
        if words[i].endswith("s") and uses_as_singular(words[i][:-1]) >= singular[i]:
            is_plural[i] = is_regular_plural(words[i])
    plurals = (words[i] for i in np.flatnonzero(is_plural).tolist())
    found = {
        word: singulars_of(word, int(plural[number[word]]), uses_as_singular, lemmas.get(word)) for word in plurals
    }
    return {word: list(map(variants.word_for, singulars)) for word, singulars in found.items() if singulars[0]}
