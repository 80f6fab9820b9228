"""A listed compound as the exports and the report need it."""

from dataclasses import dataclass
from typing import Any

from compound_finder.evidence.examples import Example
from compound_finder.evidence.forms import Form
from compound_finder.ranking.columns import frame_of
from compound_finder.ranking.rows import Rows


@dataclass(frozen=True)
class Item:
    row: dict[str, Any]  # the table's columns; None for an empty cell
    forms: list[Form]
    examples: list[Example]

    @property
    def compound(self) -> str:
        return self.row["compound"]

    @property
    def context(self) -> Example:
        """The best example, or the compound alone if the corpus does not have it."""
        return self.examples[0] if self.examples else Example("", self.compound, "", "")

    @property
    def figures(self) -> dict[str, Any]:
        values = {name: self.row[name] for name in ("compound", "structure", "rank", "frequency", "pmi")}
        return {name: round(value, 3) if isinstance(value, float) else value for name, value in values.items()}


def items_of(rows: Rows) -> list[Item]:
    frame = frame_of(rows)
    cells: list[Any] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return list(map(Item, cells, rows.forms, rows.examples))
