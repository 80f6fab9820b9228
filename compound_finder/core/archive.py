"""The container of all stored data: a zip of zstd frames, each an array, text or JSON. Never a pickle."""

import io
import json
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import zstandard

from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike, atomic_write
from compound_finder.core.errors import CompoundFinderError, cause_of

_LOCAL_HEADER = struct.Struct("<26x2H")  # before a zip's member: the sizes of the two fields that follow it
_FRAME_TABLE = "{} frames"


class InFrames(NamedTuple):
    """Text or a flat array, stored so that each stretch between two cuts can be read alone."""

    value: str | Array
    cuts: Sequence[int]

    def stretches(self) -> list[bytes]:
        parts = [self.value[start:stop] for start, stop in pairwise([0, *self.cuts, len(self.value)])]
        data = [part.encode() if isinstance(part, str) else part.tobytes() for part in parts]
        if isinstance(self.value, str):
            return data
        return [_to_bytes(self.value).removesuffix(self.value.tobytes()), *data]  # the array's header comes first


def pack(members: Mapping[str, Any]) -> bytes:
    """Equal members give equal bytes."""
    compressor = zstandard.ZstdCompressor(level=1)
    checking = zstandard.ZstdCompressor(level=1, write_checksum=True)  # the zip's checksum needs the whole member
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as container:
        for name, value in members.items():
            if isinstance(value, InFrames):
                frames = [checking.compress(stretch) for stretch in value.stretches()]
                table = _to_bytes(np.cumsum([0, *map(len, frames)]).tolist())
                container.writestr(zipfile.ZipInfo(name), b"".join(frames))
                container.writestr(zipfile.ZipInfo(_FRAME_TABLE.format(name)), compressor.compress(table))
            else:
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
        self._listing: tuple[object, dict[str, zipfile.ZipInfo]] = (None, {})

    def array(self, name: str) -> Array:
        return np.load(io.BytesIO(self.read(name)), allow_pickle=False)

    def text(self, name: str) -> str:
        return self.read(name).decode()

    def json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def text_frames(self, name: str, numbers: Sequence[int]) -> list[str]:
        """Some stretches of text that was stored `InFrames`."""
        return [frame.decode() for frame in self._frames(name, numbers)]

    def array_frames(self, name: str, numbers: Sequence[int]) -> list[Array]:
        """The same for an array."""
        header, *frames = self._frames(name, [0, *(number + 1 for number in numbers)])
        stream = io.BytesIO(header)
        np.lib.format.read_magic(stream)
        *_, kind = np.lib.format.read_array_header_1_0(stream)
        return [np.frombuffer(frame, kind) for frame in frames]

    def has(self, name: str) -> bool:
        with self._opened() as (_, members):
            return name in members

    def is_whole(self) -> bool:
        try:
            with zipfile.ZipFile(self.path) as container:
                return container.testzip() is None
        except Exception:  # zipfile has no one error for a mangled file
            return False

    def read(self, name: str) -> bytes:
        with self._opened() as (file, members):
            file.seek(_start_of(file, members, name))
            data = file.read(members[name].compress_size)
            if zlib.crc32(data) != members[name].CRC:
                raise zipfile.BadZipFile(f"wrong checksum for '{name}'")
            if _FRAME_TABLE.format(name) in members:
                return zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).readall()
            return zstandard.decompress(data)

    def _frames(self, name: str, numbers: Sequence[int]) -> list[bytes]:
        edges, decompressor, frames = self.json(_FRAME_TABLE.format(name)), zstandard.ZstdDecompressor(), []
        with self._opened() as (file, members):
            start = _start_of(file, members, name)
            for number in numbers:
                file.seek(start + edges[number])
                frames.append(decompressor.decompress(file.read(edges[number + 1] - edges[number])))
        return frames

    def _members(self, file: BinaryIO) -> dict[str, zipfile.ZipInfo]:
        """Listing them costs more than reading a small one, so it is done again only if the file has changed."""
        status = os.fstat(file.fileno())
        version = status.st_ino, status.st_size, status.st_mtime_ns
        listed, members = self._listing
        if listed != version:
            with zipfile.ZipFile(file) as container:
                members = {member.filename: member for member in container.infolist()}
            self._listing = version, members
        return members

    @contextmanager
    def _opened(self) -> Iterator[tuple[BinaryIO, dict[str, zipfile.ZipInfo]]]:
        try:
            with self.path.open("rb") as file:
                yield file, self._members(file)
        except MemoryError:
            raise
        except Exception as error:
            message = f"{self.path} is damaged or missing ({cause_of(error)}): {self._remedy}"
            raise CompoundFinderError(message) from error


def _start_of(file: BinaryIO, members: dict[str, zipfile.ZipInfo], name: str) -> int:
    """Where a member's bytes are. zipfile reaches a place inside one only by reading all before it."""
    if name not in members:
        raise zipfile.BadZipFile(f"it has no '{name}'")
    file.seek(members[name].header_offset)
    return members[name].header_offset + _LOCAL_HEADER.size + sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size)))
