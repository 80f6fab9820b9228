"""Files as bytes that any process can parse: many small ones in a task, or some pages of a long PDF."""

import io
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from compound_finder.core.limits import MAX_RECORD_BYTES
from compound_finder.reading import conllu, pdf, plain, records
from compound_finder.reading.documents import Parsed, SourceReader
from compound_finder.reading.formats import READERS, format_of
from compound_finder.reading.pdf.lines import Page
from compound_finder.reading.request import ReadOptions
from compound_finder.reading.sources import Source

TASK_WEIGHT = 2**19
RANGE_PAGES = 50
_MAX_RANGES = 32  # each carries the whole file
_MAX_FILE_BYTES = 2**24  # a larger file may be one that its reader streams
_STREAMING_MODULES = {module.__name__ for module in (conllu, plain, records)}
_PACKED = frozenset({".pdf", ".epub", ".docx", ".pptx", ".odt", ".odp"})
_PACKING = 4
# PDFium is not safe to share between threads, and Dask workers have several.
_one_at_a_time = threading.Lock()


class Parcel(NamedTuple):
    source: Source
    options: ReadOptions
    data: bytes | None  # None if the file cannot be opened
    pages: slice | None = None  # the last range of a file has no stop


class PageRange(NamedTuple):
    pages: list[Page] | None  # None if they cannot be read
    is_last: bool


def weight_of(file: SourceReader) -> int:
    """The work of parsing it, roughly, in bytes of markup. 0 if it is to be streamed from where it lies."""
    suffix, compression = format_of(file.source.path.name)
    if compression or not suffix or suffix not in READERS or READERS[suffix].__module__ in _STREAMING_MODULES:
        return 0
    if file.size > (MAX_RECORD_BYTES if suffix == ".pdf" else _MAX_FILE_BYTES):
        return 0
    return file.size * (_PACKING if suffix in _PACKED else 1)


def tasks_for(files: Iterable[SourceReader]) -> Iterator[list[Parcel]]:
    group: list[Parcel] = []
    weight = 0
    for file in files:
        data = None
        with suppress(OSError):
            data = file.source.path.read_bytes()
        parcel = Parcel(Source(file.source.path, file.name), file.options, data)
        is_pdf = format_of(file.source.path.name)[0] == ".pdf"
        for pages in _ranges_of(data) if data and is_pdf else [None]:
            group.append(parcel._replace(pages=pages))
            weight += weight_of(file)
            if pages or weight >= TASK_WEIGHT:
                yield group
                group, weight = [], 0
    if group:
        yield group


def _ranges_of(data: bytes) -> list[slice | None]:
    import pypdfium2

    count = 0
    with _one_at_a_time, suppress(pypdfium2.PdfiumError), closing(pypdfium2.PdfDocument(data)) as document:
        count = len(document)
    ranges = min(count // RANGE_PAGES, _MAX_RANGES)
    if ranges < 2:
        return [None]
    starts = [count * number // ranges for number in range(ranges)]
    return list(map(slice, starts, [*starts[1:], None]))


def parse(parcels: list[Parcel]) -> list[Parsed | PageRange | None]:
    with _one_at_a_time:
        return list(map(_parse, parcels))


def _parse(parcel: Parcel) -> Parsed | PageRange | None:
    if parcel.data is None:
        return None
    if parcel.pages is None:
        reader = SourceReader(parcel.source, parcel.options, Counter(), size=len(parcel.data))
        return reader.parse(io.BufferedReader(io.BytesIO(parcel.data)))
    try:
        pages = pdf.read_pages(parcel.data, parcel.pages)
    except Exception:  # the file's own reader meets the fault again, and reports it
        pages = None
    return PageRange(pages, parcel.pages.stop is None)


def by_file(results: Iterable[list[Parsed | PageRange | None]]) -> Iterator[Parsed | list[Page] | None]:
    """For each file of `tasks_for`, what `SourceReader.documents` takes."""
    ranges: list[list[Page] | None] = []
    for result in (each for task in results for each in task):
        if not isinstance(result, PageRange):
            yield result
            continue
        ranges.append(result.pages)
        if result.is_last:
            yield None if None in ranges else [page for pages in ranges for page in pages or ()]
            ranges = []
