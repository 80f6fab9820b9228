"""Which reader a file's name calls for."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from compound_finder.core.document import Document
from compound_finder.reading import (
    catalogues,
    conllu,
    opendocument,
    pdf,
    plain,
    powerpoint,
    records,
    rich_text,
    subtitles,
    translations,
    word,
)
from compound_finder.reading.compression import DECOMPRESSORS
from compound_finder.reading.markup import epub, html, markdown, restructured_text, unknown, xml
from compound_finder.reading.request import OpenFile

READERS: dict[str, Callable[[OpenFile], Iterator[Document]]] = {
    "": unknown.read_unknown,
    **dict.fromkeys([".txt", ".text"], plain.read_text),
    **dict.fromkeys([".jsonl", ".ndjson"], records.read_json_lines),
    ".json": records.read_json,
    ".csv": records.read_csv,
    **dict.fromkeys([".tsv", ".tab"], records.read_tsv),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], records.read_excel),
    ".parquet": records.read_parquet,
    ".conllu": conllu.read_conllu,
    **dict.fromkeys([".html", ".htm"], html.read_html),
    ".xhtml": html.read_xhtml,
    **dict.fromkeys([".md", ".markdown"], markdown.read_markdown),
    **dict.fromkeys([".xml", ".dita", ".ditamap", ".nxml", ".dbk", ".docbook", ".tei"], xml.read_xml),
    ".rst": restructured_text.read_restructured_text,
    ".epub": epub.read_epub,
    ".pdf": pdf.read_pdf,
    **dict.fromkeys([".docx", ".docm"], word.read_word),
    **dict.fromkeys([".pptx", ".pptm", ".ppsx"], powerpoint.read_powerpoint),
    **dict.fromkeys([".odt", ".ott", ".odp"], opendocument.read_opendocument),
    **dict.fromkeys([".fodt", ".fodp"], opendocument.read_flat_opendocument),
    ".rtf": rich_text.read_rtf,
    ".srt": subtitles.read_srt,
    ".vtt": subtitles.read_vtt,
    ".tmx": translations.read_tmx,
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf"], translations.read_xliff),
    **dict.fromkeys([".po", ".pot"], catalogues.read_po),
}
ZIP = ".zip"
# Documents and archives that would give rubbish if read as text, with what to save them as.
UNSUPPORTED = {
    **dict.fromkeys([".doc", ".pages"], ".docx"),
    ".ppt": ".pptx",
    **dict.fromkeys([".tar", ".tgz", ".7z", ".rar"], ".zip"),
}


def format_of(name: str) -> tuple[str, str]:
    """The extension of the content, and that of its compression if any."""
    path = PurePath(name.lower())
    return (path.with_suffix("").suffix, path.suffix) if path.suffix in DECOMPRESSORS else (path.suffix, "")


def reason_to_pass_over(name: str) -> str | None:
    """Why a file of this name, met in a folder or archive, is no part of the corpus."""
    path = PurePath(name)
    if any((part.startswith(".") and part != "..") or part == "__MACOSX" for part in path.parts):
        return "hidden"
    if path.name.startswith("~$") or path.name.endswith("~"):
        return "lock or backup"
    suffix = format_of(name)[0]
    return None if suffix in READERS or suffix == ZIP else suffix
