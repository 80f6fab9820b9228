"""From a list to judges and back."""

import os
from dataclasses import replace
from typing import Any

import pandas as pd

from compound_finder.annotation import exports
from compound_finder.annotation.report import MOST_ROWS, REPORT_EXAMPLES, report_page
from compound_finder.api.listing import (
    Ranking,
    candidate_table,
    described,
    split_options,
    table_or_warning,
)
from compound_finder.api.table import CompoundList, Table, as_strings, ngrams_of, typed_phrases
from compound_finder.core.atomic import PathLike, atomic_write
from compound_finder.core.choices import ExportFormat, Pattern
from compound_finder.core.errors import require, warn
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.examples import Example
from compound_finder.files.verdicts import accepted_compounds


def write_report(corpus: Corpus, path: PathLike, *, name: str = "the corpus", **options: Any) -> int:
    """Write the page for the list that `discover` gives with these options. Returns the number of rows."""
    settings, ranking = split_options(options)
    table = table_or_warning(corpus, settings, ranking, REPORT_EXAMPLES)
    if len(table.frame) > MOST_ROWS and not ranking.top:
        warn(f"the report has the first {MOST_ROWS:,} of {len(table.frame):,} rows; --top sets another number")
        table = table.with_frame(table.frame[:MOST_ROWS])
    used = {key.replace("_", " "): value for key, value in described(settings, ranking).items()}
    facts = [f"{corpus.word_count:,} words", f"{corpus.document_count:,} document" + "s" * (corpus.document_count != 1)]
    facts += [
        key if value is True else f"{key} {value}"
        for key, value in used.items()
        if value is not False and value is not None
    ]
    facts += [f"reference of {ranking.reference.word_count:,} words"] if ranking.reference else []
    about = {"name": name, "state": corpus.state, "facts": facts, "rankBy": ranking.column}
    examples = table.examples()
    with atomic_write(path) as file:
        file.write(report_page(table.to_frame(examples), examples, about).encode(errors="replace"))
    return len(examples)


def export(
    corpus: Corpus,
    path: PathLike,
    format: str,
    *,
    compounds: CompoundList | None = None,
    sample: int | None = None,
    seed: int = 0,
    **options: Any,
) -> int:
    """Write the given compounds, or those that `discover` gives with these options. Returns the number of rows."""
    require({f"--format must be one of {', '.join(ExportFormat)}": format in list(ExportFormat)})
    exports.check_export(path, ExportFormat(format))
    frame, examples = rows_to_export(corpus, compounds=compounds, sample=sample, seed=seed, **options)
    exports.save_export(frame, examples, ExportFormat(format), path)
    return len(frame)


def rows_to_export(
    corpus: Corpus, *, compounds: CompoundList | None, sample: int | None, seed: int, **options: Any
) -> tuple[pd.DataFrame, list[list[Example]]]:
    require({"--sample must be at least 1": sample is None or sample >= 1})
    settings, ranking = split_options(options)
    if compounds is None:
        table = table_or_warning(corpus, settings, ranking, exports.SHEET_EXAMPLES)
    else:
        table = _given(corpus, compounds, settings, ranking)
    if sample:
        table = table.with_frame(table.frame.iloc[exports.sample_rows(len(table.frame), sample, seed)])
    examples = table.examples()
    return table.to_frame(examples), examples


def _given(corpus: Corpus, compounds: CompoundList, settings: Settings, ranking: Ranking) -> Table:
    """The user's own spellings and notes are kept, since a judge may have corrected them."""
    if isinstance(compounds, str | os.PathLike):
        compounds = accepted_compounds([compounds])
    notes = compounds if isinstance(compounds, dict) else dict.fromkeys(as_strings(compounds))
    ngrams = ngrams_of(corpus, settings.pattern)
    if not ngrams.count_of(typed_phrases(ngrams, notes)).all():
        # The list may come from a wider pattern, and every term should have its context.
        settings = replace(settings, pattern=Pattern.TERMS)
    table = candidate_table(corpus, list(notes), settings, ranking, exports.SHEET_EXAMPLES)
    frame = table.frame[~table.frame.index.duplicated()]
    unwanted = typed_phrases(ngrams_of(corpus, settings.pattern), as_strings(ranking.exclude))
    frame = frame.iloc[table.with_frame(frame).entries.without(unwanted)]
    if not len(frame):
        warn("there is nothing to export: the list is empty, or none of it was judged yes")
    typed = frame["candidate"].map(tidy).astype(object)
    frame = frame.assign(compound=typed, note=frame["candidate"].map(notes).astype(object)).drop(columns="candidate")
    return table.with_frame(frame).ordered(ranking.column, ranking.top)
