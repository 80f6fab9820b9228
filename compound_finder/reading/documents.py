"""The documents of one file, through any compression and archives."""

import hashlib
import io
import os
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import IO, NamedTuple

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError, cause_of
from compound_finder.core.limits import MAX_ARCHIVE_DEPTH
from compound_finder.files.decoding import whole_record
from compound_finder.files.mending import mend
from compound_finder.reading.compression import Allowance
from compound_finder.reading.formats import READERS, UNSUPPORTED, ZIP, format_of, reason_to_pass_over
from compound_finder.reading.pdf import join_pages
from compound_finder.reading.pdf.lines import Page
from compound_finder.reading.request import OpenFile, ReadOptions
from compound_finder.reading.sources import Source


class Parsed(NamedTuple):
    """All that came of reading a file."""

    documents: list[Document]
    problems: dict[str, str]
    fields_read: dict[str, None]


class SourceReader:
    """Iterates over a file's documents. Afterwards `problems` has a line for each unreadable file or member."""

    def __init__(
        self,
        source: Source,
        options: ReadOptions,
        passed_over: Counter[str],
        *,
        is_piped: bool = False,
        size: int | None = None,
    ) -> None:
        """With `size`, the file need not be on this machine: `parse` is given its content."""
        self.source, self.options, self._passed_over = source, options, passed_over
        self.problems: dict[str, str] = {}
        self.fields_read: dict[str, None] = {}
        self.name = source.name
        self.path = None if is_piped else Path(os.path.realpath(source.path))
        self.reading = {name: value for name, value in asdict(options).items() if value != getattr(ReadOptions, name)}
        if size is None:
            size = source.path.stat().st_size if source.path.is_file() else 0
        self.size = size
        self._allowance = Allowance(self.size)
        self._bytes_read = 0

    def position(self, characters: int) -> float:
        """About how far into the file on disk so many characters reach. Reading runs well ahead of that."""
        packing = self._bytes_read / self._allowance.spent if self._allowance.spent else 1
        return min(characters * packing, self._bytes_read)

    def digest(self) -> str | None:
        """Of the file's content alone; None if it cannot be read."""
        return self._hash.hexdigest()[:32] if self._hash else None

    def version_1_digest(self, place: Path) -> str | None:
        """What an index of version 1 recorded for this content at that place, read with these options."""
        if not self._hash:
            return None
        encoding, field, lines = self.options.encoding, self.options.text_field, self.options.lines
        digest = self._hash.copy()
        digest.update(os.fsencode(place) + f"ReadOptions({encoding=}, text_field={field!r}, {lines=})".encode())
        return digest.hexdigest()[:32]

    @cached_property
    def _hash(self) -> "hashlib._Hash | None":
        try:
            with self.source.path.open("rb") as file:
                return hashlib.file_digest(file, "sha256")
        except OSError:
            return None

    def __iter__(self) -> Iterator[Document]:
        with self._noting_problem(self.name), self.source.path.open("rb") as file:
            for document in self._finished(self._read(file, self.name, self.source.path.name, depth=0)):
                self._bytes_read = file.tell()
                yield document

    def parse(self, content: IO[bytes]) -> Parsed:
        documents: list[Document] = []
        with self._noting_problem(self.name):
            documents.extend(self._finished(self._read(content, self.name, self.source.path.name, depth=0)))
        return Parsed(documents, self.problems, self.fields_read)

    def documents(self, done: Parsed | list[Page] | None) -> Iterator[Document]:
        """As iterating does, from the work of other processes: all of it, a PDF's pages, or nothing."""
        if done is None:
            yield from self
            return
        self._bytes_read = self.size
        if isinstance(done, Parsed):
            self.problems |= done.problems
            self.fields_read |= done.fields_read
            yield from done.documents
        else:
            with self._noting_problem(self.name):
                yield from self._finished([join_pages(self.name, done)])

    def _finished(self, documents: Iterable[Document]) -> Iterator[Document]:
        mended = map(_mended, documents)
        return by_line(mended) if self.options.lines else mended

    def _read(self, stream: IO[bytes], name: str, file_name: str, depth: int) -> Iterator[Document]:
        suffix, compression = format_of(file_name)
        if suffix in UNSUPPORTED:
            raise UnreadableFileError(f"{suffix} files cannot be read: save it as {UNSUPPORTED[suffix]}")
        if compression:
            stream = self._allowance.unpacked(stream, compression)
        if suffix in (ZIP, ".parquet") and not stream.seekable():
            stream = io.BytesIO(whole_record(stream))
        if suffix == ZIP:
            yield from self._read_zip(stream, name, depth + 1)
        else:
            yield from READERS.get(suffix, READERS[""])(OpenFile(stream, name, self.options, self.fields_read))

    def _read_zip(self, stream: IO[bytes], name: str, depth: int) -> Iterator[Document]:
        if depth > MAX_ARCHIVE_DEPTH:
            raise UnreadableFileError(f"archives are nested past the limit of {MAX_ARCHIVE_DEPTH}")
        with zipfile.ZipFile(stream) as archive:
            members = []
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if reason := not member.is_dir() and reason_to_pass_over(member.filename):
                    self._passed_over[reason] += 1
                elif not member.is_dir():
                    members.append(member)
            # zipfile never gives more of a member than its header declares.
            self._allowance.spend(sum(member.file_size for member in members))
            for member in members:
                inner = f"{name}/{member.filename}"
                with self._noting_problem(inner), archive.open(member) as file:
                    yield from self._read(file, inner, member.filename, depth)

    @contextmanager
    def _noting_problem(self, name: str) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except EOFError:
            self.problems[name] = "cut short: the compressed data ends too early"
        except zipfile.BadZipFile as error:
            self.problems[name] = f"cut short, locked with a password or not of this format ({cause_of(error)})"
        except Exception as error:  # each format's library has errors of its own
            self.problems[name] = cause_of(error)


def _mended(document: Document) -> Document:
    """Tokens point into their text, so a reader that gives them mends it first."""
    text = mend(document.text) if document.tokens is None else document.text
    if text == document.text:
        return document
    edges = [0, *(offset for offset, _ in document.pages), len(document.text)]
    parts = [mend(document.text[start:end]) for start, end in pairwise(edges)] if document.pages else [text]
    pages = zip(accumulate(map(len, parts)), (page for _, page in document.pages), strict=False)
    return replace(document, text="".join(parts), pages=tuple(pages))


def by_line(documents: Iterable[Document]) -> Iterator[Document]:
    number = 0
    for document in documents:
        if document.tokens is not None:
            yield document
            continue
        number = number if document.continues else 0
        start = 0
        for line in io.StringIO(document.text, newline=""):
            number += 1
            name, pages = f"{document.id}:{number}", document.pages_between(start, start + len(line))
            yield Document(name, line.rstrip("\r\n"), document.source, document.metadata, pages=pages)
            start += len(line)
