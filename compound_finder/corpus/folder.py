"""An index on disk. The manifest is written last and all at once, so it only ever names whole data."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from compound_finder.core.archive import Archive, check_stamp, stamp
from compound_finder.core.atomic import PARTIAL_SUFFIX, atomic_write
from compound_finder.core.errors import CompoundFinderError, cause_of
from compound_finder.core.scratch import ScratchFolder
from compound_finder.files.own_outputs import INDEX_MANIFEST, is_index

_FORMAT = ("index", 1)
_LOCK = ".lock"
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
        self.path, self._scratch = path, scratch

    @classmethod
    def temporary(cls) -> Self:
        scratch = ScratchFolder()
        return cls(scratch.path / "index", scratch)

    def source_paths(self) -> list[Path]:
        manifest = self.last_manifest()
        if not manifest or not (stored := self.derived(manifest.state, "files")).is_whole():
            return []
        return [Path(name) for name, _, _ in stored.json("files")]

    def shard(self, name: str) -> Archive:
        return Archive(self.path / "shards" / f"{name}.zip", REINDEX)

    def store_shard(self, name: str, data: bytes) -> None:
        with atomic_write(self.shard(name).path) as file:
            file.write(data)

    def derived(self, state: str, name: str, remedy: str = REINDEX) -> Archive:
        return Archive(self.path / "derived" / state / f"{name}.zip", remedy)

    def manifest(self) -> Manifest:
        if not is_index(self.path):
            raise CompoundFinderError(f"{self.path} is not an index: make one with `compound-finder index`")
        header = self._header()
        if header.get("unfinished"):
            raise CompoundFinderError(f"the index {self.path} is unfinished: {REINDEX}, and it will resume")
        if (manifest := self.last_manifest()) is None:
            raise CompoundFinderError(f"the index {self.path} is damaged: {REINDEX}")
        return manifest

    def last_manifest(self) -> Manifest | None:
        header = self._header()
        try:
            manifest = Manifest(**header["index"])
            is_sound = len(manifest.shards) == len(manifest.documents) and manifest.state.isalnum()
            return manifest if is_sound and all(name.isalnum() for name in manifest.shards) else None
        except (KeyError, TypeError, AttributeError):
            return None

    def commit(self, manifest: Manifest) -> None:
        """Make this the index, and delete what only its earlier states used."""
        self._write_header({"index": asdict(manifest)})
        kept = {f"{name}.zip" for name in manifest.shards}
        for path in (self.path / "shards").iterdir():
            if path.name not in kept and path.suffix in (".zip", PARTIAL_SUFFIX):
                path.unlink()
        for path in (self.path / "derived").iterdir():
            if path.name != manifest.state:
                shutil.rmtree(path, ignore_errors=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer. The system lifts the lock when the process ends, however it ends."""
        try:
            if self.path.exists() and not is_index(self.path) and not self._is_vacant():
                raise CompoundFinderError(f"{self.path} exists and is not an index: choose another folder")
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / _LOCK, timeout=0):
                if not is_index(self.path):
                    self._write_header({"unfinished": True})
                self._header()  # refuses a newer format
                for name in ("shards", "derived"):
                    (self.path / name).mkdir(exist_ok=True)
                yield
        except Timeout:
            raise CompoundFinderError(f"another run is writing the index {self.path}") from None
        except OSError as error:
            raise CompoundFinderError(f"cannot write the index {self.path}: {cause_of(error)}") from error

    def _is_vacant(self) -> bool:
        return self.path.is_dir() and all(
            path.name == _LOCK or path.name.startswith(f".{INDEX_MANIFEST}") for path in self.path.iterdir()
        )

    def _header(self) -> dict:
        try:
            header = json.loads((self.path / INDEX_MANIFEST).read_bytes())
        except ValueError:
            return {}
        check_stamp(header, *_FORMAT, self.path)
        return header

    def _write_header(self, content: dict[str, object]) -> None:
        with atomic_write(self.path / INDEX_MANIFEST) as file:
            file.write(json.dumps(stamp(*_FORMAT) | content, indent=1).encode())
