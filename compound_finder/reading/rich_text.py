"""Rich Text Format.

striprtf decodes the characters and knows the groups that hold no text. But it drops notes and text boxes, and shows
hidden text, deletions and the targets of links, so the file is first rewritten without those.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_record
from compound_finder.reading.request import OpenFile

_TOKEN = re.compile(rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'[0-9a-fA-F]{2}|\\.|[{}]|[^\\{}]+", re.S)
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_ASIDES = (b"footnote", b"shptxt", b"dptxbxtext")
# Beside page furniture and comments: list numbers, and the copy of a shape that is kept for old programs.
_DROPPED = frozenset(
    b"""fldinst listtext pict shprslt annotation
    header headerf headerl headerr footer footerf footerl footerr""".split()
)
_BREAKS = frozenset(b"par cell nestcell row nestrow tab column sect page".split())
_CHARACTERS = frozenset(
    b"u line emdash endash emspace enspace qmspace bullet lquote rquote ldblquote rdblquote".split()
)
_CHARACTER_SETS = {b"mac": b"\\ansicpg10000 ", b"pc": b"\\ansicpg437 ", b"pca": b"\\ansicpg850 "}
_PARAGRAPH = b"\\par\\par "


@dataclass
class _Group:
    output: list[bytes]
    fallback_length: bytes = b"1"  # of what follows a Unicode character, for programs that cannot show it
    is_dropped: bool = False
    is_hidden: bool = False
    is_deleted: bool = False
    is_raised: bool = False


def read_rtf(file: OpenFile) -> Iterator[Document]:
    from striprtf.striprtf import rtf_to_text

    data = whole_record(file.stream).removeprefix(codecs.BOM_UTF8).lstrip()
    if not data.startswith(b"{\\rtf"):
        raise UnreadableFileError("not RTF: it does not start with {\\rtf")
    source = _source(_rewritten(data))
    encoding = "mac_roman" if "\\ansicpg10000" in source else file.options.encoding or "cp1252"
    text = rtf_to_text(source.replace("\\ansicpg10000", "\\ansi"), encoding, errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF counts in UTF-16
    yield Document(file.name, "\n\n".join(filter(None, map(str.strip, text.split("\n\n")))), file.name)


def _source(data: bytes) -> str:
    """Unescaped bytes are in the file's code page, though scripts that write RTF often put UTF-8 there."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _HIGH_BYTE.sub(lambda byte: b"\\'%x" % ord(byte[0]), data).decode()


def _rewritten(data: bytes) -> bytes:
    """The visible text alone, with notes and text boxes at the end."""
    outputs: list[list[bytes]] = [[]]
    groups = [_Group(outputs[0])]
    for token, word, number in _tokens(data):
        group = groups[-1]
        if token == b"{":
            groups.append(replace(group))
            group.output.append(token)
        elif token == b"}":
            groups.pop()
            groups[-1].output.append(token)
            if len(groups) == 1:
                body, *asides = (b"".join(output) for output in outputs)
                return body[:-1] + b"".join(b"{" + aside + b"}" for aside in asides) + b"}"
        elif group.is_dropped:
            continue
        elif word in _DROPPED:
            group.is_dropped = True
        elif word in _ASIDES:
            outputs.append([_PARAGRAPH, b"\\uc%b " % group.fallback_length])
            group.output, group.is_raised = outputs[-1], False
            group.is_dropped = group.is_hidden or group.is_deleted
        else:
            _apply(group, word, number)
            group.output.append(_shown(group, token, word))
    raise UnreadableFileError("cut short: a group is never closed")


def _tokens(data: bytes) -> Iterator[tuple[bytes, bytes | None, bytes | None]]:
    position = 0
    while token := _TOKEN.match(data, position):
        position = token.end()
        if token[1] == b"bin":  # so many raw bytes follow, braces among them
            position += max(int(token[2] or 0), 0)
        else:
            yield token[0], token[1], token[2]


def _apply(group: _Group, word: bytes | None, number: bytes | None) -> None:
    is_on = number != b"0"
    if word == b"plain":
        group.is_hidden = group.is_deleted = group.is_raised = False
    elif word == b"v":
        group.is_hidden = is_on
    elif word in (b"deleted", b"mvf"):
        group.is_deleted = is_on
    elif word in (b"super", b"up", b"sub", b"nosupersub"):
        group.is_raised = is_on and word in (b"super", b"up")
    elif word == b"uc":
        group.fallback_length = number or b"1"


def _shown(group: _Group, token: bytes, word: bytes | None) -> bytes:
    is_break = word in _BREAKS or token in (b"\\\n", b"\\\r")
    is_text = word in _CHARACTERS or (word is None and token != b"\\*")
    if (is_break or is_text) and (group.is_hidden or group.is_deleted):
        return b""
    if is_break:
        return _PARAGRAPH
    if word == b"upr":  # holds the same text twice, and the library would skip both
        return b""
    if word:
        # The space ends the word, which might otherwise run into text from which a neighbour was dropped.
        return _CHARACTER_SETS.get(word) or token.rstrip() + b" "
    if group.is_raised and re.fullmatch(rb"[\d\s,*()\[\]-]+", token):  # a mark, unlike the end of "22nd"
        return b" " * (b" " in token)
    return token
