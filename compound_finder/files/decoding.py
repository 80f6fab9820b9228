"""Bytes to text."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from typing import IO, Any, AnyStr

from charset_normalizer import from_bytes

from compound_finder.core.errors import UnreadableFileError
from compound_finder.core.limits import MAX_RECORD_BYTES
from compound_finder.files.mending import mend

BLOCK_BYTES = 32 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # where several fit, the earlier is meant
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def decode(data: bytes) -> str:
    # A high threshold, because formulas and tables look like noise to the library but are good text.
    matches = from_bytes(data.removeprefix(codecs.BOM_UTF8), cp_isolation=_ENCODINGS, threshold=1000)
    best = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if best is None or "\0" in str(best):
        raise UnreadableFileError("not text in UTF-8, UTF-16 or Windows-1252: if it is text, give `encoding`")
    text = str(best)
    if best.encoding.startswith("utf") or mend(text) == text:
        return text
    # It looks garbled, so it is UTF-8 with stray bytes. Read as that, it also keeps what mending would miss: Škoda.
    return data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)


def text_blocks(stream: IO[bytes], encoding: str | None = None) -> Iterator[str]:
    """The stream's text in blocks of whole lines, with line ends as they are."""
    if not encoding:
        yield from map(decode, _whole_lines(stream))
        return
    try:
        for block in _whole_lines(io.TextIOWrapper(stream, encoding, newline="")):
            yield block.removeprefix("\ufeff")
    except UnicodeError:
        raise UnreadableFileError(f"not text in {encoding}: give another `encoding`") from None


def text_lines(stream: IO[bytes], encoding: str | None = None) -> Iterator[str]:
    for block in text_blocks(stream, encoding):
        # Not splitlines, which also breaks at separators that JSON and CSV allow inside a value.
        yield from io.StringIO(block, newline="")


def whole_text(stream: IO[bytes], encoding: str | None = None) -> str:
    return "".join(text_blocks(io.BytesIO(whole_record(stream)), encoding))


def whole_record(stream: IO[bytes]) -> bytes:
    """All of a file whose format cannot be read in parts."""
    data = stream.read(MAX_RECORD_BYTES + 1)
    check_record_size(len(data), "the file")
    return data


def check_record_size(size: int, what: str) -> None:
    if size > MAX_RECORD_BYTES:
        raise UnreadableFileError(f"{what} is past the limit of {MAX_RECORD_BYTES >> 20} MB for one record")


def _whole_lines(stream: IO[AnyStr]) -> Iterator[AnyStr]:
    while block := stream.read(BLOCK_BYTES):
        block += stream.readline(MAX_RECORD_BYTES + 1)
        if len(block) > MAX_RECORD_BYTES:
            line_start = block.rfind("\n" if isinstance(block, str) else b"\n", 0, BLOCK_BYTES) + 1
            check_record_size(len(block) - line_start, "a line")
        yield block


def json_value(text: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise UnreadableFileError(f"line {line}: broken JSON ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise UnreadableFileError(f"line {first_line}: JSON nested too deeply") from None


def json_lines(lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """Each value with its line number."""
    for number, line in enumerate(lines, 1):
        # A byte order mark turns up in the middle where files were joined.
        if stripped := line.lstrip("\ufeff").strip().strip("\x1a"):
            yield number, json_value(stripped, number)
