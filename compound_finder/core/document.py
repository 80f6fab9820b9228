"""The unit that readers yield."""

from dataclasses import dataclass, field
from typing import Any

from compound_finder.core.tokens import Tokens


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    source: str = ""  # the file, as the user named it
    metadata: dict[str, Any] = field(default_factory=dict)
    tokens: Tokens | None = None  # where the input is tagged already
    continues: bool = False  # more text of the document before, since long ones come in parts
