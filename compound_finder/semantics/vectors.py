"""Named vectors, and word2vec's file formats."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import IO, Self

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import UnreadableFileError, naming_file
from compound_finder.files.decoding import text_lines
from compound_finder.files.destination import Destination
from compound_finder.reading.compression import COMPRESSORS, DECOMPRESSORS
from compound_finder.reading.formats import format_of


def unit(vectors: Array) -> Array:
    """Scaled to length 1 along the last axis. A zero vector stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def cosine(a: Array, b: Array) -> Array:
    return np.einsum("...i,...i->...", unit(a), unit(b))


@dataclass(frozen=True)
class Vectors:
    """A vector for each name. The words of a compound are joined by underscores, as `mark` joins them."""

    names: list[str]
    matrix: Array

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def unit(self) -> Array:
        return unit(self.matrix)

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(np.ascontiguousarray(self.matrix).data).hexdigest()[:20]

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {name: row for row, name in reversed(list(enumerate(self.names)))}

    def row(self, name: str) -> int:
        """The row of this name, failing that of it in lower case or capitalised, or -1."""
        name = name.replace(" ", "_")
        return next((self._row_of[n] for n in (name, name.lower(), name.capitalize()) if n in self._row_of), -1)

    def nearest(self, vector: Array, top: int, without: Sequence[int] = ()) -> pd.DataFrame:
        similarity = self.unit @ unit(vector).astype(np.float32)
        order = np.argsort(-similarity, kind="stable")
        rows = order[~np.isin(order, without)][:top]
        names = [self.names[row].replace("_", " ") for row in rows.tolist()]
        return pd.DataFrame({"neighbour": names, "similarity": similarity[rows].astype(np.float64)})

    def save(self, destination: Destination) -> None:
        """In word2vec's binary format if the extension is .bin, else in its text format; compressed if it says so."""
        suffix, compression = format_of(destination.path.name)
        is_binary = suffix == ".bin"
        numbers = " ".join(["%.6g"] * self.matrix.shape[1])
        with destination.open() as raw, COMPRESSORS.get(compression, nullcontext)(raw) as file:
            file.write(b"%d %d\n" % self.matrix.shape)
            for name, vector in zip(self.names, self.matrix, strict=True):
                body = vector.astype("<f4").tobytes() if is_binary else (numbers % tuple(vector.tolist())).encode()
                file.write(name.encode() + b" " + body + b"\n")

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """From word2vec's binary (.bin) or text format, compressed or not. Text may lack the header."""
        suffix, compression = format_of(Path(path).name)
        with naming_file(path), Path(path).open("rb") as file:
            stream = io.BufferedReader(DECOMPRESSORS[compression](file)) if compression else file
            entries = list(_binary_entries(stream) if suffix == ".bin" else _text_entries(text_lines(stream)))
            if not entries:
                raise UnreadableFileError("holds no vectors")
            matrix = np.stack([vector for _, vector in entries])
            if not np.isfinite(matrix).all():
                raise UnreadableFileError(
                    f"the vector of '{entries[np.isfinite(matrix).all(axis=1).argmin()][0]}' is not finite"
                )
        return cls([name for name, _ in entries], matrix)


def _text_entries(lines: Iterable[str]) -> Iterator[tuple[str, Array]]:
    promised = size = found = 0
    for number, line in enumerate(lines, 1):
        cells = line.strip(" \t\r\n").replace("\t", " ").split(" ")
        if not size and len(cells) == 2 and all(map(str.isdigit, cells)):
            promised, size = map(int, cells)
        elif cells != [""]:
            size = size or len(cells) - 1
            try:
                vector = np.array(cells[1:], np.float32).reshape(max(size, 1))
            except ValueError:
                raise UnreadableFileError(
                    f"line {number}: expected a word and {size} numbers, as word2vec writes"
                ) from None
            found += 1
            yield cells[0], vector
    if found < promised:
        raise UnreadableFileError(f"cut short: it has {found:,} of {promised:,} vectors")


def _binary_entries(stream: IO[bytes]) -> Iterator[tuple[str, Array]]:
    header = stream.readline(100).split()
    if len(header) != 2 or not all(map(bytes.isdigit, header)):
        raise UnreadableFileError("not in word2vec's binary format")
    count, size = map(int, header)
    for found in range(count):
        name = b"".join(takewhile(lambda byte: byte not in b" ", iter(lambda: stream.read(1), b"")))
        data = stream.read(4 * size)
        if len(data) < 4 * size:
            raise UnreadableFileError(f"cut short: it has {found:,} of {count:,} vectors")
        # word2vec cuts long words in the middle of a character.
        yield name.strip().decode(errors="replace"), np.frombuffer(data, "<f4")
