"""The table of general English, which scripts/make_general_english.py makes: how words and pairs are used."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compound_finder.core.archive import Archive
from compound_finder.core.arrays import Array, pair_keys, positions_in, take_or
from compound_finder.english.spelling import american

TABLE = Path(__file__).with_name("general.zip")


class PairUses(NamedTuple):
    """Of a modifier and the noun after it."""

    uses: Array
    unmodified: Array  # those with no further modifier before them
    alone: Array  # those that do not go on to another noun either
    hyphenated: Array


@dataclass(frozen=True)
class GeneralEnglish:
    words: list[str]  # as `key_of` gives them
    statistics: dict[str, Array]  # for each word
    pair_key: Array  # sorted; the noun is in the singular
    pair_uses: PairUses
    total: int  # words of text

    @cached_property
    def _id_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def ids(self, words: list[str]) -> Array:
        """-1 for a word that is too rare to be in the table."""
        id_of = self._id_of
        return np.array([id_of.get(key_of(word), -1) for word in words], np.int32)

    def statistic(self, name: str, ids: Array, missing: float = 0) -> Array:
        return take_or(self.statistics[name], ids, missing)

    def pairs(self, modifier: Array, head: Array) -> PairUses:
        found = positions_in(self.pair_key, pair_keys(modifier, head))
        return PairUses(*(take_or(column, found, 0) for column in self.pair_uses))

    def pmi(self, uses: Array, modifier: Array, head: Array) -> Array:
        """In bits, for pairs with so many uses; NaN for none."""
        expected = self.statistic("uses", modifier, 1) * self.statistic("uses with plural", head, 1) / self.total
        return np.log2(np.where(uses > 0, uses, np.nan) / np.maximum(expected, 1 / self.total))


def key_of(word: str) -> str:
    return american(word.lower())


@cache
def general_english() -> GeneralEnglish:
    archive = Archive(TABLE, "install compound-finder again")
    header = archive.json("header")
    return GeneralEnglish(
        archive.text("words").split("\n"),
        {name: archive.array(f"word {name}").astype(np.float32) for name in header["statistics"]},
        pair_keys(archive.array("modifier"), archive.array("head")),
        PairUses(*(archive.array(name).astype(np.int32) for name in PairUses._fields)),
        header["total"],
    )
