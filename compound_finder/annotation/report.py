"""One self-contained HTML page to browse and judge a list in."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from compound_finder.core.errors import warn
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.sketch import sketch_of
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.examples import Example
from compound_finder.files.destination import Destination
from compound_finder.files.verdicts import Judged
from compound_finder.ranking.columns import COLUMNS, column_names, frame_of
from compound_finder.ranking.listing import discovered_or_warning, settings_of
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking

REPORT_EXAMPLES = 6
_MOST_ROWS = 50_000
_WORDS_SHOWN = 5
# They share one scope, and run in this order.
_SCRIPTS = (
    "elements rows storage entries undo csv transfer view families table progress detail judging keys plots start"
).split()


def rows_to_report(corpus: Corpus, settings: Settings, ranking: Ranking) -> Rows:
    return discovered_or_warning(corpus, settings, ranking, REPORT_EXAMPLES)


def save_report(rows: Rows, destination: Destination, name: str, judged: Sequence[Judged] = ()) -> int:
    """Returns the number of rows that the page has."""
    facts = rows.facts
    if len(rows) > _MOST_ROWS and not getattr(facts.scoring, "top", None):
        warn(f"the report has the first {_MOST_ROWS:,} of {len(rows):,} rows; `top` sets another number")
        rows = rows[:_MOST_ROWS]
    about = {
        "name": name,
        "state": facts.corpus.state,
        "sketch": sketch_of(facts.corpus),
        "facts": _described(rows),
        "rankBy": "chance" if "chance" in rows.given else facts.scoring.order,
        "given": list(map(_as_given, judged)),
        "meanings": {each: COLUMNS[each].meaning for each in column_names(rows)},
    }
    with destination.open() as file:
        file.write(report_page(frame_of(rows), rows.examples, about).encode(errors="replace"))
    return len(rows)


def _as_given(judged: Judged) -> dict[str, str | None]:
    definition = next(filter(None, (record.get("definition") for record in judged.records)), None)
    cells = judged.compound, judged.found_as, judged.verdict, judged.note, definition
    return dict(zip(["compound", "found_as", "verdict", "note", "definition"], cells, strict=True))


def _described(rows: Rows) -> list[str]:
    corpus, reference = rows.facts.corpus, rows.facts.scoring.reference
    lines = [f"{corpus.word_count:,} words", f"{corpus.document_count:,} document" + "s" * (corpus.document_count != 1)]
    for key, value in settings_of(rows).items():
        if isinstance(value, list):
            value = ", ".join(value[:_WORDS_SHOWN]) + f" and {len(value) - _WORDS_SHOWN:,} more" * (
                len(value) > _WORDS_SHOWN
            )
        if value is not False and value is not None:
            lines.append(key.replace("_", " ") + ("" if value is True else f" {value}"))
    return [*lines, f"reference of {reference.word_count:,} words"] if reference else lines


def report_page(frame: pd.DataFrame, examples: list[list[Example]], about: dict[str, Any]) -> str:
    """`about` has the corpus's `name` and `state`, and the `facts` to show."""
    frame = frame.drop(columns=["example"], errors="ignore").round(3)
    documents: dict[str, int] = {}
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = [
        [*row, [[*each[:3], documents.setdefault(each.source, len(documents))] for each in its_examples]]
        for row, its_examples in zip(cells, examples, strict=True)
    ]
    data = about | {"columns": [*frame.columns, "examples"], "rows": rows, "documents": list(documents)}
    # No "<" is left in the data, so nothing in the corpus can end its element.
    as_json = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page, style, *scripts = (
        files(__package__).joinpath("page", name).read_text("utf-8")
        for name in ("report.html", "report.css", *(f"{script}.js" for script in _SCRIPTS))
    )
    script = "\n".join(scripts)
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(page).substitute(style=style, script=script, script_hash=script_hash, data=as_json)
