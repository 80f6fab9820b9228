"""Every export format behind one call."""

from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from compound_finder.annotation import tasks, tbx
from compound_finder.annotation.items import items_of
from compound_finder.annotation.settings import Sampling
from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike, atomic_write
from compound_finder.core.choices import ExportFormat
from compound_finder.core.errors import require
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.files.own_outputs import is_own_output
from compound_finder.files.table_writing import check_table_format, write_table, write_tsv
from compound_finder.files.verdicts import check_holds_no_verdicts
from compound_finder.ranking.columns import frame_of
from compound_finder.ranking.listing import accepted_rows, discovered_or_warning
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.settings import Ranking

_SHEET_EXAMPLES = 3
_WRITERS = {
    ExportFormat.LABEL_STUDIO: tasks.write_label_studio,
    ExportFormat.DOCCANO: tasks.write_doccano,
    ExportFormat.SPACY_PATTERNS: tasks.write_spacy_patterns,
    ExportFormat.TBX: tbx.write_tbx,
    ExportFormat.TBX2: tbx.write_tbx2,
}


def rows_to_export(
    corpus: Corpus, notes: dict[str, str | None] | None, settings: Settings, ranking: Ranking, sampling: Sampling
) -> Rows:
    """The compounds that `notes` has, or else those that are discovered."""
    if notes is None:
        rows = discovered_or_warning(corpus, settings, ranking, _SHEET_EXAMPLES)
    else:
        rows = accepted_rows(corpus, notes, settings, ranking, _SHEET_EXAMPLES)
    return rows[_sample(len(rows), sampling.sample, sampling.seed)] if sampling.sample else rows


def _sample(count: int, size: int, seed: int) -> Array:
    """One row at random from each of `size` equal stretches of the ranking."""
    edges = np.arange(min(size, count) + 1) * count // max(min(size, count), 1)
    return np.random.default_rng(seed).integers(edges[:-1], edges[1:])


def config_beside(path: PathLike) -> Path:
    return Path(path).with_suffix(".xml")


def check_export(path: PathLike, format: ExportFormat) -> None:
    check_holds_no_verdicts(path)
    if format == ExportFormat.SHEET:
        check_table_format(path)
    if format == ExportFormat.LABEL_STUDIO:
        config = config_beside(path)
        require(
            {
                f"{path}: Label Studio's tasks need the extension .json": Path(path).suffix.lower() == ".json",
                f"{config} would be replaced by the labelling config": not config.exists() or is_own_output(config),
            }
        )


def save_export(rows: Rows, format: ExportFormat, path: PathLike) -> None:
    check_export(path, format)
    if format == ExportFormat.SHEET:
        write_table(_sheet(rows), path)
        return
    with atomic_write(path) as file:
        stream_export(rows, format, file)
    if format == ExportFormat.LABEL_STUDIO:
        with atomic_write(config_beside(path)) as file:
            file.write(tasks.LABEL_STUDIO_CONFIG.encode())


def stream_export(rows: Rows, format: ExportFormat, file: IO[bytes]) -> None:
    if format == ExportFormat.SHEET:
        write_tsv(_sheet(rows), file)
    else:
        _WRITERS[format](items_of(rows), file)


def _sheet(rows: Rows) -> pd.DataFrame:
    """What a judge needs comes first, so that it fits on a screen."""
    frame = frame_of(rows)
    more = {
        f"example_{n + 1}": pd.Series(
            [each[n].sentence if n < len(each) else None for each in rows.examples], dtype=object
        )
        for n in range(1, _SHEET_EXAMPLES)
    }
    sheet = frame.assign(verdict=None, note=frame.get("note"), **more)
    first = ["rank", "compound", "verdict", "note", "frequency", "example", *more]
    return sheet[[*first, *sheet.columns.drop(first)]]
