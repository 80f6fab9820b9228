"""Compressed streams, and a bound on what they unpack to."""

import bz2
import copy
import gzip
import io
import lzma
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import zstandard

from compound_finder.core.errors import UnreadableFileError
from compound_finder.core.limits import MAX_EXPANSION, allowed_expansion

_PROBE_BYTES = 2**22


class Allowance:
    """How much one file on disk may still unpack to, over all its members and layers."""

    def __init__(self, packed_bytes: int) -> None:
        self._total = allowed_expansion(packed_bytes)
        self.spent = 0

    def spend(self, size: int) -> None:
        self.spent += size
        if self.spent > self._total:
            raise UnreadableFileError(
                f"unpacks to over {self._total >> 20} MB, the limit for an archive of its size: "
                "if that is right, unpack it first"
            )

    def unpacked(self, packed: IO[bytes], compression: str) -> IO[bytes]:
        decompress = DECOMPRESSORS[compression]
        if packed.seekable():
            # If the start is suspect, find out about the rest now, not after minutes of tagging.
            trial = io.BufferedReader(_Metered(decompress(packed), copy.copy(self)))
            if len(trial.read(_PROBE_BYTES)) > MAX_EXPANSION * packed.tell() // 10:
                while trial.read(_PROBE_BYTES):
                    pass
            packed.seek(0)
        return io.BufferedReader(_Metered(decompress(packed), self))


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), 2**20))
        self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


class _Zstd(io.RawIOBase):
    """zstandard's own stream reader takes a truncated file for a whole one."""

    _STEP = 1024  # small, since four bytes can unpack to 128 kB

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._frame = zstandard.ZstdDecompressor(max_window_size=2**31).decompressobj()
        self._ready = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready:
            packed = (self._frame.eof and self._frame.unused_data) or self._stream.read(self._STEP)
            if not packed and self._frame.eof:
                return 0
            if not packed:
                raise EOFError
            if self._frame.eof:
                self._frame = zstandard.ZstdDecompressor(max_window_size=2**31).decompressobj()
            self._ready = memoryview(self._frame.decompress(packed))
        size = min(len(buffer), len(self._ready))
        buffer[:size], self._ready = self._ready[:size], self._ready[size:]
        return size


DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _Zstd,
    ".zstd": _Zstd,
}
# Each leaves the file under it open.
COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
    ".bz2": partial(bz2.BZ2File, mode="wb"),
    ".xz": partial(lzma.LZMAFile, mode="wb"),
    **dict.fromkeys([".zst", ".zstd"], lambda file: zstandard.ZstdCompressor().stream_writer(file, closefd=False)),
}
