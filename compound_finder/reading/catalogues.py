"""The English side of gettext catalogues (PO and POT)."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError, cause_of
from compound_finder.english.detection import looks_foreign
from compound_finder.files.decoding import whole_record, whole_text
from compound_finder.reading.messages import message_paragraphs
from compound_finder.reading.request import OpenFile
from compound_finder.reading.translations import is_english

_CHARSET = re.compile(rb'^"Content-Type:[^"\n]*charset=(?!CHARSET)([\w.:-]+)', re.M | re.I)
_NO_LINE_END = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # polib would end a line at these
_KEY = re.compile(r"\w+(?:[._:-]\w+)+")
_CREDITS = ("translator-credits", "translator_credits")


def read_po(file: OpenFile) -> Iterator[Document]:
    catalogue = _catalogue(file)
    entries = [entry for entry in catalogue if entry.msgid and not entry.obsolete and entry.msgid not in _CREDITS]
    language = catalogue.metadata.get("Language") or catalogue.metadata.get("Language-Team", "")
    objection = _why_not_english([entry.msgid for entry in entries], catalogue.metadata.get("X-Source-Language"))
    messages: list[str] = []
    for entry in entries:
        if is_english(language) and entry.translated():
            messages += [entry.msgstr, *entry.msgstr_plural.values()]
        elif not objection:
            messages += [entry.msgid, entry.msgid_plural]
    if entries and not messages:
        translations = "none is translated" if is_english(language) else "its header names no English translation"
        raise UnreadableFileError(f"no English side: {objection}, and {translations}")
    yield Document(file.name, "\n\n".join(part for each in messages for part in message_paragraphs(each)), file.name)


def _catalogue(file: OpenFile) -> Any:
    import polib

    data = whole_record(file.stream)
    declared = None if data.startswith(codecs.BOM_UTF8) else _CHARSET.search(data)
    if declared:
        charset = declared[1].decode()
        try:
            text = data.decode(charset)
        except (LookupError, UnicodeError):
            raise UnreadableFileError(f"not text in {charset}, which its header declares: correct that") from None
    else:
        text = whole_text(io.BytesIO(data), file.options.encoding)
    text = _NO_LINE_END.sub(" ", text).rstrip("\x1a \t\r\n")
    last_line = text[max(text.rfind("\n"), text.rfind("\r")) + 1 :].lstrip()
    if last_line and not last_line.startswith("#") and not last_line.endswith('"'):
        raise UnreadableFileError("cut short or not a PO file: its last line is no whole string")
    try:
        # With the line end, polib cannot take the text for the name of a file.
        return polib.pofile(text + "\n", encoding="utf-8")
    except OSError as error:
        raise UnreadableFileError(f"broken PO: {cause_of(error)}") from None


def _why_not_english(originals: list[str], declared: str | None) -> str | None:
    """By custom the originals are English, and few catalogues say so."""
    if sum(bool(_KEY.fullmatch(original)) for original in originals) > 0.8 * len(originals):
        return "its originals are keys"
    if declared and declared != "C":
        return None if is_english(declared) else f"its originals are in {declared}"
    # Several samples, since one may fall on a list of names.
    step = max(len(originals) // 5, 50)
    samples = (" ".join(originals[start : start + 2 * step]) for start in range(0, max(len(originals) - step, 1), step))
    return "its originals are in another language" if all(map(looks_foreign, samples)) else None
