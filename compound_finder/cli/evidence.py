"""The commands that show words in context."""

from typing import Annotated

from typer import Option

from compound_finder.cli.options import CorpusPaths, Query, Reading, TableOutput
from compound_finder.cli.terminal import note
from compound_finder.core.errors import OptionError, require
from compound_finder.evidence.settings import CollocateSettings, ConcordanceSettings
from compound_finder.files.settings import Writing

By = Annotated[
    str | None, Option(metavar="FIELD", help="Break frequency down by folder, file or a field such as genre.")
]


def kwic(
    corpus: CorpusPaths,
    query: Query,
    settings: ConcordanceSettings,
    writing: Writing,
    reading: Reading,
    output: TableOutput = None,
    by: By = None,
    fields: Annotated[
        str | None, Option(metavar="FIELD,...", help="Add a column for each of these fields of the documents.")
    ] = None,
) -> None:
    """Show concordance lines for a word or compound in all its forms.

    Examples:
      compound-finder kwic manuals/ "rotor blade" --sort right
      compound-finder kwic news.jsonl "climate change" --by genre
    """
    from compound_finder.api import evidence
    from compound_finder.cli.job import Job, check_table_output

    check_table_output(output)
    require({"`by` gives no lines to show `fields` for: give one of them": not (by and fields)}, OptionError)
    shown = [name.strip() for name in fields.split(",")] if fields else None
    with Job(corpus, reading, [output], force=writing.force) as job:
        if by:
            frame = evidence.frequency_by(job.corpus(), query, by)
        else:
            frame = evidence.kwic(job.corpus(), query, fields=shown, **vars(settings))
        job.deliver(frame, output)
        if frame.empty:
            note(f"'{query}' does not occur in the corpus")


def collocates(
    corpus: CorpusPaths,
    query: Query,
    settings: CollocateSettings,
    writing: Writing,
    reading: Reading,
    output: TableOutput = None,
    by: By = None,
) -> None:
    """List a word's neighbours by word class and side, and the compounds that it heads and modifies.

    Example:
      compound-finder collocates corpus-index turbine --window 3
    """
    from compound_finder.api import evidence
    from compound_finder.cli.job import Job, check_table_output

    check_table_output(output)
    with Job(corpus, reading, [output], force=writing.force) as job:
        frame = evidence.collocates(job.corpus(), query, by=by, **vars(settings))
        job.deliver(frame, output)
        if frame.empty:
            note(f"'{query}' does not occur, or has no neighbour that reaches --min-count {settings.min_count}")
