"""The commands that send a list out to be judged and take the verdicts back."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from compound_finder.annotation.settings import Sampling
from compound_finder.cli.finding import ON_TERMINAL
from compound_finder.cli.options import CompoundsFiles, CorpusPaths, Reading
from compound_finder.cli.terminal import counted, note, title_of
from compound_finder.core.choices import ExportFormat
from compound_finder.discovery.settings import Settings
from compound_finder.files.settings import Writing
from compound_finder.ranking.settings import Ranking

if TYPE_CHECKING:
    from compound_finder.annotation.reviewing import Review

_DISPUTED_SHOWN = 20


def export(
    corpus: CorpusPaths,
    format: Annotated[
        ExportFormat, Option(help="A sheet or tasks to judge, patterns, a term base, or variants of spelling.")
    ],
    discovery: Settings,
    ranking: Ranking,
    sampling: Sampling,
    writing: Writing,
    reading: Reading,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A sheet is .xlsx or .csv. Label Studio's config goes beside it.")
    ] = None,
    compounds: CompoundsFiles = None,
) -> None:
    """Write compounds for a spreadsheet, an annotation tool or a term base.

    Examples:
      compound-finder export manuals/ --format sheet --sample 200 -o to-judge.xlsx
      compound-finder export manuals/ --format tbx --compounds verdicts.csv -o glossary.tbx
    """
    from compound_finder.annotation.exports import (
        export_paths,
        rows_to_export,
        save_export,
        stream_export,
    )
    from compound_finder.annotation.variants import variants_table
    from compound_finder.cli.job import Job
    from compound_finder.files.verdicts import accepted_in

    outputs = export_paths(output, format) if output else []
    with Job(corpus, reading, outputs, [*(compounds or []), *ranking.inputs], force=writing.force) as job:
        accepted = accepted_in(*compounds) if compounds else None
        ranking = job.with_files_read(ranking)
        if format == ExportFormat.VARIANTS:
            job.deliver(variants_table(job.corpus(), accepted, discovery, ranking, sampling), output)
            return
        rows = rows_to_export(job.corpus(), accepted, discovery, ranking, sampling)
        if output:
            save_export(rows, format, job.destinations)
            written = ", and ".join(str(each.path) for each in job.destinations)
            note(f"Wrote {counted(len(rows), 'compound')} to {written}")
        else:
            with job.opened(None) as stream:
                stream_export(rows, format, stream)
            if format == ExportFormat.LABEL_STUDIO:
                note("With -o FILE, the labelling config is written too.")


def review(
    corpus: CorpusPaths,
    verdicts: Annotated[
        list[Path], Option(metavar="FILE", help="A sheet, the report's download or Label Studio's export. Repeatable.")
    ],
    discovery: Settings,
    ranking: Ranking,
    writing: Writing,
    reading: Reading,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write a table, or a report (.html) that has the verdicts in it.")
    ] = None,
    disputed: Annotated[
        Path | None, Option(metavar="FILE", help="Write the rows that judges disagree on to this table.")
    ] = None,
) -> None:
    """Report precision and agreement so far, and list the unjudged rows in a better order.

    Give the options that the judged list was made with.

    Example:
      compound-finder review manuals/ --verdicts first.xlsx --verdicts second.csv -o next.xlsx
    """
    from compound_finder.annotation.reviewing import review_list
    from compound_finder.annotation.sheets import ready_to_judge
    from compound_finder.cli.job import Job, check_table_output
    from compound_finder.files.verdicts import read_verdicts

    check_table_output(output, ".html")
    check_table_output(disputed)
    with Job(corpus, reading, [output, disputed], [*verdicts, *ranking.inputs], force=writing.force) as job:
        judged, ranking = read_verdicts(verdicts), job.with_files_read(ranking)
        result = review_list(job.corpus(), judged, discovery, ranking)
        suffix = output.suffix.lower() if output else ""
        if output and suffix == ".html":
            count = result.write_report(output, name=title_of(corpus), force=writing.force)
            note(f"Wrote a report of {counted(count, 'compound')} to {output}")
        else:
            frame = ready_to_judge(result.unjudged) if suffix in (".xlsx", ".csv") else result.unjudged
            job.deliver(frame, output, [*ON_TERMINAL, "chance"])
        if disputed:
            job.deliver(result.disputed, disputed)
        _summarise(result)


def _summarise(result: "Review") -> None:
    for ranks, yes, no, unsure, precision in result.precision.itertuples(index=False):
        share = f"{precision:.0%}" if yes + no else "unknown"
        note(f"Ranks {ranks}: precision {share} ({yes} yes, {no} no, {unsure} unsure)")
    for judge, other, both, agreed, kappa in result.agreement.itertuples(index=False):
        figure = "undefined" if math.isnan(kappa) else f"{kappa:.2f}"
        note(f"Agreement of {judge} and {other}: {agreed:.0%} of {counted(both, 'compound')}, kappa {figure}")
    for compound, *given in result.disputed.head(_DISPUTED_SHOWN).fillna("-").itertuples(index=False):
        note(f"Disputed: {compound} ({', '.join(given)})")
    if len(result.disputed) > _DISPUTED_SHOWN:
        note(f"{len(result.disputed):,} are disputed in all: --disputed FILE lists them")
    note(
        f"The order is unchanged: {result.why_not_learned}"
        if result.why_not_learned
        else "The order is learned from the verdicts."
    )
