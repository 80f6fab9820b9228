"""HTML's character references, which an earlier conversion has often left in plain text."""

import html
import html.entities
import re

# Some have been escaped twice: &amp;#39;
ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,30});")


def character_of(entity: re.Match[str]) -> str:
    """The entity as it stands, if HTML has no such name."""
    name = entity[1]
    return html.unescape(f"&{name};") if name[0] == "#" or f"{name};" in html.entities.html5 else entity[0]


def without_entities(text: str) -> str:
    return ENTITY.sub(character_of, text) if "&" in text else text


def with_entities_as_spaces(text: str) -> str:
    """&nbsp; and its like as so many spaces, which keeps all offsets."""
    if "&" not in text:
        return text
    return ENTITY.sub(lambda entity: " " * len(entity[0]) if character_of(entity).isspace() else entity[0], text)
