"""One self-contained HTML page to browse and judge a list in."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from compound_finder.annotation.items import items_of, short_names
from compound_finder.evidence.examples import Example

REPORT_EXAMPLES = 6
MOST_ROWS = 50_000


def report_page(frame: pd.DataFrame, examples: list[list[Example]], about: dict[str, Any]) -> str:
    """`about` has the corpus's `name` and `state`, and the `facts` to show."""
    frame = frame.drop(columns="example").round(3)
    documents: dict[str, int] = {}
    rows = [
        [
            *item.row.values(),
            [[*each[:3], documents.setdefault(each.document, len(documents))] for each in item.examples],
        ]
        for item in items_of(frame, examples)
    ]
    data = about | {"columns": [*frame.columns, "examples"], "rows": rows, "documents": short_names(list(documents))}
    # No "<" is left in the data, so nothing in the corpus can end its element.
    as_json = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page, style, script = (
        files(__package__).joinpath(f"page/report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(page).substitute(style=style, script=script, script_hash=script_hash, data=as_json)
