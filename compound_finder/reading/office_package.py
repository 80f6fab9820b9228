"""The zip of related XML parts that Word and PowerPoint save (ECMA-376), in its Transitional or Strict form.

The two forms differ in their namespaces, so names are compared without them.
"""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import unquote

from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.table_reading import zipped_record
from compound_finder.reading.typeset import GAP, without_marks
from compound_finder.reading.xml_parsing import local_name, parse_xml

# Parts of their own that hold text which is seen on the page: SmartArt, and the titles of charts.
GRAPHICS = ("diagramData", "chart")


class Package:
    def __init__(self, stream: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(zipped_record(stream))
        self._members = {unquote(name).replace("\\", "/").lower(): name for name in self._zip.namelist()}

    def main_part(self, root_name: str, kind: str) -> tuple[str, Any]:
        """Its name and its XML."""
        for part in self.related("", "officeDocument").values():
            if local_name(root := self.xml(part)) == root_name:
                return part, root
        raise UnreadableFileError(f"is not a {kind}: check its extension")

    def xml(self, part: str) -> Any:
        if part not in self._members:
            raise UnreadableFileError(f"is damaged: its part {part} is missing")
        return parse_xml(self._zip.read(self._members[part]))

    def related(self, part: str, *kinds: str) -> dict[str, str]:
        """The parts of these kinds that a part refers to, by the id of the reference."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id"): posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target"))))[1:].lower()
            for link in (self.xml(listing) if listing in self._members else ())
            if link.get("Type", "").rpartition("/")[2] in kinds and link.get("TargetMode") != "External"
        }

    def related_xml(self, part: str, *kinds: str) -> Iterator[Any]:
        return map(self.xml, self.related(part, *kinds).values())


def attribute(element: Any, name: str, default: str = "") -> str:
    """One that is in a namespace, as Word's are."""
    found = () if element is None else element.items()
    return next((value for key, value in found if key.endswith("}" + name)), default)


def drawing_paragraphs(root: Any) -> Iterator[str]:
    """The paragraphs of shapes, tables and diagrams (DrawingML)."""
    for paragraph in root.iter("{*}p"):
        yield without_marks(map(_drawing_run, paragraph)).replace("\t", "\n\n").strip()


def _drawing_run(run: Any) -> tuple[str, bool]:
    name, properties = local_name(run), run.find("{*}rPr")
    if name == "br":
        return "\n", False
    if name in ("m", "AlternateContent"):  # a formula
        return GAP, False
    baseline = "0" if properties is None else properties.get("baseline", "0")
    return run.findtext("{*}t", ""), float(baseline.rstrip("%")) > 0
