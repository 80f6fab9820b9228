"""Recognising what this program wrote, so that results left in a folder do not become its corpus."""

import re
import zipfile
from pathlib import Path

from compound_finder.core.atomic import atomic_write

INDEX_MANIFEST = "compound-finder-index.json"

# The columns survive a spreadsheet's other delimiters, quotes and added columns.
_COLUMNS = [
    ("compound", "structure", "parts", "frequency"),
    ("compound", "verdict"),
    ("group", "frequency", "words", "per_million"),
    ("left", "match", "right"),
    ("collocate", "word_class", "side"),
    ("neighbour", "similarity"),
    ("model", "rank_q1"),
]
_SIGNATURE = re.compile(
    "|".join(
        [
            *(r"(?<![\w ])" + r"\W{1,5}".join(names) + r"\b" for names in _COLUMNS),
            r'\A\{"rank":\s?\d+,\s?"(?:compound|candidate)":',
            r'\A\{"(?:left|collocate|neighbour)":',
            r'"spans": \[\{"start": \d+, "end": \d+, "text": "[^"]*", "compound"',
            r'\A\{"compounds?": |\A\{"label": "COMPOUND", "pattern"',
            r'"(?:format|model_version)": ?"compound-finder|<!-- Written by compound-finder',
            r"\A\d+ \d+\n\S+(?: -?\d\S*){2}",  # word2vec
        ]
    ).encode()
)


def is_index(path: Path) -> bool:
    return (path / INDEX_MANIFEST).is_file()


def is_own_output(path: Path) -> bool:
    try:
        if _marker_of(path).exists():
            return _marker_of(path).read_text() == str(path.stat().st_size)
        if path.suffix.lower() == ".xlsx":
            with zipfile.ZipFile(path) as book, book.open("xl/workbook.xml") as sheets:
                return b'name="compound-finder"' in sheets.read(2**16)
        with path.open("rb") as file:
            return _SIGNATURE.search(file.read(2048).replace(b"\0", b"")) is not None
    except (OSError, KeyError, zipfile.BadZipFile):
        return False  # reading it will name the cause


def note_own_output(path: Path) -> None:
    """Leave a hidden marker beside an output that its content does not give away, such as marked text."""
    _marker_of(path).unlink(missing_ok=True)
    if path.is_file() and not is_own_output(path):
        with atomic_write(_marker_of(path)) as file:
            file.write(b"%d" % path.stat().st_size)


def _marker_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.compound-finder")
