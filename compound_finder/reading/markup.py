"""HTML, Markdown and XML. Blocks become paragraphs; tags, code and scripts become nothing."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_text
from compound_finder.files.table_writing import xml_safe
from compound_finder.reading.request import OpenFile

_HTML_INLINE = frozenset(
    """a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr q s small span strike
    strong sub time u wbr""".split()
)
_HTML_SILENT = frozenset("script style pre template noscript svg math nav select textarea iframe".split())
_XML_SILENT = frozenset("script style pre codeblock programlisting screen math teiheader".split())
_INLINE_CODE = frozenset({"code", "kbd", "samp", "tt", "codeph"})
_XML_WORDS = frozenset({"w", "c", "pc", "tok", "token"})  # corpora that wrap every word
_GAP = "…"  # in place of inline code: the sentence goes on, a noun sequence does not
_SPACES = re.compile(r"[ \t\r\n\f]+")
_WORD_BROKEN_AT_LINE_END = re.compile(r"(?<=[^\W\d][-‐\xad])[ \t]*[\r\n]\s*(?=[a-z])")
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*[\r\n]+[\w-]+ *[:=].*?[\r\n](?:\1|\.\.\.)\s", re.S)
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")


def read_html(file: OpenFile) -> Iterator[Document]:
    yield Document(file.name, _html_text(whole_text(file.stream, file.options.encoding)), file.name)


def read_markdown(file: OpenFile) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", whole_text(file.stream, file.options.encoding))
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    yield Document(file.name, _html_text(page), file.name)


def read_xml(file: OpenFile) -> Iterator[Document]:
    source = _DECLARATION.sub("", whole_text(file.stream, file.options.encoding))
    if not source.strip():
        return
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True, remove_pis=True)
    try:
        root = etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFileError(f"broken XML: {error.msg}") from None
    mixed: dict[Any, bool] = {}

    def is_inline(element: Any, name: str) -> bool:
        """XML does not say which elements are inline, but those that stand amid text are."""
        parent = element.getparent()
        if parent is not None and parent not in mixed:
            mixed[parent] = any((text or "").strip() for text in [parent.text, *(c.tail for c in parent)])
        is_block = name in ("p", "para", "li", "item", "entry", "cell", "td", "title", "head", "note", "br")
        return name in _XML_WORDS or (mixed.get(parent, False) and not is_block)

    yield Document(file.name, _text_of(root, is_inline, _XML_SILENT), file.name)


def _html_text(source: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(xml_safe(source).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise UnreadableFileError("elements are nested too deeply")
    if root is None:
        return ""
    # Text after a stray </html> becomes a second root.
    roots = [root, *root.itersiblings("html")]
    return "\n\n".join(_text_of(each, lambda _, name: name in _HTML_INLINE, _HTML_SILENT) for each in roots)


def _text_of(root: Any, is_inline: Callable[[Any, str], bool], silent: frozenset[str]) -> str:
    paragraphs: list[list[str]] = [[]]
    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        if isinstance(element.tag, str):
            name = element.tag.rpartition("}")[2].lower()
            if name not in _INLINE_CODE and not is_inline(element, name):
                paragraphs.append([])
            if event == "start" and (name in silent or name in _INLINE_CODE):
                paragraphs[-1].append(_GAP * (name in _INLINE_CODE))
                walk.skip_subtree()
            elif event == "start":
                paragraphs[-1].append(element.text or "")
        elif element.tag is etree.Entity and event == "start":
            character = html.unescape(element.text)
            paragraphs[-1].append(_GAP if character == element.text else character)
        if event != "start":
            paragraphs[-1].append(element.tail or "")
    return "\n\n".join(filter(None, (_flowed("".join(parts)) for parts in paragraphs)))


def _flowed(paragraph: str) -> str:
    """Line breaks in markup are spaces, but one after a hyphen is kept so that the word can be rejoined."""
    return "\n".join(_SPACES.sub(" ", line) for line in _WORD_BROKEN_AT_LINE_END.split(paragraph)).strip()
