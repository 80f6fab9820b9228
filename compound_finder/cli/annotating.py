"""The commands that send a list out to be judged and take the verdicts back."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from compound_finder.cli.finding import ON_TERMINAL
from compound_finder.cli.options import CompoundsFiles, CorpusPaths, Discovery, Reading, Rows, Seed, TableOutput
from compound_finder.cli.terminal import counted, note
from compound_finder.core.choices import ExportFormat

if TYPE_CHECKING:
    from compound_finder.api.reviewing import Review

_DISPUTED_SHOWN = 20


def export(
    corpus: CorpusPaths,
    format: Annotated[ExportFormat, Option(help="A sheet or tasks to judge, patterns, or a term base.")],
    discovery: Discovery,
    rows: Rows,
    reading: Reading,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A sheet is .xlsx or .csv. Label Studio's config goes beside it.")
    ] = None,
    compounds: CompoundsFiles = None,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Draw N rows from across the ranking, to estimate precision.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Write compounds for a spreadsheet, an annotation tool or a term base.

    Examples:
      compound-finder export manuals/ --format sheet --sample 200 -o to-judge.xlsx
      compound-finder export manuals/ --format tbx --compounds verdicts.csv -o glossary.tbx
    """
    from compound_finder.annotation.exports import check_export, config_beside, save_export, stream_export
    from compound_finder.api.annotating import rows_to_export
    from compound_finder.cli.job import Job, accepted_names, opened, ranking_options

    config = config_beside(output) if output and format == ExportFormat.LABEL_STUDIO else None
    if output:
        check_export(output, format)
    with Job(corpus, reading, [output, config], [*(compounds or []), rows.exclude, rows.reference]) as job:
        accepted = accepted_names(compounds)
        chosen = asdict(discovery) | ranking_options(rows, job)
        frame, examples = rows_to_export(job.corpus(), compounds=accepted, sample=sample, seed=seed, **chosen)
        if output:
            save_export(frame, examples, format, output)
            note(f"Wrote {counted(len(frame), 'compound')} to {output}" + f", and {config}" * bool(config))
        else:
            with opened(None) as stream:
                stream_export(frame, examples, format, stream)
            if format == ExportFormat.LABEL_STUDIO:
                note("With -o FILE, the labelling config is written too.")


def review(
    corpus: CorpusPaths,
    verdicts: Annotated[
        list[Path], Option(metavar="FILE", help="A sheet, the report's download or Label Studio's export. Repeatable.")
    ],
    discovery: Discovery,
    rows: Rows,
    reading: Reading,
    output: TableOutput = None,
    disputed: Annotated[
        Path | None, Option(metavar="FILE", help="Write the rows that judges disagree on to this table.")
    ] = None,
) -> None:
    """Report precision and agreement so far, and list the unjudged rows in a better order.

    Give the options that the judged list was made with.

    Example:
      compound-finder review manuals/ --verdicts first.xlsx --verdicts second.csv -o next.xlsx
    """
    from compound_finder.api import reviewing
    from compound_finder.cli.job import Job, check_table_output, deliver, ranking_options
    from compound_finder.files.verdicts import read_verdicts

    check_table_output(output)
    check_table_output(disputed)
    with Job(corpus, reading, [output, disputed], [*verdicts, rows.exclude, rows.reference]) as job:
        for path in verdicts:
            read_verdicts(path)  # a fault in one should show before the long work
        chosen = asdict(discovery) | ranking_options(rows, job)
        result = reviewing.review(job.corpus(), verdicts, **chosen)
        frame = result.unjudged
        if output and output.suffix.lower() in (".xlsx", ".csv"):  # ready for the next round
            frame.insert(2, "verdict", None)
        deliver(frame, output, [*ON_TERMINAL, "chance"])
        if disputed:
            deliver(result.disputed, disputed)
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
