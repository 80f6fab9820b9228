"""What every reader is given."""

from dataclasses import dataclass, field
from typing import IO

from compound_finder.core.errors import OptionError
from compound_finder.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    encoding: str | None = option(None, "For text that is not in UTF-8, UTF-16 or Windows-1252.")
    text_field: str | None = option(None, "The column or field with the text.")
    lines: bool = option(False, "Make every line a document.")

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise OptionError(f"`encoding='{self.encoding}'` is not a known text encoding") from None


@dataclass(frozen=True)
class OpenFile:
    stream: IO[bytes]  # decompressed
    name: str
    options: ReadOptions
    fields_read: dict[str, None] = field(default_factory=dict)  # a reader of records notes where it found the text
