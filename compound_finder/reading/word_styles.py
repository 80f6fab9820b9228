"""What the styles of a Word document say about a run of text (ECMA-376 part 1, 17.7)."""

import re
from typing import Any, NamedTuple

from compound_finder.reading.office_package import attribute
from compound_finder.reading.xml_parsing import local_name

_OFF = ("0", "false", "off")
_CODE_WORDS = frozenset("code codeblock sourcecode preformatted verbatim".split())
_BESIDE_CODE_WORDS = frozenset("block char example html inline line listing program sample snippet source text".split())
_FIXED_PITCH = re.compile(r"mono\b|courier|consol|menlo|monaco|typewriter|\bcode\b", re.I)
_CONTENTS = re.compile(r"toc \d|table of figures", re.I)  # built-in styles keep these names in every language


class Look(NamedTuple):
    """None where nothing is said."""

    hidden: bool | None = None
    superscript: bool | None = None
    lifted: bool | None = None
    font: str | None = None

    def over(self, base: "Look") -> "Look":
        return Look._make(inherited if own is None else own for own, inherited in zip(self, base, strict=True))


class Style(NamedTuple):
    look: Look = Look()
    is_code: bool = False
    is_contents: bool = False


class Styles:
    def __init__(self, root: Any) -> None:
        elements = [] if root is None else root.findall("{*}style")
        self._elements = {attribute(each, "styleId"): each for each in elements}
        self._default_ids = {
            attribute(each, "type"): attribute(each, "styleId")
            for each in elements
            if attribute(each, "default", "0") not in _OFF
        }
        self._default_look = _look_of(None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._resolved: dict[str, Style] = {}

    def named(self, reference: Any, kind: str) -> Style:
        """The style that an element such as `pStyle` refers to; without one, the default of that kind."""
        key = attribute(reference, "val") or self._default_ids.get(kind, "")
        if key not in self._resolved:
            self._resolved[key] = self._resolve(key)
        return self._resolved[key]

    def look_of_run(self, properties: Any, *styles: Style) -> Look:
        """The styles are those of its table, its paragraph and itself."""
        look = self._default_look
        for style in styles:
            look = style.look.over(look)
        # Hiding is a toggle: of two kinds of style that both hide, the second shows again.
        hidden = self._default_look.hidden or sum(bool(style.look.hidden) for style in styles) % 2 == 1
        return _look_of(properties).over(look._replace(hidden=hidden))

    def _resolve(self, key: str) -> Style:
        look, names, seen, link = Look(), [], set(), key
        while link in self._elements and link not in seen:
            seen.add(link)
            element = self._elements[link]
            look = look.over(_look_of(element.find("{*}rPr")))
            names.append(attribute(element.find("{*}name"), "val", link))
            link = attribute(element.find("{*}basedOn"), "val")
        names = names or [key]
        return Style(look, any(_is_code(name, look.font) for name in names), bool(_CONTENTS.fullmatch(names[0])))


def _look_of(properties: Any) -> Look:
    if properties is None:
        return Look()
    given = {local_name(each): each for each in properties}
    vanish, alignment, position = map(given.get, ("vanish", "vertAlign", "position"))
    return Look(
        None if vanish is None else attribute(vanish, "val") not in _OFF,
        None if alignment is None else attribute(alignment, "val") == "superscript",
        None if position is None else bool(re.match(r"[0.]*[1-9]", attribute(position, "val"))),
        attribute(given.get("rFonts"), "ascii") or None,
    )


def _is_code(name: str, font: str | None) -> bool:
    """True of "Source Code", but not of "Code of Conduct" or "Postcode"."""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    if not words & _CODE_WORDS or (font and not _FIXED_PITCH.search(font)):
        return False
    return words <= _CODE_WORDS | _BESIDE_CODE_WORDS
