"""A listed compound as the exports and the report need it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from compound_finder.evidence.examples import Example

_FORM = re.compile(r"(.+?) \(\d+\)(?:; |$)")


@dataclass(frozen=True)
class Item:
    row: dict[str, Any]  # the table's columns; None for an empty cell
    examples: list[Example]

    @property
    def compound(self) -> str:
        return self.row["compound"]

    @property
    def forms(self) -> list[str]:
        return _FORM.findall(self.row["forms"] or "") or [self.compound]

    @property
    def context(self) -> Example:
        """The best example, or the compound alone if the corpus does not have it."""
        return self.examples[0] if self.examples else Example("", self.compound, "", "")

    @property
    def figures(self) -> dict[str, Any]:
        values = {name: self.row[name] for name in ("compound", "structure", "rank", "frequency", "pmi")}
        return {name: round(value, 3) if isinstance(value, float) else value for name, value in values.items()}


def short_names(documents: list[str]) -> list[str]:
    """Without the folders that all share, which would only tell others how the user's disk is laid out."""
    paths = [name for name in documents if Path(name).is_absolute()]
    try:
        shared = os.path.commonpath([str(Path(name).parent) for name in paths]) + os.sep
    except ValueError:  # none, or on several drives
        return documents
    return [name.removeprefix(shared) for name in documents]


def items_of(frame: pd.DataFrame, examples: list[list[Example]]) -> list[Item]:
    rows: list[Any] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return list(map(Item, rows, examples))
