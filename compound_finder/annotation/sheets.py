"""Sheets to judge, and which of their columns are the user's."""

import pandas as pd

from compound_finder.files.headers import field_name
from compound_finder.files.lists import ROW_NUMBER, TERM_COLUMNS
from compound_finder.files.verdicts import Judged
from compound_finder.ranking.accepted import judged_of
from compound_finder.ranking.columns import COLUMNS, frame_of
from compound_finder.ranking.rows import Rows

EXAMPLES = 3
_TO_FILL = ["verdict", "note", "definition", "subject"]
_MORE = [f"{name}_{number}" for number in range(2, EXAMPLES + 1) for name in ("example", "source")]
_OURS = {*map(field_name, [*COLUMNS, *_MORE, *TERM_COLUMNS, "source", "found_as", ROW_NUMBER])} - {"abbreviation"}


def own_cells(judged: Judged | None) -> dict[str, str]:
    """By heading, without the columns that are worked out from the corpus."""
    return {name: cell for name, cell in judged.cells.items() if field_name(name) not in _OURS} if judged else {}


def ready_to_judge(frame: pd.DataFrame) -> pd.DataFrame:
    """What a judge needs comes first, so that it fits on a screen."""
    missing = {name: None for name in _TO_FILL if name not in frame}
    sheet = frame.assign(**missing, found_as=frame.get("found_as", frame["compound"]))
    first = [
        name for name in ["rank", "compound", *_TO_FILL, "frequency", "example", "source", *_MORE] if name in sheet
    ]
    return sheet[[*first, *sheet.columns.drop(first)]]


def sheet_of(rows: Rows) -> pd.DataFrame:
    frame, judged = frame_of(rows), judged_of(rows)
    added: dict[str, list[str | None]] = {}
    for at in range(EXAMPLES):
        examples, suffix = [each[at] if at < len(each) else None for each in rows.examples], f"_{at + 1}" * (at > 0)
        added[f"example{suffix}"] = [each.sentence if each else None for each in examples]
        added[f"source{suffix}"] = [each.source if each else None for each in examples]
    added |= {name: list(rows.given[name]) for name in ("example", "source") if name in rows.given}
    added["found_as"] = [(each and each.found_as) or name for each, name in zip(judged, frame["compound"], strict=True)]
    headings = {name: name for name in [*_TO_FILL, "abbreviation"]}
    for at, each in enumerate(judged):
        for name, cell in own_cells(each).items():
            heading = headings.setdefault(field_name(name), name)
            if heading not in added:
                added[heading] = list(frame.get(heading, [None] * len(rows)))
            added[heading][at] = cell or None
    for name, cells in added.items():
        frame[name] = pd.Series(cells, dtype=object)
    return ready_to_judge(frame)
