"""The container of all stored data: a zip of zstd frames, each an array, text or JSON. Never a pickle."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import zstandard

from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike, atomic_write
from compound_finder.core.errors import CompoundFinderError, cause_of


def pack(members: Mapping[str, Any]) -> bytes:
    """Equal members give equal bytes."""
    compressor = zstandard.ZstdCompressor(level=1)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as container:
        for name, value in members.items():
            container.writestr(zipfile.ZipInfo(name), compressor.compress(_to_bytes(value)))
    return packed.getvalue()


def _to_bytes(value: Any) -> bytes:
    if isinstance(value, np.ndarray):
        buffer = io.BytesIO()
        np.save(buffer, value, allow_pickle=False)
        return buffer.getvalue()
    return (value if isinstance(value, str) else json.dumps(value, default=str)).encode()


def narrow(values: Array) -> Array:
    """Non-negative integers in the smallest type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


def stamp(kind: str, version: int) -> dict[str, Any]:
    return {"format": f"compound-finder {kind}", "version": version}


def check_stamp(header: Any, kind: str, version: int, path: PathLike) -> None:
    expected = stamp(kind, version)["format"]
    if not (isinstance(header, dict) and header.get("format") == expected):
        raise CompoundFinderError(f"{path} is not a saved {kind}")
    if not isinstance(header.get("version"), int):
        raise CompoundFinderError(f"{path} is damaged: it has no format version")
    if header["version"] > version:
        raise CompoundFinderError(
            f"{path} is from a newer release ({kind} format {header['version']}; this one reads up to "
            f"{version}): upgrade compound-finder"
        )


def save_archive(path: PathLike, members: Mapping[str, Any]) -> None:
    with atomic_write(path) as file:
        file.write(pack(members))


class Archive:
    """Reads members one at a time. The zip's checksums reveal damage."""

    def __init__(self, path: PathLike, remedy: str = "make it again") -> None:
        self.path = Path(path)
        self._remedy = remedy

    def array(self, name: str) -> Array:
        return np.load(io.BytesIO(self._read(name)), allow_pickle=False)

    def text(self, name: str) -> str:
        return self._read(name).decode()

    def json(self, name: str) -> Any:
        return json.loads(self._read(name))

    def has(self, name: str) -> bool:
        with self._opened() as container:
            return name in container.namelist()

    def is_whole(self) -> bool:
        try:
            with zipfile.ZipFile(self.path) as container:
                return container.testzip() is None
        except Exception:  # zipfile has no one error for a mangled file
            return False

    def _read(self, name: str) -> bytes:
        with self._opened() as container:
            return zstandard.decompress(container.read(name))

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path) as container:
                yield container
        except MemoryError:
            raise
        except Exception as error:
            message = f"{self.path} is damaged or missing ({cause_of(error)}): {self._remedy}"
            raise CompoundFinderError(message) from error
