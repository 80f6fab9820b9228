"""The unit that readers yield."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from compound_finder.core.tokens import Tokens

Pages = Sequence[tuple[int, str]]


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    source: str = ""  # the file, as the user named it
    metadata: dict[str, Any] = field(default_factory=dict)
    tokens: Tokens | None = None  # where the input is tagged already
    continues: bool = False  # more text of the document before, since long ones come in parts
    pages: Pages = ()  # offsets in `text`, rising, each with the page that begins there: "page 12", "slide 3"

    def pages_between(self, start: int, end: int) -> Pages:
        """The `pages` of a document that has only `text[start:end]`."""
        first = max(bisect_right(self.pages, start, key=itemgetter(0)) - 1, 0)
        stop = bisect_left(self.pages, end, key=itemgetter(0))
        return tuple((max(offset - start, 0), page) for offset, page in self.pages[first:stop])
