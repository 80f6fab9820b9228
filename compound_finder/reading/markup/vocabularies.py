"""What the elements of DITA, JATS, DocBook and TEI do to the text. Names are in lower case."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from compound_finder.reading.markup.flow import Role, all_text, is_note_mark, name_of, roles


@dataclass(frozen=True)
class Vocabulary:
    roles: dict[str, Role]
    role_in_context: Callable[[Any, str], Role | None] = lambda element, name: None  # goes before `roles`


_COMMON = roles(
    inline="b i u em strong bold italic emphasis sub",
    word="w tok token",  # corpora that wrap every word
    block="p para li item entry cell td th title head note",
    aside="fn footnote",
    skipped="script style pre codeblock programlisting screen teiheader",
    mark="indexterm",
    code="code kbd samp tt codeph",
    object="math svg",
    new_line="br",
)
GENERIC = Vocabulary(_COMMON | roles(inline="c pc"))


def _dita_role(element: Any, name: str) -> Role | None:
    if name_of(element.getparent()) == "menucascade":
        return Role.BLOCK
    # A specialised element names its ancestry, from the most general: "+ topic/ph hi-d/b ".
    ancestry = [each.partition("/")[2] for each in element.get("class", "").lower().split()]
    role = next((DITA.roles[each] for each in [name, *reversed(ancestry)] if each in DITA.roles), None)
    is_filled_in_later = role is Role.INLINE and not all_text(element)  # by a key or other reference
    return Role.OBJECT if is_filled_in_later else role


DITA = Vocabulary(
    _COMMON
    | roles(
        inline="ph keyword term text tm q cite xref uicontrol wintitle shortcut overline abbreviated-form",
        block="""abstract shortdesc section example div sectiondiv bodydiv ul ol sl sli dl dlentry dt dd lq lines fig
        table simpletable stentry hazardstatement cmd info stepresult stepxmp choice parml pt pd""",
        aside="desc line-through",
        skipped="prolog topicmeta bookmeta titlealts related-links msgblock syntaxdiagram",
        unseen="draft-comment required-cleanup data data-about sort-as unknown",
        mark="index-base indextermref",
        code="""apiname cmdname filepath msgnum msgph option parmname synph systemoutput userinput varname xmlelement
        xmlatt""",
        object="image object foreign mathml equation-inline equation-block svg-container",
    ),
    _dita_role,
)


def _jats_role(element: Any, name: str) -> Role | None:
    if name != "xref":
        return None
    kind = element.get("ref-type")
    if kind in ("fn", "table-fn", "aff", "author-notes", "corresp") or is_note_mark(element):
        return Role.MARK
    return Role.OBJECT


JATS = Vocabulary(
    _COMMON
    | roles(
        inline="sc underline overline roman sans-serif named-content styled-content abbrev ext-link fixed-case",
        block="label list list-item def-list def-item disp-quote verse-line speech statement table kwd",
        aside="fig fig-group table-wrap boxed-text supplementary-material def strike",  # most of them float
        skipped="""journal-meta processing-meta article-id article-categories contrib-group aff author-notes pub-date
        volume issue fpage lpage elocation-id history pub-history permissions self-uri counts custom-meta-group
        funding-group alt-title ref-list preformat object-id""",
        unseen="alt-text",
        mark="index-term target",
        code="monospace",
        object="""inline-formula disp-formula tex-math inline-graphic chem-struct email uri element-citation
        mixed-citation citation""",
        space="break",
    ),
    _jats_role,
)


def _docbook_role(element: Any, name: str) -> Role | None:
    parent = name_of(element.getparent())
    if parent.endswith("info") and name not in ("title", "subtitle", "abstract"):
        return Role.SKIPPED
    if parent in ("menuchoice", "keycombo"):
        return Role.BLOCK
    if name in ("link", "ulink", "olink") and not all_text(element):
        return Role.OBJECT
    return None


DOCBOOK = Vocabulary(
    _COMMON
    | roles(
        inline="""abbrev acronym application citetitle firstterm foreignphrase glossterm guibutton guiicon guilabel
        guimenu guimenuitem guisubmenu accel keycap link ulink olink phrase productname quote subscript trademark
        wordasword""",
        block="""simpara formalpara itemizedlist orderedlist variablelist simplelist member listitem term blockquote
        procedure step table informaltable figure informalfigure example informalexample mediaobject caution important
        tip warning sidebar literallayout address""",
        skipped="""synopsis cmdsynopsis funcsynopsis classsynopsis bibliography bibliolist toc index refmeta
        titleabbrev""",
        unseen="remark alt",
        mark="footnoteref anchor co beginpage",
        code="""classname command computeroutput constant envar filename function literal markup methodname option
        parameter prompt property replaceable returnvalue sgmltag structfield structname symbol systemitem tag token
        type userinput varname""",
        object="xref biblioref citation citerefentry email uri inlineequation inlinemediaobject inlinegraphic",
    ),
    _docbook_role,
)

_TEI_BREAKS = ("lb", "pb", "cb", "gb", "milestone")
_TEI_PREFERRED = ("corr", "reg", "expan", "lem")


def _tei_role(element: Any, name: str) -> Role | None:
    parent = element.getparent()
    if name in _TEI_BREAKS:
        return Role.WORD_GOES_ON if element.get("break") == "no" else Role.SPACE
    if name_of(parent) in ("choice", "app"):
        preferred = next(parent.iterchildren(*(f"{{*}}{each}" for each in _TEI_PREFERRED)), None)
        return Role.INLINE if element is (parent[0] if preferred is None else preferred) else Role.UNSEEN
    if name in ("ref", "hi") and is_note_mark(element) and (name == "ref" or "sup" in element.get("rend", "")):
        return Role.MARK
    if name == "ref" and element.get("type") in ("bibr", "foot"):
        return Role.OBJECT
    if name == "w" and (element.get("join") or element.get("part") or name_of(parent) == "w"):
        return Role.INLINE
    return None


TEI = Vocabulary(
    _COMMON
    | roles(
        inline="""hi emph foreign term gloss mentioned socalled distinct name persname placename orgname rs date num
        measure abbr expan ex add corr sic reg orig supplied unclear damage seg phr ref c pc g m""",
        choice="choice app subst",
        word="forename surname",
        block="div ab l lg sp speaker list label table row u s",
        aside="note figure stage",
        skipped="listbibl facsimile standoff eg egxml",
        unseen="del fw surplus am metamark",
        mark="index ptr",
        code="gi att ident val tag",
        object="gap formula graphic",
        space="space",
    ),
    _tei_role,
)

_DITA_ROOTS = frozenset("dita topic concept task reference glossentry glossgroup troubleshooting map bookmap".split())
_DOCBOOK_ROOTS = frozenset(
    "set book part article chapter appendix preface section sect1 sect2 sect3 refentry reference glossary para".split()
)


def vocabulary_of(root: Any) -> Vocabulary:
    name = name_of(root)
    declared = f"{root.tag} {root.getroottree().docinfo.public_id}".lower()
    if "tei-c.org" in declared or name in ("tei", "tei.2", "teicorpus"):
        return TEI
    if "docbook" in declared or (name in _DOCBOOK_ROOTS and next(root.iter("para", "simpara"), None) is not None):
        return DOCBOOK
    if "dtd dita" in declared or name in _DITA_ROOTS or "topic/topic" in root.get("class", ""):
        return DITA
    if "//nlm//" in declared or name in ("article", "pmc-articleset", "book-part", "book-part-wrapper"):
        return JATS
    return GENERIC
