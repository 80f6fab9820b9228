"""From a tree of elements to paragraphs, given the role that each element plays."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from lxml import etree

from compound_finder.reading.typeset import GAP


class Role(Enum):
    INLINE = auto()
    CHOICE = auto()  # inline, and the space between its children is only layout
    WORD = auto()  # inline, but never part of the word beside it
    BLOCK = auto()
    ASIDE = auto()  # a note: read after the paragraph that it interrupts
    RAISED = auto()  # a number above the line
    # The content of the rest is not read.
    SKIPPED = auto()  # a block
    UNSEEN = auto()  # as if it were not there
    MARK = auto()  # a reference to a note, or an index term
    CODE = auto()
    OBJECT = auto()  # a picture, formula or generated text
    SPACE = auto()
    NEW_LINE = auto()
    WORD_GOES_ON = auto()  # a line ends inside a word


# Surrogates, which parsed text cannot hold, stand in until a paragraph is complete.
_EDGE, _CODE, _NEW_LINE, _JOIN = map(chr, range(0xD800, 0xD804))
_IN_PLACE_OF = {
    Role.SKIPPED: "",
    Role.UNSEEN: "",
    Role.MARK: _EDGE,
    Role.CODE: _CODE,
    Role.OBJECT: GAP,
    Role.SPACE: "\n",
    Role.NEW_LINE: _NEW_LINE,
    Role.WORD_GOES_ON: _JOIN,
}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_HYPHEN_AT_LINE_END = re.compile(rf"(?<=[^\W\d][-‐\xad])[ \t]*[\r\n{_JOIN}][\s{_JOIN}]*(?=[a-z])")
_CODE_WITH_ENDING = re.compile(rf"{_CODE}(?:['’]?[a-z]{{1,3}}\b)?")  # the plural of `int` leaves no word "s"
_EDGE_IN_WORD = re.compile(rf"(?<=\w){_EDGE}+(?=\w)")
_JOINT = re.compile(rf" ?{_JOIN}[ {_JOIN}]*")
_LINE_END = re.compile(rf" ?{_NEW_LINE} ?")
_NOTE_MARKS = re.compile(r"[\d\s,;–*†‡§¶()\[\]↩-]*|\[\w{1,3}\]|\[[\w ]+ (?:\d+|needed)\]")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def roles(**names_by_role: str) -> dict[str, Role]:
    """From `inline="b i"` and the like."""
    return {name: Role[role.upper()] for role, names in names_by_role.items() for name in names.split()}


def name_of(element: Any) -> str:
    """Without namespace or prefix, in lower case; empty for a comment or no element."""
    tag = getattr(element, "tag", None)
    return tag.rpartition("}")[2].rpartition(":")[2].lower() if isinstance(tag, str) else ""


def all_text(element: Any) -> str:
    return "".join(element.itertext()).strip()


def is_note_mark(element: Any) -> bool:
    return bool(_NOTE_MARKS.fullmatch(all_text(element)))


def role_of_superscript(element: Any) -> Role:
    """A mark of a note or citation, a power, or part of a word such as 2nd and CD4+."""
    if any(name_of(each) in ("a", "xref", "ref", "link") for each in element.iter()):
        return Role.MARK
    text = all_text(element)
    if text.isdigit():
        return Role.RAISED
    return Role.MARK if text != "-" and is_note_mark(element) else Role.INLINE


def text_of(root: Any, role_of: Callable[[Any], Role]) -> str:
    paragraphs: list[list[str]] = [[]]
    current = paragraphs[0]
    open_elements: list[tuple[Role, list[str]]] = []
    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        if event == "start":
            role = role_of(element)
            open_elements.append((role, current))
            if role in (Role.BLOCK, Role.SKIPPED, Role.ASIDE):
                paragraphs.append(current := [])
            if role in _IN_PLACE_OF or role is Role.RAISED:
                current.append(_IN_PLACE_OF[role] if role in _IN_PLACE_OF else _raised(element))
                walk.skip_subtree()
            elif role is not Role.CHOICE:
                current.append(_EDGE * (role is Role.WORD) + (element.text or ""))
            continue
        if event == "end":
            role, interrupted = open_elements.pop()
            if role is Role.BLOCK:
                paragraphs.append(current := [])
            elif role is Role.ASIDE:
                current = interrupted
            if role in (Role.WORD, Role.ASIDE):
                current.append(_EDGE)
        if not (open_elements and open_elements[-1][0] is Role.CHOICE):
            current.append(element.tail or "")
    flowed = (_flowed(text) for parts in paragraphs if (text := "".join(parts).strip()))
    return "\n\n".join(paragraph for paragraph in flowed if paragraph.strip(f"{GAP} \n"))


def _raised(element: Any) -> str:
    return "".join(element.itertext()).translate(_RAISED_DIGITS)


def _flowed(paragraph: str) -> str:
    """Line breaks in markup are spaces, but one after a hyphen is kept so that the word can be rejoined."""
    text = _EDGE_IN_WORD.sub(" ", _CODE_WITH_ENDING.sub(GAP, paragraph)).replace(_EDGE, "")
    text = _SPACES.sub(" ", _HYPHEN_AT_LINE_END.sub(_NEW_LINE, text))
    return _LINE_END.sub("\n", _JOINT.sub("", text)).strip()
