"""The rows of a list: some of its entries, in some order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.discovery.entries import Entries
from compound_finder.evidence.examples import Example
from compound_finder.evidence.forms import Form
from compound_finder.evidence.sides import spell_sides
from compound_finder.ranking.facts import Facts


@dataclass(frozen=True)
class Rows:
    facts: Facts
    entry: Array  # of each row; two candidates may be one entry
    given: dict[str, Array] = field(default_factory=dict)  # columns that belong to the row, not to its entry

    @classmethod
    def of(cls, facts: Facts) -> Self:
        every = np.arange(len(facts.profile.entries))
        return cls(facts, every if facts.is_compound is None else every[facts.is_compound])

    def __len__(self) -> int:
        return len(self.entry)

    def __getitem__(self, kept: Array | slice) -> "Rows":
        return Rows(self.facts, self.entry[kept], {name: values[kept] for name, values in self.given.items()})

    def with_columns(self, **columns: Array) -> "Rows":
        return replace(self, given=self.given | columns)

    def pick(self, of_entries: Array | Sequence[Any]) -> Array:
        """From a value for each entry to one for each row."""
        values = of_entries if isinstance(of_entries, np.ndarray) else np.array(of_entries, object)
        return values[..., self.entry]

    @property
    def entries(self) -> Entries:
        return self.facts.profile.entries[self.entry]

    @property
    def pair_counts(self) -> tuple[Array, Array, Array, int]:
        """What association measures take: the uses of the whole and of its two sides, and the corpus's words."""
        whole, left, right = self.pick(self.facts.pair_counts)
        return whole, left, right, self.facts.corpus.word_count

    @property
    def forms(self) -> list[list[Form]]:
        return list(self.facts.profile.usage.forms.of(self.entry))

    @cached_property
    def examples(self) -> list[list[Example]]:
        """Fetched last, since that reads the corpus's text."""
        return self.facts.profile.usage.picker.examples(self.entry)

    @cached_property
    def sides(self) -> Array:
        """Two rows, the modifiers and the heads; None for a single word."""
        profile = self.facts.profile
        phrases, apart, split = profile.entries.phrases[self.entry], self.pick(profile.apart), self.pick(profile.split)
        sides = np.array(spell_sides(phrases, apart, split, self.facts.corpus.vocabulary))
        sides[:, np.array([" " not in structure for structure in self.pick(profile.structure)], bool)] = None
        return sides
