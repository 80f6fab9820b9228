"""The record of which inputs an index holds, where their files were, and where their pieces lie."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from compound_finder.core.archive import save_archive

if TYPE_CHECKING:
    from compound_finder.corpus.folder import IndexFolder

INPUTS, VERSION_1_INPUTS = "inputs", "files"  # the record's names among what is derived
TEXTS = "texts"


class Run(NamedTuple):
    """Pieces `first` to `stop` of a shard."""

    shard: str
    first: int
    stop: int


@dataclass(frozen=True, eq=False)
class Held:
    """One input in an index."""

    name: str  # as its documents give it
    runs: list[Run]
    kind: str = "file"  # or "pipe" or "texts", of which the index has the only copy
    path: Path | None = None  # absolute; unknown for a file of version 1 that has not been found yet
    digest: str | None = None  # of the content; None if it must be read again
    reading: dict[str, Any] = field(default_factory=dict)  # the options that were not left at their defaults
    tagger: str | None = None  # None if the tags were given
    version_1_digest: str | None = None


@dataclass(frozen=True)
class Contents:
    inputs: list[Held]
    index_was: Path  # where the index lay when this was written
    index_is: Path

    @classmethod
    def of(cls, folder: "IndexFolder", state: str | None) -> Self:
        here, manifest = folder.path.resolve(), folder.last_manifest()
        if state is None:
            return cls([], here, here)
        if (stored := folder.derived(state, INPUTS)).is_whole():
            return cls(list(map(_from_json, stored.json("inputs"))), Path(stored.json("index")["path"]), here)
        tagger = manifest.tagger if manifest else None
        if (stored := folder.derived(state, VERSION_1_INPUTS)).is_whole():
            files = stored.json("files")
        else:
            files = _files_named_in(folder, manifest.shards if manifest else [])
        return cls([_from_version_1(name, digest, runs, tagger) for name, digest, runs in files], here, here)

    def moved_with_index(self, path: Path) -> Path:
        """Where a file would be had it gone along with the index."""
        if self.index_was == self.index_is:
            return path
        try:
            return Path(os.path.normpath(self.index_is / os.path.relpath(path, self.index_was)))
        except ValueError:  # on another drive
            return path

    def likely_directories(self) -> list[Path]:
        """Those that a name may be relative to, since version 1 did not record the working directory."""
        return list(dict.fromkeys([*self.index_is.parents, Path.cwd(), *Path.cwd().parents]))

    def source_paths(self) -> list[Path]:
        directories = self.likely_directories() if any(each.path is None for each in self.inputs) else []
        paths: list[Path] = []
        for each in self.inputs:
            if each.path:
                paths += [*filter(is_there, [each.path, self.moved_with_index(each.path)])] or [each.path]
            elif each.kind == "file":
                paths += [(base / each.name).resolve() for base in directories if is_there(base / each.name)]
        return list(dict.fromkeys(paths))


def save_contents(folder: "IndexFolder", state: str, inputs: Iterable[Held]) -> None:
    members = {"inputs": list(map(vars, inputs)), "index": {"path": folder.path.resolve()}}
    save_archive(folder.derived(state, INPUTS).path, members)


def is_there(path: Path) -> bool:
    """True also of a file that cannot be looked at, since only what is known to be gone may be dropped."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        return True
    return True


def runs_by_source(folder: "IndexFolder", runs: Iterable[Run]) -> Iterator[tuple[str, Run]]:
    for shard, first, stop in runs:
        for source, pieces in groupby(source for _, source, _ in folder.shard(shard).json("pieces")[first:stop]):
            count = len(list(pieces))
            yield source, Run(shard, first, first + count)
            first += count


def _from_json(fields: dict[str, Any]) -> Held:
    held = Held(**fields)
    return replace(held, runs=[Run(*run) for run in held.runs], path=held.path and Path(held.path))


def _from_version_1(name: str, digest: str | None, runs: list[list], tagger: str | None) -> Held:
    held = Held(name, [Run(*run) for run in runs], tagger=tagger)
    if name == TEXTS and digest is None:
        return replace(held, kind=TEXTS)
    if name == "stdin" or name.startswith(("/dev/fd/", "/dev/stdin", "/proc/")):
        return replace(held, kind="pipe")
    return replace(held, path=Path(name).resolve() if Path(name).is_absolute() else None, version_1_digest=digest)


def _files_named_in(folder: "IndexFolder", shards: list[str]) -> list[tuple[str, None, list[Run]]]:
    """When the record is damaged, the documents still say where they came from."""
    whole = [Run(n, 0, len(folder.shard(n).array("continues"))) for n in shards if folder.shard(n).is_whole()]
    files: dict[str, list[Run]] = {}
    for source, run in runs_by_source(folder, whole):
        archive, is_member, _ = source.partition(".zip/")
        files.setdefault(archive + ".zip" * bool(is_member), []).append(run)
    return [(name, None, runs) for name, runs in files.items()]
