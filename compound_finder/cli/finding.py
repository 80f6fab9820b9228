"""The commands that find, score and mark compounds."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from compound_finder.cli import options
from compound_finder.cli.options import CorpusPaths, Discovery, Reading, Rows
from compound_finder.cli.terminal import counted, note
from compound_finder.core.choices import MarkFormat

ON_TERMINAL = [
    "rank",
    "compound",
    "structure",
    "frequency",
    "score",
    "example",
    "keyness",
    "compositionality",
]


def extract(
    corpus: CorpusPaths,
    discovery: Discovery,
    rows: Rows,
    reading: Reading,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="Write .tsv, .csv, .xlsx, .jsonl, .parquet, a saved list (.json) or a report (.html).",
        ),
    ] = None,
) -> None:
    """List a corpus's noun compounds, best first.

    Examples:
      compound-finder extract manuals/ -o terms.xlsx
      compound-finder extract manuals/ --pattern terms -o report.html
      compound-finder extract wiki-index --min-count 10 --rank-by idiomaticity
    """
    from compound_finder.api.annotating import write_report
    from compound_finder.api.listing import discover
    from compound_finder.cli.job import Job, check_table_output, deliver, ranking_options

    check_table_output(output, ".json", ".html")
    with Job(corpus, reading, [output], [rows.exclude, rows.reference]) as job:
        chosen = asdict(discovery) | ranking_options(rows, job)
        if output and output.suffix.lower() == ".html":
            count = write_report(job.corpus(), output, name=_title(corpus), **chosen)
            note(f"Wrote a report of {counted(count, 'compound')} to {output}")
            return
        compounds = discover(job.corpus(), **chosen)
        if output and output.suffix.lower() == ".json":
            compounds.save(output)
            note(f"Saved {counted(len(compounds), 'compound')} to {output}")
        else:
            deliver(compounds.to_frame(), output, [*ON_TERMINAL, rows.rank_by or "score"])
        if compounds.why_empty:
            note(compounds.why_empty)


def _title(paths: list[str]) -> str:
    """Names without their folders: a report gets passed around."""
    names = [Path(path).resolve().name if path != "-" else "standard input" for path in paths]
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def index(
    files: Annotated[list[str], Argument(metavar="FILES", help="Files, folders and - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index: a new folder, or one to update.")],
    reading: Reading,
) -> None:
    """Tag once and keep the result, for every other command to use.

    Run again, it resumes, tags only new and changed files, and drops those that are gone.

    Example:
      compound-finder index corpus/ -o corpus-index
    """
    from compound_finder.cli.job import Job

    with Job(files, reading, []) as job:
        if report := job.corpus(index=output).report:
            changes = f"{counted(report.read, 'file')} read, {report.unchanged:,} unchanged, {report.dropped:,} dropped"
            note(f"Indexed in {output}: {changes}")


def score(
    corpus: CorpusPaths,
    candidates: Annotated[Path, Option(metavar="FILE", help="One a line, or a table with a compound column.")],
    discovery: Discovery,
    reading: Reading,
    output: options.TableOutput = None,
    rank_by: options.RankBy = None,
    reference: options.Reference = None,
    compositionality: options.Compositionality = False,
    closed: options.Closed = False,
) -> None:
    """Give the columns of extract for your own list.

    Every candidate gets a row, so of the options of discovery only the pattern and the discount matter.

    Example:
      compound-finder score corpus-index --candidates mine.txt --compositionality
    """
    from compound_finder.api.listing import check_ranking, rank
    from compound_finder.api.table import as_strings
    from compound_finder.cli.job import Job, check_table_output, deliver
    from compound_finder.discovery.settings import Settings

    check_table_output(output)
    check_ranking(rank_by, None, has_reference=reference is not None)
    settings = Settings(**asdict(discovery))
    with Job(corpus, reading, [output], [candidates, reference]) as job:
        typed = as_strings(candidates)
        frame = rank(
            job.corpus(),
            typed,
            pattern=settings.pattern,
            discount=settings.effective_discount,
            rank_by=rank_by,
            reference=job.reference(reference),
            compositionality=compositionality,
            closed=closed,
        )
        deliver(frame, output, [*ON_TERMINAL, rank_by or "score"])
        if not typed:
            note(f"{candidates} lists no candidates")


def mark(
    corpus: CorpusPaths,
    discovery: Discovery,
    reading: Reading,
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file.")] = None,
    format: Annotated[MarkFormat, Option(help="text: apple_tree. spans: a JSON line a document.")] = MarkFormat.TEXT,
    compounds: options.CompoundsFiles = None,
    all_sequences: Annotated[bool, Option("--all", help="Mark every noun sequence, whatever its score.")] = False,
) -> None:
    """Give the text back with its compounds joined, or with their offsets.

    Examples:
      compound-finder mark corpus.txt > joined.txt
      compound-finder mark news.jsonl --compounds glossary.xlsx --format spans
    """
    from compound_finder.api.marking import mark_in_pieces
    from compound_finder.cli.job import Job, accepted_names, opened
    from compound_finder.discovery.marking import whole_documents
    from compound_finder.discovery.settings import Settings

    settings = Settings(**asdict(discovery))
    with Job(corpus, reading, [output], compounds or []) as job:
        names = accepted_names(compounds)
        pieces = mark_in_pieces(job.corpus(), names, settings, all_sequences=all_sequences)
        with opened(output) as file:
            if format == MarkFormat.SPANS:
                for marked in whole_documents(pieces):
                    spans = [span._asdict() for span in marked.spans]
                    file.write(json.dumps({"id": marked.id, "text": marked.text, "spans": spans}).encode() + b"\n")
            else:
                line_is_open = False
                for piece in pieces:
                    file.write(b"\n" * (line_is_open and not piece.continues) + piece.joined().encode())
                    line_is_open = not piece.text.endswith("\n")
                file.write(b"\n" * line_is_open)
