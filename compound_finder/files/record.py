"""A hidden file in each folder says what compound-finder wrote there: a JSON line for each write.

Lines are only appended, so runs that write to one folder at the same time need no lock.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from compound_finder.core.atomic import atomic_write

RECORD = ".compound-finder-outputs"
_TIDY_FROM_BYTES = 2**18


class _Version(NamedTuple):
    size: int
    digest: str
    is_side_file: bool


class Record:
    def __init__(self, folder: Path) -> None:
        self._path = folder / RECORD
        self._written: dict[str, list[_Version]] = {}
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a damaged line only makes its file count as a person's
                    name, *version = json.loads(line)
                    self._written.setdefault(name, []).append(_Version(*version))

    def has(self, path: Path, *, as_side_file: bool = False) -> bool:
        """Whether compound-finder wrote this file of the folder, and nobody has changed it since."""
        versions = [each for each in self._written.get(path.name, []) if each.is_side_file or not as_side_file]
        with suppress(OSError):
            size = path.stat().st_size
            digests = [each.digest for each in versions if each.size == size]
            return bool(digests) and _digest(path) in digests
        return False

    def add(self, name: str, content: Path, *, is_side_file: bool) -> None:
        """Before the content takes that name, so that a crash in between leaves either version known."""
        if self._path.is_symlink():  # in a shared folder it could lead anywhere
            raise PermissionError(f"{self._path} is a link")
        if self._path.exists() and self._path.stat().st_size > _TIDY_FROM_BYTES:
            self._keep_latest()
        with self._path.open("ab") as file:
            file.write(_line(name, _Version(content.stat().st_size, _digest(content), is_side_file)))

    def _keep_latest(self) -> None:
        present = {path.name for path in self._path.parent.iterdir()}
        with atomic_write(self._path) as file:
            file.writelines(_line(name, versions[-1]) for name, versions in self._written.items() if name in present)


def _line(name: str, version: _Version) -> bytes:
    return json.dumps([name, *version]).encode() + b"\n"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
