"""Files whose extension names no reader: plain text, unless they are markup."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.reading.compression import DECOMPRESSORS
from compound_finder.reading.plain import read_text
from compound_finder.reading.request import OpenFile

_EXTENSIONS = frozenset(
    """.tex .ltx .latex .bib .texi .texinfo .adoc .asciidoc .org .textile .wiki .mediawiki .creole .typ .pod .roff
    .troff .man .mdx .rmd .qmd .ipynb .sgml .sgm .mif .idml .svg .mht .mhtml .eml .yaml .yml .toml .ass .ssa .ttml
    .strings .properties""".split()
)
_START_CHARACTERS = 4096
_MARKUP = re.compile(
    r"""\s*(?:
        <\?xml | <!doctype | <!-- | <html | <([a-z][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*["']|>\s*<[a-z]|>(?s:.*)</\1>)
        | \{\\rtf | (?:%.*\n\s*)*\\(?:documentclass|input|begin|chapter|section)\b  # RTF, TeX
        | [.']\\" | \.TH\s  # manual pages
        | \{\s*"[^"\n]*"\s*: | %PDF- | %!PS
    )""",
    re.I | re.X,
)


def starts_as_markup(text: str) -> bool:
    return bool(_MARKUP.match(text[:_START_CHARACTERS]))


def read_unknown(file: OpenFile) -> Iterator[Document]:
    path = PurePath(file.name.lower())
    extension = (path.with_suffix("") if path.suffix in DECOMPRESSORS else path).suffix
    for document in read_text(file):
        if not document.continues and (extension in _EXTENSIONS or starts_as_markup(document.text)):
            raise UnreadableFileError(
                "markup would be counted as prose: convert it to .html, or give it the extension of its format "
                "(.txt reads it as it is)"
            )
        yield document
