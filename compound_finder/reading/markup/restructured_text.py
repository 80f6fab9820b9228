"""reStructuredText, also as written for Sphinx. No other file is included and nothing is run."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

from lxml import etree

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_text
from compound_finder.files.table_writing import xml_safe
from compound_finder.reading.markup.flow import Role, role_of_superscript, roles, text_of
from compound_finder.reading.request import OpenFile
from compound_finder.reading.typeset import GAP

_ROLES = roles(
    inline="emphasis strong reference target inline abbreviation acronym subscript title_reference problematic",
    skipped="""literal_block doctest_block math_block comment substitution_definition label option_group field_name
    pending meta decoration""",
    mark="footnote_reference",
    code="literal",
    object="math image raw citation_reference substitution_reference",
)
# Docutils does not know Sphinx's directives and roles. Directives hold prose but for these, roles code but for these.
_WITHOUT_PROSE = frozenset(
    """code code-block sourcecode parsed-literal highlight include literalinclude raw math toctree index contents meta
    image autosummary doctest testcode testoutput testsetup testcleanup productionlist graphviz digraph graph mermaid
    uml plot ipython jupyter-execute tabularcolumns csv-table""".split()
)
_PROSE_AS_ARGUMENT = frozenset("seealso todo centered tab tab-item dropdown card note warning tip".split())
_VERSION_NOTES = frozenset("versionadded versionchanged versionremoved deprecated".split())
_PROSE_ROLES = frozenset("term dfn abbr guilabel menuselection index".split())
_DIRECTIVE = re.compile(r"\.\. +([\w:.+-]+?) ?::(?!\S)(.*)((?:\n[ \t]+\S.*)*)((?s:.*))")
_OPTION = re.compile(r"^[ \t]+:[\w-]+:(?!\S).*", re.M)
_ROLE = re.compile(r":([\w:.+-]+):`(.*)`", re.S)
_TABLE_RULES = re.compile(r"[-=+]{3,}|\||\s{2,}|\n")


def read_restructured_text(file: OpenFile) -> Iterator[Document]:
    source = whole_text(file.stream, file.options.encoding)
    root = etree.Element("document")
    try:
        document = _parsed(xml_safe(source))
        if document.children and document[0].tagname == "field_list":  # metadata
            del document[0]
        _add(document, root)
    except RecursionError:
        raise UnreadableFileError("blocks are nested too deeply") from None
    yield Document(file.name, text_of(root, _role_of), file.name)


def _parsed(source: str) -> Any:
    from docutils import frontend, utils
    from docutils.parsers.rst import Parser
    from docutils.transforms.references import Substitutions

    settings = frontend.get_default_settings(Parser)  # reads no configuration file
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5
    settings.syntax_highlight = "none"
    # A file with a longer line would be dropped. The limit also bounds what a substitution grows to.
    settings.line_length_limit = max([settings.line_length_limit, *map(len, source.expandtabs().splitlines())])
    document = utils.new_document("", settings)
    Parser().parse(source, document)
    Substitutions(document).apply()
    return document


def _add(node: Any, parent: Any) -> None:
    """Copy a node of docutils into an element."""
    element = etree.SubElement(parent, "inline" if node.tagname == "#text" else node.tagname)
    if node.tagname == "#text":
        element.text = node.astext()
    elif node.tagname == "problematic":
        element.text = _text_of_unknown_role(node.astext())
    elif node.tagname == "system_message":
        for quoted in node.children[1:]:
            if quoted.tagname == "literal_block":
                _add(_parsed(_prose_of_rejected_block(quoted.astext(), node[0].astext())), element)
    elif not (node.tagname == "topic" and "contents" in node["classes"]):
        for child in node.children:
            _add(child, element)


def _role_of(element: Any) -> Role:
    return role_of_superscript(element) if element.tag == "superscript" else _ROLES.get(element.tag, Role.BLOCK)


def _text_of_unknown_role(source: str) -> str:
    if not (role := _ROLE.fullmatch(source)):
        return GAP
    title, bracket, _ = role[2].partition("<")
    if role[1] in _PROSE_ROLES or (bracket and role[1] in ("ref", "doc", "download", "any")):
        return title.strip().replace("&", "")
    return GAP


def _prose_of_rejected_block(source: str, complaint: str) -> str:
    if directive := _DIRECTIVE.match(source):
        name, argument, next_lines, body = directive.groups()
        if name in _WITHOUT_PROSE:
            return ""
        if name in _VERSION_NOTES:
            argument = argument.strip().partition(" ")[2]
        elif name not in _PROSE_AS_ARGUMENT and argument.strip():  # a signature, perhaps of several lines
            argument = next_lines = ""
        return argument.strip() + textwrap.dedent(_OPTION.sub("", next_lines) + body)
    if complaint.startswith("Malformed table"):
        return "\n\n".join(cell.strip() for cell in _TABLE_RULES.split(source))
    # A heading with a short underline is kept by the parser; one that is out of place is not.
    is_lost_heading = complaint.startswith(("Unexpected section title", "Inconsistent title", "Title level"))
    return "\n".join(line for line in source.splitlines() if is_lost_heading and any(map(str.isalnum, line)))
