"""From a list to judges and back."""

from collections.abc import Iterable

import pandas as pd

from compound_finder.annotation.exports import export_paths, rows_to_export, save_export
from compound_finder.annotation.report import rows_to_report, save_report
from compound_finder.annotation.reviewing import Review, review_list
from compound_finder.annotation.settings import Sampling
from compound_finder.annotation.variants import variants_table
from compound_finder.api.inputs import inputs_among
from compound_finder.core.atomic import PathLike
from compound_finder.core.choices import ExportFormat
from compound_finder.core.options import check_kind, public
from compound_finder.corpus.conditions import Where
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.settings import Selecting
from compound_finder.discovery.settings import Settings
from compound_finder.files.destination import Destination
from compound_finder.files.lists import CompoundList
from compound_finder.files.settings import Writing
from compound_finder.files.table_writing import write_table
from compound_finder.files.verdicts import accepted_in, read_verdicts
from compound_finder.ranking.compounds import as_list
from compound_finder.ranking.settings import Ranking
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.saved_model import SavedModel


@public(Writing, Settings, Ranking, Selecting)
def write_report(
    corpus: Corpus,
    path: PathLike,
    *,
    name: str = "the corpus",
    force: bool = False,
    pattern: str = Settings.pattern,
    min_count: int = Settings.min_count,
    discount: float | None = None,
    threshold: float = Settings.threshold,
    passes: int | None = None,
    nested: bool = False,
    rank_by: str | None = None,
    ascending: bool = False,
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
    composition: PathLike | SavedModel | None = None,
    vectors: PathLike | Lookup | None = None,
    top: int | None = None,
    exclude: CompoundList | None = None,
    min_documents: int | None = None,
    stop_words: CompoundList | None = None,
    where: Where | None = None,
) -> int:
    """Write a page to browse and judge the list that `discover` gives. Returns the number of rows.

    Args:
        corpus: The text to search.
        path: The HTML file to write.
        name: What the page's title calls the corpus.
    """
    settings, ranking = Settings.among(locals()), Ranking.among(locals())
    destination = Destination(path, force=force, inputs=inputs_among(corpus, *ranking.inputs))
    rows = rows_to_report(corpus.part(where), settings, ranking)
    return save_report(rows, destination, name)


@public(Writing, Settings, Ranking, Sampling, Selecting)
def export(
    corpus: Corpus,
    path: PathLike,
    format: str,
    *,
    compounds: CompoundList | None = None,
    sample: int | None = None,
    seed: int = Sampling.seed,
    force: bool = False,
    pattern: str = Settings.pattern,
    min_count: int = Settings.min_count,
    discount: float | None = None,
    threshold: float = Settings.threshold,
    passes: int | None = None,
    nested: bool = False,
    rank_by: str | None = None,
    ascending: bool = False,
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
    composition: PathLike | SavedModel | None = None,
    vectors: PathLike | Lookup | None = None,
    top: int | None = None,
    exclude: CompoundList | None = None,
    min_documents: int | None = None,
    stop_words: CompoundList | None = None,
    where: Where | None = None,
) -> int:
    """Write compounds for a spreadsheet, an annotation tool or a term base. Returns the number of rows.

    Args:
        corpus: The text that gives the counts and examples.
        path: The file to write. Label Studio's config goes beside it.
        format: sheet, label-studio, doccano, spacy-patterns, tbx, tbx2 or variants.
        compounds: Strings, or the path of a list or of verdicts. Without it, the options discover them.
    """
    settings, ranking = Settings.among(locals()), Ranking.among(locals())
    options = settings, ranking, Sampling.among(locals())
    check_kind("format", format, ExportFormat)
    inputs = inputs_among(corpus, *ranking.inputs, compounds)
    destinations = [Destination(each, force=force, inputs=inputs) for each in export_paths(path, ExportFormat(format))]
    accepted = None if compounds is None else accepted_in(as_list(compounds))
    if format == ExportFormat.VARIANTS:
        write_table(table := variants_table(corpus.part(where), accepted, *options), destinations[0])
        return len(table)
    rows = rows_to_export(corpus.part(where), accepted, *options)
    save_export(rows, ExportFormat(format), destinations)
    return len(rows)


@public(Settings, Ranking, Selecting)
def review(
    corpus: Corpus,
    verdicts: PathLike | pd.DataFrame | Iterable[PathLike | pd.DataFrame],
    *,
    pattern: str = Settings.pattern,
    min_count: int = Settings.min_count,
    discount: float | None = None,
    threshold: float = Settings.threshold,
    passes: int | None = None,
    nested: bool = False,
    rank_by: str | None = None,
    ascending: bool = False,
    reference: Corpus | None = None,
    compositionality: bool = False,
    closed: bool = False,
    composition: PathLike | SavedModel | None = None,
    vectors: PathLike | Lookup | None = None,
    top: int | None = None,
    exclude: CompoundList | None = None,
    min_documents: int | None = None,
    stop_words: CompoundList | None = None,
    where: Where | None = None,
) -> Review:
    """Set verdicts against the list that `discover` gives: precision, agreement, and a better order for the rest.

    Args:
        corpus: The text that the judged list is from. Give the options that it was made with.
        verdicts: A sheet, the report's download, Label Studio's export or a frame; or a list of those.
    """
    settings, ranking = Settings.among(locals()), Ranking.among(locals())
    sources = verdicts if isinstance(verdicts, list | tuple) else [verdicts]
    inputs = inputs_among(corpus, *ranking.inputs, *sources)
    return review_list(corpus.part(where), read_verdicts(verdicts), settings, ranking, inputs)
