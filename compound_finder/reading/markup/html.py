"""HTML: what a browser shows, without the navigation and code."""

import io
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_record, whole_text
from compound_finder.files.table_writing import xml_safe
from compound_finder.reading.markup.flow import (
    Role,
    all_text,
    is_note_mark,
    name_of,
    role_of_superscript,
    roles,
    text_of,
)
from compound_finder.reading.request import OpenFile
from compound_finder.reading.xml_parsing import parse_xml

# As in the standard's section on rendering, every other element is inline.
ROLES = roles(
    block="""address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu ol p section
    summary table tbody td tfoot th thead title tr ul""",
    skipped="listing nav plaintext pre search xmp",
    unseen="datalist del noembed noframes noscript rp rt script style template",
    code="code kbd samp tt",
    object="audio canvas iframe img input math meter progress select svg textarea video",
    aside="s strike",
    new_line="br",
)
# Values of `class`, `role` and `epub:type`: those of the standards, and those that generators of manuals write.
_NAVIGATION = frozenset(
    """nav navbar navigation navheader navfooter navbox breadcrumb breadcrumbs pagination menubar toc toctree-wrapper
    table-of-contents list-of-figures list-of-tables list-of-examples list-of-equations indexdiv indextable
    sphinxsidebar skip-link landmarks page-list doc-toc doc-index doc-pagelist""".split()
)
_PAGE_FURNITURE_ROLES = frozenset("banner contentinfo menu search toolbar".split())
_NAVIGATION_IF_LINKS = _NAVIGATION | {"header", "footer", "menu", "sidebar", "related", "contents", "index"}
_UNSEEN = frozenset("sr-only visually-hidden screen-reader-text headerlink mw-editsection".split())
_MARKS = frozenset(
    """noteref doc-noteref backlink doc-backlink pagebreak doc-pagebreak pagenum footnote-ref footnote-reference
    footnote-backref""".split()
)
_FORMULAS = frozenset("math katex mathjax".split())
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all)", re.I)
_DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*(?:(inline)\s*(?:;|$)|block|flex|grid|list-item|table)", re.I)
_BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def read_html(file: OpenFile) -> Iterator[Document]:
    yield Document(file.name, html_text(_decoded(whole_record(file.stream), file.options.encoding)), file.name)


def read_xhtml(file: OpenFile) -> Iterator[Document]:
    yield Document(file.name, xhtml_text(whole_record(file.stream), file.options.encoding), file.name)


def xhtml_text(data: bytes, encoding: str | None) -> str:
    try:
        return page_text(parse_xml(data, encoding))
    except UnreadableFileError:  # much that is called XHTML is only HTML
        return html_text(_decoded(data, encoding))


def html_text(source: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(xml_safe(source).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise UnreadableFileError("elements are nested too deeply")
    if root is None:
        return ""
    # Text after a stray </html> becomes a second root.
    return "\n\n".join(filter(None, map(page_text, [root, *root.itersiblings("html")])))


def page_text(root: Any) -> str:
    # The window's title repeats the heading, and often the name of the site.
    has_heading = next(root.iter(*(f"{{*}}h{level}" for level in range(1, 7))), None) is not None
    return text_of(root, lambda each: Role.SKIPPED if has_heading and name_of(each) == "title" else _role_of(each))


def _decoded(data: bytes, encoding: str | None) -> str:
    """libxml2 would take an undeclared page for Latin-1, and does not know the web's names for encodings."""
    from w3lib.encoding import html_body_declared_encoding, to_unicode

    declared = None if encoding or data.startswith(_BYTE_ORDER_MARKS) else html_body_declared_encoding(data)
    if declared and not declared.startswith("utf"):
        return to_unicode(data, declared)
    return whole_text(io.BytesIO(data), encoding)


def _role_of(element: Any) -> Role:
    name = name_of(element)
    role = ROLES.get(name, Role.INLINE)
    if name in ("html", "body"):  # often hidden until a script has run
        return role
    kinds = _kinds(element)
    if _is_hidden(element) or kinds & _UNSEEN:
        return Role.UNSEEN
    if kinds & _MARKS:
        return Role.MARK if role is Role.INLINE else Role.UNSEEN
    if _is_navigation(element, name, kinds):
        return Role.SKIPPED
    if kinds & _FORMULAS and name in ("span", "div"):
        return Role.OBJECT
    if role in (Role.INLINE, Role.BLOCK) and (display := _DISPLAY.search(element.get("style", ""))):
        return Role.INLINE if display[1] else Role.BLOCK
    if name == "sup":
        return role_of_superscript(element)
    return _role_of_link(element) if name == "a" and element.get("href") else role


def _kinds(element: Any) -> set[str]:
    attributes = ("class", "role", "epub:type", "{http://www.idpf.org/2007/ops}type")
    return {kind for attribute in attributes for kind in element.get(attribute, "").lower().split()}


def _is_hidden(element: Any) -> bool:
    return (
        element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or bool(_HIDING_STYLE.search(element.get("style", "")))
    )


def _is_navigation(element: Any, name: str, kinds: set[str]) -> bool:
    if element.get("role") in _PAGE_FURNITURE_ROLES:
        return True
    if kinds & _NAVIGATION:
        # Such a class is also given to what wraps a page that has navigation.
        return next(element.iter("{*}main", "{*}article", "{*}h1"), None) is None or _is_mostly_links(element)
    if name == "footer":
        owners = ("article", "aside", "blockquote", "figure", "main", "section")
        return not any(name_of(each) in owners for each in element.iterancestors())
    # An id may come from a heading, so a section about navigation has one too.
    hints = {name, element.get("id", "").lower(), *kinds}
    return bool(hints & _NAVIGATION_IF_LINKS) and ROLES.get(name) is Role.BLOCK and _is_mostly_links(element)


def _is_mostly_links(element: Any) -> bool:
    links = ["".join(all_text(link).split()) for link in element.iter("{*}a") if link.get("href")]
    return len(links) > 1 and 3 * sum(map(len, links)) > 2 * len("".join(all_text(element).split()))


def _role_of_link(link: Any) -> Role:
    if link.get("class") == "xref" and link.get("title"):
        return Role.OBJECT  # DocBook repeats the heading that it points to
    if "#" in link.get("href") and is_note_mark(link):
        is_raised = any(name_of(child) == "sup" for child in link)
        if is_raised or not all_text(link).isdigit():
            return Role.MARK
    # Links that touch are kept apart by a style sheet.
    previous = link.getprevious()
    touches = name_of(previous) == "a" and not previous.tail and previous.get("href") not in (None, link.get("href"))
    return Role.BLOCK if touches else Role.INLINE
