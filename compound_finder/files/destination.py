"""The one way to write a user's file, which never replaces what a person made."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import BinaryIO

from compound_finder.core.atomic import PathLike, atomic_write, check_writable, is_stream
from compound_finder.core.errors import CompoundFinderError, cause_of, warn
from compound_finder.files.own_outputs import is_index
from compound_finder.files.record import RECORD, Record

Input = PathLike | int  # a number is a file descriptor, such as standard input's


@dataclass(frozen=True)
class SideFile:
    """A path that the user did not name. It may only replace an earlier side file, not another of our outputs."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


class Destination:
    """A file that may be written. Making one checks that, so make it before the long work."""

    def __init__(self, path: PathLike, *, force: bool = False, inputs: Iterable[Input] = ()) -> None:
        self.path, self._force = Path(path), force
        self._is_side_file = isinstance(path, SideFile)
        self._inputs: Sequence[Input] = list(inputs) if self.path.is_file() else []
        self._check()

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with atomic_write(self.path) as file:
            yield file
            if not is_stream(self.path):
                file.flush()
                self._check()  # someone may have saved the file meanwhile
                self._record(Path(file.name))

    def _check(self) -> None:
        check_writable(self.path)
        target = self.path.resolve()
        if is_stream(self.path):
            return
        if any(map(is_index, target.parents)):
            raise CompoundFinderError(f"{self.path} lies inside an index: write it elsewhere")
        if not target.exists():
            return
        if any(_is_same_file(target, each) for each in self._inputs):
            raise CompoundFinderError(f"{self.path} is also an input, and would be lost: choose another output")
        if self._force or not target.stat().st_size:
            return
        if not Record(target.parent).has(target, as_side_file=self._is_side_file):
            cause = (
                "would be replaced by a side file"
                if self._is_side_file
                else "was changed, or is not known as compound-finder's"
            )
            raise CompoundFinderError(f"{self.path} {cause}: choose another output, or replace it with `force=True`")

    def _record(self, content: Path) -> None:
        target = self.path.resolve()
        try:
            Record(target.parent).add(target.name, content, is_side_file=self._is_side_file)
        except OSError as error:
            warn(f"cannot note {self.path} in {RECORD} ({cause_of(error)}): replacing it will need `force=True`")


def check_distinct(destinations: Iterable[Destination]) -> None:
    paths = [each.path for each in destinations if not is_stream(each.path)]
    for one, other in combinations(paths, 2):
        if os.path.normcase(one.resolve()) == os.path.normcase(other.resolve()) or _is_same_file(one, other):
            raise CompoundFinderError(f"{one} is given for two outputs: each needs a file of its own")


def _is_same_file(path: Path, other: Input) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116 (a Path cannot be a descriptor)
    return False
