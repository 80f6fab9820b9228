"""The prose of one translatable string, without its tags, placeholders and accelerator marks."""

import html
import re

from compound_finder.english.dictionary import is_known
from compound_finder.reading import typeset

GAP = f" {typeset.GAP} "  # in place of a value, which may touch a word
UNKNOWN_CODE = "\ufffc"  # an inline code that does not say what it stands for

_TAG = re.compile(r"</?([A-Za-z][\w:.-]*|\d+)(?:\s[^<>]*)?/?>")
_FORMATTING = frozenset("a b big cf em emphasis font i link mark s small span strong sub sup u wbr".split())
_BLOCKS = frozenset("blockquote dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p para table td th title tr ul".split())
_RAISED_MARK = re.compile(r"<sup>[\W\d]{1,20}?</sup>", re.I)
_CODE = re.compile(r"<(code|kbd|samp|tt)>[^<]*</\1>|``[^`]+``", re.I)
_ENTITY = re.compile(r"&#?\w[\w.]*;")
_PLACEHOLDER = re.compile(
    r"""%[A-Z][A-Z_\d]+\b%?                                                    # %NAME%
      | (?<!\d)%(?:\d+\$|\([\w.]+\))?[-+\#0']?[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|[jzL])?[A-Za-z@]  # printf
      | %\d+ | \$\(\w+\) | \$\w+\$?
      | \{\{[^{}]*\}\} | [$%]?\{[^{}\s,]*(?:,[^{}]*)?\}""",
    re.X,
)
# ICU messages hold prose in braces: {count, plural, one {# pump} other {# pumps}}
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\d+)?")
_BRANCH = re.compile(r"(?:(?<=\0)|\})\s*=?\w+\s*\{")
_MARKED_WORD = re.compile(r"(?<![\w/.&~-])([^\W_]*(?:-[^\W_]+)?-?)([&_~])([^\W\d_]+)(?![\w/&~]|\.\w)")
_APPENDED_ACCELERATOR = re.compile(r"\([&_~]\w\)")
_CODE_IN_WORD = re.compile(rf"\b([^\W\d_]+){UNKNOWN_CODE}+([^\W\d_]+)")
# A line that starts in lower case goes on with the sentence; others are items, as are cells between tabs.
_BREAK = re.compile(r"\t|\n *\n|\n(?! *[a-z])")


def message_paragraphs(message: str) -> list[str]:
    text = _RAISED_MARK.sub("", _CODE.sub(GAP, message.replace("\r\n", "\n")))
    text = _TAG.sub(_tag_text, text)
    text = _ENTITY.sub(_entity_text, text)
    if _CHOICE.search(text):
        text = _BRANCH.sub("\t", _CHOICE.sub("\0", text)).replace("\0", "")
        text = re.sub(r"[{}#]", GAP, _PLACEHOLDER.sub(GAP, text))
    text = _PLACEHOLDER.sub(GAP, text.replace("%%", "\0")).replace("\0", "%")
    text = _MARKED_WORD.sub(_without_accelerator, _APPENDED_ACCELERATOR.sub("", text)).replace("&&", "&")
    text = _CODE_IN_WORD.sub(_rejoined, text).replace(UNKNOWN_CODE, GAP)
    paragraphs = (" ".join(part.split()) for part in _BREAK.split(text))
    return [paragraph for paragraph in paragraphs if paragraph.strip("… ")]


def code_text(native: str) -> str | None:
    """What the original markup behind an inline code does to the text, if that is known."""
    tag = _TAG.fullmatch(native.strip())
    if tag and tag[1].lower() in {*_FORMATTING, *_BLOCKS, "br"}:
        return tag[0]
    character = html.unescape(native)
    return character if character.isspace() or character in ("-", "‑", "\xad", "&") else None


def _tag_text(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in _FORMATTING or name.isdigit():
        return ""
    return "\n" if name == "br" else "\n\n" if name in _BLOCKS else GAP


def _entity_text(entity: re.Match[str]) -> str:
    # The library also expands the start of a name, as in &notice;
    character = html.unescape(entity[0])
    return GAP if len(character) > 2 else character


def _without_accelerator(word: re.Match[str]) -> str:
    """&Open, Sa_ve and E~xit lose their mark; R&D and file_name are left alone."""
    before, _, after = word.groups()
    if not before or before.endswith("-"):
        return before + after
    whole = before.rpartition("-")[2] + after
    is_word = is_known(whole.lower()) and whole.istitle()
    return before + after if is_word or (after.islower() and _are_one_word(before, after)) else word[0]


def _rejoined(halves: re.Match[str]) -> str:
    return halves[1] + halves[2] if _are_one_word(halves[1], halves[2]) else halves[0]


def _are_one_word(start: str, end: str) -> bool:
    are_words = all(len(half) > 3 and is_known(half.lower()) for half in (start, end))
    return is_known((start + end).lower()) and not are_words
