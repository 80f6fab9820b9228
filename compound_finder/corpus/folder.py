"""An index on disk. The manifest is written last and all at once, so it only ever names whole data."""

import json
import os
import shutil
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from compound_finder.core.archive import Archive, check_stamp, stamp
from compound_finder.core.atomic import PARTIAL_SUFFIX, atomic_write
from compound_finder.core.errors import CompoundFinderError, cause_of
from compound_finder.core.scratch import ScratchFolder
from compound_finder.corpus.contents import INPUTS, VERSION_1_INPUTS, Contents
from compound_finder.corpus.holding import delete_unless_held, hold
from compound_finder.files.own_outputs import INDEX_MANIFEST, is_index

_FORMAT = ("index", 2)
_LOCK = ".lock"
_LOCK_SECONDS = 1  # time enough for a reader that is clearing an old state
VOCABULARY = "vocabulary"
REINDEX = "run `compound-finder index` on its files again"


@dataclass(frozen=True)
class Manifest:
    state: str  # names the folder of what is derived from exactly these shards
    tagger: str
    shards: list[str]
    documents: list[int]  # how many start in each shard
    files: int


class IndexFolder:
    def __init__(self, path: Path, scratch: ScratchFolder | None = None) -> None:
        self.name, self._scratch = str(path), scratch
        self.path = path.absolute()  # the working directory may change while it is open

    @classmethod
    def temporary(cls) -> Self:
        scratch = ScratchFolder()
        return cls(scratch.path / "index", scratch)

    def source_paths(self) -> list[Path]:
        """The absolute paths of the files that it was read from, even if it is damaged or unfinished."""
        return Contents.of(self, self.last_state()).source_paths() if is_index(self.path) else []

    def shard(self, name: str) -> Archive:
        return Archive(self.path / "shards" / f"{name}.zip", REINDEX)

    def store_shard(self, name: str, data: bytes) -> None:
        with atomic_write(self.shard(name).path) as file:
            file.write(data)

    def derived(self, state: str, name: str, remedy: str = REINDEX) -> Archive:
        return Archive(self.path / "derived" / state / f"{name.replace(' ', '-')}.zip", remedy)

    def manifest(self) -> Manifest:
        if not is_index(self.path):
            raise CompoundFinderError(f"{self.name} is not an index: make one with `compound-finder index`")
        header = self._header()
        if header.get("unfinished"):
            raise CompoundFinderError(f"the index {self.name} is unfinished: {REINDEX}, and it will resume")
        if (manifest := self.last_manifest()) is None:
            raise CompoundFinderError(f"the index {self.name} is damaged: {REINDEX}")
        return manifest

    def last_manifest(self) -> Manifest | None:
        header = self._header()
        try:
            manifest = Manifest(**header["index"])
            is_sound = len(manifest.shards) == len(manifest.documents) and manifest.state.isalnum()
            return manifest if is_sound and all(name.isalnum() for name in manifest.shards) else None
        except (KeyError, TypeError, AttributeError):
            return None

    def last_state(self) -> str | None:
        """The manifest's; or if that is damaged the newest, so that mending still knows what the index held."""
        if manifest := self.last_manifest():
            return manifest.state
        records = [path for name in (INPUTS, VERSION_1_INPUTS) for path in self.path.glob(f"derived/*/{name}.zip")]
        if not records or self._header().get("unfinished"):
            return None
        return max(records, key=lambda path: path.stat().st_mtime).parent.name

    def held_by(self, reader: object) -> Manifest:
        """The present state, which no update clears for as long as the reader lives."""
        while True:
            manifest = self.manifest()
            descriptor = hold(self.derived(manifest.state, VOCABULARY).path)
            release = weakref.finalize(reader, self._release, descriptor, manifest.state)
            if self.manifest().state == manifest.state:  # or an update came between
                return manifest
            release()

    def commit(self, manifest: Manifest) -> None:
        """Make this the index, and delete what neither it nor an open corpus uses."""
        self._write_header({"index": asdict(manifest)})
        self.derived(manifest.state, VERSION_1_INPUTS).path.unlink(missing_ok=True)
        self._clear(manifest, strays_too=True)

    def _release(self, descriptor: int | None, state: str) -> None:
        if descriptor is not None:
            os.close(descriptor)
        # What cannot be cleared now is left to the next update.
        with suppress(OSError, CompoundFinderError):
            if self.manifest().state != state:
                with FileLock(self.path / _LOCK, timeout=0):
                    self._clear(self.manifest(), strays_too=False)

    def _clear(self, manifest: Manifest, *, strays_too: bool) -> None:
        """Strays belong to no state: an interrupted run will look for them."""
        used = set(manifest.shards)
        unused: set[str] = set()
        stored = [path for path in (self.path / "shards").iterdir() if path.suffix in (".zip", PARTIAL_SUFFIX)]
        for path in (self.path / "derived").iterdir():
            if path.name != manifest.state:
                shards = self._shards_of(path.name)
                if delete_unless_held(self.derived(path.name, VOCABULARY).path):
                    shutil.rmtree(path, ignore_errors=True)
                    unused.update(shards or ())
                else:
                    used.update((each.stem for each in stored) if shards is None else shards)
        for path in stored:
            if path.stem not in used and (strays_too or path.stem in unused):
                path.unlink()

    def _shards_of(self, state: str) -> set[str] | None:
        if (stored := self.derived(state, INPUTS)).is_whole():
            return {run[0] for each in stored.json("inputs") for run in each["runs"]}
        if (stored := self.derived(state, VERSION_1_INPUTS)).is_whole():
            return {run[0] for _, _, runs in stored.json("files") for run in runs}
        return None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer. The system lifts the lock when the process ends, however it ends."""
        try:
            if self.path.exists() and not is_index(self.path) and not self._is_vacant():
                raise CompoundFinderError(f"{self.name} exists and is not an index: choose another folder")
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / _LOCK, timeout=_LOCK_SECONDS):
                if not is_index(self.path):
                    self._write_header({"unfinished": True})
                self._header()  # refuses a newer format
                for name in ("shards", "derived"):
                    (self.path / name).mkdir(exist_ok=True)
                yield
        except Timeout:
            raise CompoundFinderError(f"another run is writing the index {self.name}") from None
        except OSError as error:
            raise CompoundFinderError(f"cannot write the index {self.name}: {cause_of(error)}") from error

    def _is_vacant(self) -> bool:
        return self.path.is_dir() and all(
            path.name == _LOCK or path.name.startswith(f".{INDEX_MANIFEST}") for path in self.path.iterdir()
        )

    def _header(self) -> dict:
        try:
            header = json.loads((self.path / INDEX_MANIFEST).read_bytes())
        except ValueError:
            return {}
        check_stamp(header, *_FORMAT, self.name)
        return header

    def _write_header(self, content: dict[str, object]) -> None:
        with atomic_write(self.path / INDEX_MANIFEST) as file:
            file.write(json.dumps(stamp(*_FORMAT) | content, indent=1).encode())
