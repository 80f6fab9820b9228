"""What lists and their judges say of each compound. Everything that takes verdicts gets them from here."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from compound_finder.core.errors import CompoundFinderError, warn
from compound_finder.english.identity import Identities
from compound_finder.files.corrections import corrected_from
from compound_finder.files.lists import CompoundList, Record, UserList, read_list
from compound_finder.files.verdict_columns import Verdict, is_verdict_column, verdict_columns, verdict_in

Lists = CompoundList | Iterable[os.PathLike[str] | str | pd.DataFrame]


@dataclass
class Judged:
    """One compound, however its rows spell it."""

    records: list[Record] = field(default_factory=list)
    said: dict[str, list[Verdict]] = field(default_factory=lambda: defaultdict(list))  # by judge
    favoured: list[Record] = field(default_factory=list)  # the rows that say yes, or that stand in a plain list
    headings: dict[str, str] = field(default_factory=dict)

    @property
    def compound(self) -> str:
        """A corrected spelling wins."""
        records = self.favoured or self.records
        return next(filter(corrected_from, records), records[0])["compound"]

    @property
    def found_as(self) -> str | None:
        """What it was listed as, if a judge corrected it."""
        return next(filter(None, map(corrected_from, self.records)), None)

    @property
    def cells(self) -> dict[str, str]:
        """The favoured rows as one, by heading. Where they differ, each has a line."""
        cells = {}
        for name in dict.fromkeys(name for record in self.favoured for name in record):
            typed = list(dict.fromkeys(record[name] for record in self.favoured if record.get(name)))
            cells[self.headings.get(name, name)] = "\n".join(typed[:1] if is_verdict_column(name) else typed)
        return cells

    @property
    def note(self) -> str | None:
        return "; ".join(dict.fromkeys(record["note"] for record in self.records if record.get("note"))) or None

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """One for each judge, who may have met the compound in several spellings."""
        return {judge: _majority(given) for judge, given in self.said.items()}

    @property
    def verdict(self) -> Verdict | None:
        return _majority(list(self.verdicts.values())) if self.said else None

    @property
    def is_accepted(self) -> bool:
        """Standing in a plain list counts only where nobody has judged."""
        return self.verdict == Verdict.YES if self.said else bool(self.favoured)

    @property
    def is_tied(self) -> bool:
        return self.verdict == Verdict.UNSURE and any(Verdict.YES in given for given in self.said.values())


def _majority(given: list[Verdict]) -> Verdict:
    balance = given.count(Verdict.YES) - given.count(Verdict.NO)
    return Verdict.YES if balance > 0 else Verdict.NO if balance < 0 else Verdict.UNSURE


class Verdicts:
    """A judge is a column of verdicts in a list, or an annotator in such a column."""

    def __init__(self, lists: Sequence[UserList]) -> None:
        self.identities = Identities(compound for each in lists for compound in each.compounds)
        self.compounds: dict[int | None, Judged] = defaultdict(Judged)  # by identity, in order of appearance
        self.judges: dict[str, None] = {}
        self.without_column: list[str] = []
        self.not_begun: list[str] = []
        self.corrections = [
            (old, self.identities.number_of(record["compound"]))
            for each in lists
            for record in each.records
            if (old := corrected_from(record))
        ]
        self._headings = {name: heading for each in lists for name, heading in each.headings.items()}
        names = [each.name for each in lists]
        for number, each in enumerate(lists):
            self._add(each, each.name if names.count(each.name) == 1 else f"{each.name} {number + 1}")
        if tied := [each.compound for each in self.compounds.values() if each.is_tied]:
            shown = ", ".join(tied[:5]) + f" and {len(tied) - 5:,} more" * (len(tied) > 5)
            warn(f"as many verdicts say no as yes, so these count as unsure: {shown}")

    def accepted(self) -> list[Judged]:
        if self.not_begun:
            raise CompoundFinderError(
                f"{self.not_begun[0]} has no verdicts yet: fill in that column, or delete it to use every row"
            )
        return [each for each in self.compounds.values() if each.is_accepted]

    def _add(self, listed: UserList, name: str) -> None:
        columns, judges_before = verdict_columns(listed), len(self.judges)
        # A row that another list corrected is still the same row, unless this list has the new spelling as well.
        own = set(map(self.identities.number_of, listed.compounds)) if self.corrections else set()
        renamed = {self.identities.number_of(old): new for old, new in self.corrections if new not in own}
        for record in listed.records:
            number = self.identities.number_of(record["compound"])
            judged = self.compounds[renamed.get(number, number)]
            judged.headings = self._headings
            given = {column: verdict for column in columns if (verdict := verdict_in(record, column, listed))}
            judged.records.append(record)
            if not columns or Verdict.YES in given.values():
                judged.favoured.append(record)
            for column, verdict in given.items():
                within = ", ".join(filter(None, [column * (len(columns) > 1), record.get("annotator")]))
                judge = f"{name} ({within})" if within else name
                self.judges[judge] = None
                judged.said[judge].append(verdict)
        if listed.records and not columns:
            self.without_column.append(name)
        elif columns and len(self.judges) == judges_before:
            self.not_begun.append(name)


def read_verdicts(sources: Lists) -> Verdicts:
    """From one file or frame, or several, each of which must have a column of verdicts."""
    several = [sources] if isinstance(sources, str | os.PathLike | pd.DataFrame) else list(sources)
    verdicts = Verdicts(_read_each_once(several))
    if verdicts.without_column:
        raise CompoundFinderError(f"{verdicts.without_column[0]}: no column is called 'verdict'")
    return verdicts


def accepted_in(*sources: CompoundList) -> list[Judged]:
    """The compounds of these lists, each once. Where there are verdicts, more judges must accept than reject."""
    return Verdicts(_read_each_once(sources)).accepted()


def accepted_names(*sources: CompoundList) -> list[str]:
    """With what they were corrected from, since the text may have only that, unless it was rejected itself."""
    verdicts = Verdicts(_read_each_once(sources))
    accepted = verdicts.accepted()
    found = [old for each in accepted if (old := each.found_as)]
    return [each.compound for each in accepted] + [
        old for old in found if verdicts.identities.number_of(old) not in verdicts.compounds
    ]


def _read_each_once(sources: Sequence[CompoundList]) -> list[UserList]:
    """A file that is named twice is still one judge."""
    distinct: dict[object, CompoundList] = {}
    for source in sources:
        distinct.setdefault(Path(source).resolve() if isinstance(source, str | os.PathLike) else id(source), source)
    return list(map(read_list, distinct.values()))
