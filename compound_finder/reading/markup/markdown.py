"""Markdown: CommonMark, with the tables, footnotes, formulas and admonitions of its usual dialects."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_text
from compound_finder.reading.markup.flow import Role
from compound_finder.reading.markup.html import ROLES, html_text
from compound_finder.reading.request import OpenFile
from compound_finder.reading.typeset import GAP

MAX_NESTING = 200  # a level of a list counts twice

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n+(?:#.*\n+)*[\w\"'.-]+ *[:=](?s:.*?)\n(?:\1|\.\.\.)(?:\s|\Z)",
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(?:\s[^<>]*)?(?<!/)>")
_EMPTY_ELEMENTS = frozenset("br hr img input wbr".split())
_HIDE_THEIR_CONTENT = {"title", *(name for name, role in ROLES.items() if role is not Role.BLOCK)} - _EMPTY_ELEMENTS
_TEMPLATE_TAG = re.compile(r"\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}")
_NOT_PROSE = re.compile(r"^\[(?:![A-Za-z]+|[ xX]|TOC)\]|\{:? ?[#.][^{}]*\}|\[\^[^\[\]\s]+\]")
_CONTAINER_FENCE = re.compile(r"^[ \t]*:{3,}.*", re.M)


def read_markdown(file: OpenFile) -> Iterator[Document]:
    source = re.sub(r"\r\n?", "\n", whole_text(file.stream, file.options.encoding))
    source = _CONTAINER_FENCE.sub("", _FRONT_MATTER.sub("", source))
    parser, references = _parser(), dict[str, Any]()
    tokens = parser.parse(_without_mentioned_tags(source), references)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):  # the parser drops what lies deeper
        raise UnreadableFileError("lists or quotations are nested too deeply")
    for token in tokens:
        _clean(token.children or [])
    yield Document(file.name, html_text(parser.renderer.render(tokens, parser.options, references)), file.name)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.admon import admon_plugin
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(admon_plugin).use(deflist_plugin).use(footnote_plugin, inline=False)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_blank_lines=False, double_inline=True)
    # Notes stay where they are written, so that one without a reference is read too.
    parser.disable("footnote_tail")
    for name in "footnote_ref", "footnote_reference_open", "footnote_reference_close":
        parser.add_render_rule(name, lambda *_: "")
    return parser


def _without_mentioned_tags(source: str) -> str:
    """A tag such as <script> that is never closed would take the rest of the file with it."""
    tags = [tag for tag in _TAG.finditer(source) if tag[2].lower() in _HIDE_THEIR_CONTENT]
    mentioned = {tags[number].start() for number in _unclosed(tags)}
    return _TAG.sub(lambda tag: GAP if tag.start() in mentioned else tag[0], source)


def _unclosed(tags: list[re.Match[str]]) -> list[int]:
    opened: dict[str, list[int]] = {}
    for number, tag in enumerate(tags):
        waiting = opened.setdefault(tag[2].lower(), [])
        if not tag[1]:
            waiting.append(number)
        elif waiting:
            waiting.pop()
    return [number for waiting in opened.values() for number in waiting]


def _clean(tokens: list[Any]) -> None:
    """Within one paragraph: a tag that is not closed is a placeholder, as in "give the <name> option"."""
    tagged = [
        (token, tag)
        for token in tokens
        if token.type == "html_inline" and (tag := _TAG.fullmatch(token.content))
        if tag[2].lower() not in _EMPTY_ELEMENTS and ROLES.get(tag[2].lower()) is not Role.BLOCK
    ]
    for number in _unclosed([tag for _, tag in tagged]):
        tagged[number][0].content = GAP
    for token in tokens:
        if token.type == "text":
            token.content = _NOT_PROSE.sub("", _TEMPLATE_TAG.sub(GAP, token.content))
