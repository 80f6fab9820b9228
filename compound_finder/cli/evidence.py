"""The commands that show words in context."""

from typing import Annotated

from typer import Option

from compound_finder.cli.options import CorpusPaths, Query, Reading, TableOutput
from compound_finder.cli.terminal import note
from compound_finder.core.choices import Sort

By = Annotated[
    str | None, Option(metavar="FIELD", help="Break frequency down by folder, file or a field such as genre.")
]


def kwic(
    corpus: CorpusPaths,
    query: Query,
    reading: Reading,
    output: TableOutput = None,
    sort: Annotated[Sort, Option(help="Order by place in the text, or by the words to one side.")] = Sort.TEXT,
    width: Annotated[int, Option(min=0, max=10_000, help="Characters of context on each side.")] = 60,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Keep only the first N lines.")] = None,
    by: By = None,
) -> None:
    """Show concordance lines for a word or compound in all its forms.

    Examples:
      compound-finder kwic manuals/ "rotor blade" --sort right
      compound-finder kwic news.jsonl "climate change" --by genre
    """
    from compound_finder.api import evidence
    from compound_finder.cli.job import Job, check_table_output, deliver

    check_table_output(output)
    with Job(corpus, reading, [output]) as job:
        if by:
            frame = evidence.frequency_by(job.corpus(), query, by)
        else:
            frame = evidence.kwic(job.corpus(), query, sort=sort, width=width, top=top)
        deliver(frame, output)
        if frame.empty:
            note(f"'{query}' does not occur in the corpus")


def collocates(
    corpus: CorpusPaths,
    query: Query,
    reading: Reading,
    output: TableOutput = None,
    window: Annotated[int, Option(min=1, max=100, help="Words to look at on each side.")] = 5,
    min_count: Annotated[int, Option(min=1, help="Uses that a collocate needs.")] = 2,
    by: By = None,
) -> None:
    """List a word's neighbours by word class and side, and the compounds that it heads and modifies.

    Example:
      compound-finder collocates corpus-index turbine --window 3
    """
    from compound_finder.api import evidence
    from compound_finder.cli.job import Job, check_table_output, deliver

    check_table_output(output)
    with Job(corpus, reading, [output]) as job:
        frame = evidence.collocates(job.corpus(), query, window=window, min_count=min_count, by=by)
        deliver(frame, output)
        if frame.empty:
            note(f"'{query}' does not occur, or has no neighbour that reaches --min-count {min_count}")
