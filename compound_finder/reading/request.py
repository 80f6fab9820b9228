"""What every reader is given."""

from dataclasses import dataclass
from typing import IO

from compound_finder.core.errors import CompoundFinderError


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    encoding: str | None = None
    text_field: str | None = None
    lines: bool = False

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise CompoundFinderError(f"--encoding {self.encoding} is not a known text encoding") from None


@dataclass(frozen=True)
class OpenFile:
    stream: IO[bytes]  # decompressed
    name: str
    options: ReadOptions
