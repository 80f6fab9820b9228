"""From the paths that a user names to the files that make the corpus."""

import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import CompoundFinderError, cause_of
from compound_finder.core.words import well_formed
from compound_finder.files.lists import STANDARD_INPUT
from compound_finder.files.own_outputs import is_index, is_own_output
from compound_finder.files.record import RECORD, Record
from compound_finder.reading.formats import format_of, reason_to_pass_over
from compound_finder.reading.markup.unknown import starts_as_markup

OWN_OUTPUT = "compound-finder's own"
_SHAPES = {
    ".jsonl": rb'\s*\{\s*"',
    ".json": rb"\s*\[\s*\{",
    ".conllu": rb"(#.*\n)*1[-\d]*(\t[^\t\n]*){9}",
    ".html": rb"(?i)\s*(<\?xml[^>]*>\s*)?<(!doctype\s+)?html",
    ".xml": rb"\s*<(\?xml|!DOCTYPE)",
}


@dataclass(frozen=True)
class Source:
    path: Path
    name: str


def find_sources(paths: Iterable[PathLike], spool: Path, passed_over: Counter[str]) -> list[Source]:
    """Each file once, in the order given and by name within folders. Pipes are copied into `spool`."""
    found: dict[Path, Source] = {}
    for number, given in enumerate(paths):
        path = Path(given)
        if str(given) != STANDARD_INPUT and not path.exists():
            raise CompoundFinderError(f"{path}: no such file or folder")
        if str(given) == STANDARD_INPUT or not (path.is_dir() or path.is_file()):
            source = _spooled(path, spool / f"input-{number}")
            found[source.path] = source
        elif is_index(path):
            raise CompoundFinderError(f"{path} is an index: give it alone, or give the files it was made from")
        else:
            for file in _walk(path, passed_over, set()) if path.is_dir() else [path]:
                found.setdefault(file.resolve(), Source(file, well_formed(str(file))))
    return list(found.values())


def files_in(folder: Path) -> Iterator[Path]:
    """Those that would be read."""
    return _walk(folder, Counter(), set())


def _walk(folder: Path, passed_over: Counter[str], seen: set[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:  # links can form a loop
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder  # to be named as unreadable, with the cause
        return
    record = Record(folder)
    for path in entries:
        if path.name == RECORD:
            continue
        if path.is_dir() and not path.name.startswith((".", "__MACOSX")):
            if is_index(path):
                passed_over[OWN_OUTPUT] += 1
            else:
                yield from _walk(path, passed_over, seen)
        elif reason := reason_to_pass_over(path.name) or _reason_in_content(path, record):
            passed_over[reason] += 1
        else:
            yield path


def _reason_in_content(path: Path, record: Record) -> str | None:
    if path.exists() and not path.is_file():
        return "special"
    if is_own_output(path, record):
        return OWN_OUTPUT
    if format_of(path.name) == ("", "") and os.access(path, os.R_OK):
        with path.open("rb") as file:
            start = file.read(2048)
        if b"\0\0" in start:
            return "binary"
        return "markup" if starts_as_markup(start.decode("utf-8-sig", "replace")) else None
    return None


def _spooled(path: Path, copy: Path) -> Source:
    """A pipe has no extension, so its first bytes say what it holds."""
    name = "stdin" if str(path) == STANDARD_INPUT else str(path)
    try:
        with copy.open("w+b") as file:
            if str(path) == STANDARD_INPUT:
                shutil.copyfileobj(sys.stdin.buffer, file)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, file)
            file.seek(0)
            start = file.read(4096).removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise CompoundFinderError(f"cannot keep a copy of {name} in {copy.parent}: {cause_of(error)}") from error
    suffix = next((suffix for suffix, shape in _SHAPES.items() if re.match(shape, start)), ".txt")
    return Source(copy.rename(copy.with_suffix(suffix)), name)


def describe_passed_over(passed_over: Counter[str]) -> str:
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in passed_over.most_common())
    return f"passed over {passed_over.total():,}: {reasons}"
