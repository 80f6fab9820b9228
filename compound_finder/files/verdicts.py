"""Verdicts, from sheets, the report's download and Label Studio's export."""

import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import IO, Any

from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import CompoundFinderError, naming_file
from compound_finder.core.words import tidy
from compound_finder.files.decoding import json_value, whole_text
from compound_finder.files.lists import ROW_NUMBER, CompoundList, Record, compound_names, read_list


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


_TYPED = {
    **dict.fromkeys("yes y x true 1 1.0 ok accept accepted keep + ✓ ✔".split(), Verdict.YES),
    **dict.fromkeys("no n false 0 0.0 reject rejected -".split(), Verdict.NO),
    **dict.fromkeys(["unsure", "u", "?", "maybe", "not sure"], Verdict.UNSURE),
}
Judgement = tuple[str, Verdict]


def read_verdicts(path: PathLike) -> dict[str, list[Judgement]]:
    """The judgements of each judge in the file. A sheet is one judge; a Label Studio export may have several."""
    records = _records(path)
    if records and not any("verdict" in record for record in records):
        raise CompoundFinderError(f"{path}: no column is called 'verdict'")
    return _by_judge(records, path)


def accepted_compounds(paths: Iterable[PathLike]) -> dict[str, str | None]:
    """The compounds of these lists, with their notes. Where there are verdicts, more must accept than reject."""
    notes: dict[str, str | None] = {}
    balance: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    for path in paths:
        records = _records(path)
        judged = [judgement for given in _by_judge(records, path).values() for judgement in given]
        if not judged and any("verdict" in record for record in records):
            raise CompoundFinderError(f"{path} has no verdicts yet: fill in that column, or delete it to use every row")
        for compound, verdict in judged or [(record["compound"], Verdict.YES) for record in records]:
            first = spelled.setdefault(tidy(compound).casefold(), compound)
            balance[first] += (verdict == Verdict.YES) - (verdict == Verdict.NO)
        notes |= {tidy(record["compound"]).casefold(): record["note"] for record in records if record.get("note")}
    return {compound: notes.get(key) for key, compound in spelled.items() if balance[compound] > 0}


def accepted_in(compounds: CompoundList) -> dict[str, str | None]:
    """The same for one list in any form. A dictionary has the notes already."""
    if isinstance(compounds, str | os.PathLike):
        return accepted_compounds([compounds])
    return compounds if isinstance(compounds, dict) else dict.fromkeys(compound_names(compounds))


def check_holds_no_verdicts(path: PathLike) -> None:
    """Judging is slow work that no output may replace."""
    if not Path(path).is_file() or not _mentions(Path(path), b"verdict"):
        return
    try:
        holds = any(record["verdict"] or record.get("note") for record in _records(path) if "verdict" in record)
    except CompoundFinderError:  # a sheet with a stray quote is still someone's work
        holds = _mentions(Path(path), rb"compound\W{1,5}verdict")
    if holds:
        raise CompoundFinderError(f"{path} holds verdicts, which would be lost: choose another output")


def _mentions(path: Path, pattern: bytes) -> bool:
    """A quick look that spares the parsing of a large earlier result."""

    def found_in(stream: IO[bytes]) -> bool:
        blocks = iter(lambda: stream.read(2**24), b"")
        return any(re.search(pattern, block.replace(b"\0", b"").lower()) for block in blocks)

    with suppress(zipfile.BadZipFile, zlib.error), zipfile.ZipFile(path) as book:
        return any(found_in(book.open(member)) for member in book.namelist())
    with path.open("rb") as file:
        return found_in(file)


def _by_judge(records: list[Record], path: PathLike) -> dict[str, list[Judgement]]:
    judges: dict[str, list[Judgement]] = {}
    for record in records:
        if typed := record.get("verdict"):
            verdict = _TYPED.get(typed.casefold().rstrip(".!\ufe0f"))
            if verdict is None:
                place = f"row {record[ROW_NUMBER]}" if ROW_NUMBER in record else record["compound"]
                raise CompoundFinderError(f"{path}: {place}: the verdict '{typed[:40]}' is not yes, no or unsure")
            judge = f"{path}" + (f" ({record['annotator']})" if record.get("annotator") else "")
            judges.setdefault(judge, []).append((record["compound"], verdict))
    return judges


def _records(path: PathLike) -> list[Record]:
    if Path(path).suffix.lower() == ".json":
        with naming_file(path), Path(path).open("rb") as file:
            tasks = json_value(whole_text(file))
            if isinstance(tasks, list) and tasks and isinstance(tasks[0], dict) and "data" in tasks[0]:
                return [record for task in tasks for record in _of_task(task)]
    return read_list(path)


def _of_task(task: dict[str, Any]) -> list[Record]:
    if "compound" not in task["data"]:
        raise CompoundFinderError("a Label Studio task has no 'compound' in its data")
    unjudged = {"compound": str(task["data"]["compound"]), "verdict": ""}
    judged = [
        unjudged | {"verdict": choice, "annotator": _annotator(annotation.get("completed_by"))}
        for annotation in task.get("annotations") or []
        if not annotation.get("was_cancelled")
        for result in annotation.get("result") or []
        if result.get("type") == "choices"
        for choice in result["value"]["choices"][:1]
    ]
    return judged or [unjudged]


def _annotator(given: Any) -> str:
    return str(given.get("email") or given.get("id")) if isinstance(given, dict) else str(given or "")
