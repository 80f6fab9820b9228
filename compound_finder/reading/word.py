"""Word documents."""

import re
from collections.abc import Iterator
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.reading.office_package import GRAPHICS, Package, drawing_paragraphs
from compound_finder.reading.request import OpenFile
from compound_finder.reading.typeset import GAP, without_marks
from compound_finder.reading.word_styles import Styles
from compound_finder.reading.xml_parsing import local_name

_CHARACTERS = {"tab": "\n\n", "ptab": "\n\n", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": GAP}
# Text deleted or moved away, a phonetic guide, and the second copy of a text box that is kept for old versions.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}rt", "{*}Fallback")


def read_word(file: OpenFile) -> Iterator[Document]:
    """The body and its notes. Page headers and footers repeat, and are left out."""
    package = Package(file.stream)
    main, body = package.main_part("document", "Word document")
    if body.find(".//{*}altChunk") is not None:
        raise UnreadableFileError("has text embedded in another format: open it in Word and save it again")
    styles = Styles(next(package.related_xml(main, "styles"), None))
    paragraphs = []
    for root in [body, *package.related_xml(main, "footnotes"), *package.related_xml(main, "endnotes")]:
        for unseen in list(root.iter(*_UNSEEN)):
            unseen.clear()
        paragraphs += [_text(paragraph, styles) for paragraph in root.iter("{*}p")]
    for root in package.related_xml(main, *GRAPHICS):
        paragraphs += drawing_paragraphs(root)
    yield Document(file.name, "\n\n".join(filter(None, paragraphs)), file.name)


def _text(paragraph: Any, styles: Styles) -> str:
    style = styles.named(paragraph.find("{*}pPr/{*}pStyle"), "paragraph")
    if style.is_code or style.is_contents:
        return ""
    table = next(paragraph.iterancestors("{*}tbl"), None)
    outer = [style] if table is None else [styles.named(table.find("{*}tblPr/{*}tblStyle"), "table"), style]
    runs = []
    for run in _runs(paragraph):
        properties = run.find("{*}rPr")
        own = styles.named(None if properties is None else properties.find("{*}rStyle"), "character")
        look = styles.look_of_run(properties, *outer, own)
        text = GAP if own.is_code or local_name(run) == "oMath" else "".join(map(_characters, run))
        if text and not look.hidden:
            runs.append((text, bool(look.superscript or look.lifted)))
    return re.sub(f"{GAP}+", GAP, without_marks(runs)).strip()


def _runs(parent: Any) -> Iterator[Any]:
    """Through links, fields and tracked insertions, but not into a text box, which has paragraphs of its own."""
    for child in parent:
        name = local_name(child)
        if name in ("r", "oMath"):
            yield child
            for base in child.iterfind("{*}ruby/{*}rubyBase"):
                yield from _runs(base)
        elif name not in ("p", "pPr"):
            yield from _runs(child)


def _characters(node: Any) -> str:
    name = local_name(node)
    return node.text or "" if name == "t" else _CHARACTERS.get(name, "")
