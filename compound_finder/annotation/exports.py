"""Every export format behind one call."""

from pathlib import Path
from typing import IO

import numpy as np

from compound_finder.annotation import sheets, tasks, tbx
from compound_finder.annotation.concepts import concepts_of
from compound_finder.annotation.items import items_of
from compound_finder.annotation.settings import Sampling
from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike
from compound_finder.core.choices import ExportFormat
from compound_finder.core.errors import OptionError, require
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.files.destination import Destination, SideFile
from compound_finder.files.table_writing import check_table_format, write_table, write_tsv
from compound_finder.files.verdicts import Judged
from compound_finder.ranking.accepted import accepted_rows
from compound_finder.ranking.listing import discovered_or_warning
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking

_WRITERS = {
    ExportFormat.LABEL_STUDIO: tasks.write_label_studio,
    ExportFormat.DOCCANO: tasks.write_doccano,
    ExportFormat.SPACY_PATTERNS: tasks.write_spacy_patterns,
}
_TERM_BASES = {ExportFormat.TBX: tbx.write_tbx, ExportFormat.TBX2: tbx.write_tbx2}


def rows_to_export(
    corpus: Corpus, accepted: list[Judged] | None, settings: Settings, ranking: Ranking, sampling: Sampling
) -> Rows:
    """The accepted compounds, or else those that are discovered."""
    if accepted is None:
        rows = discovered_or_warning(corpus, settings, ranking, sheets.EXAMPLES)
    else:
        rows = accepted_rows(corpus, accepted, settings, ranking, sheets.EXAMPLES)
    return rows[_sample(len(rows), sampling.sample, sampling.seed)] if sampling.sample else rows


def _sample(count: int, size: int, seed: int) -> Array:
    """One row at random from each of `size` equal stretches of the ranking."""
    edges = np.arange(min(size, count) + 1) * count // max(min(size, count), 1)
    return np.random.default_rng(seed).integers(edges[:-1], edges[1:])


def export_paths(path: PathLike, format: ExportFormat) -> list[PathLike]:
    """The export itself, and Label Studio's config beside it."""
    path = Path(path)
    if format in (ExportFormat.SHEET, ExportFormat.VARIANTS):
        check_table_format(path)
    if format != ExportFormat.LABEL_STUDIO:
        return [path]
    require({f"{path}: Label Studio's tasks need the extension .json": path.suffix.lower() == ".json"}, OptionError)
    return [path, SideFile(path.with_suffix(".xml"))]


def save_export(rows: Rows, format: ExportFormat, destinations: list[Destination]) -> None:
    if format == ExportFormat.SHEET:
        write_table(sheets.sheet_of(rows), destinations[0])
        return
    with destinations[0].open() as file:
        stream_export(rows, format, file)
    for config in destinations[1:]:
        with config.open() as file:
            file.write(tasks.LABEL_STUDIO_CONFIG.encode())


def stream_export(rows: Rows, format: ExportFormat, file: IO[bytes]) -> None:
    if format in _TERM_BASES:
        tbx.check_not_empty(len(rows))
        _TERM_BASES[format](concepts_of(rows), file)
    elif format == ExportFormat.SHEET:
        write_tsv(sheets.sheet_of(rows), file)
    else:
        _WRITERS[format](items_of(rows), file)
