"""The commands that find, score and mark compounds."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from compound_finder.cli.options import CompoundsFiles, CorpusPaths, Reading, TableOutput
from compound_finder.cli.terminal import counted, note, title_of
from compound_finder.core.choices import MarkFormat
from compound_finder.core.errors import OptionError, require
from compound_finder.discovery.settings import Joining, Settings
from compound_finder.files.settings import Writing
from compound_finder.ranking.settings import Ranking, Scoring

ON_TERMINAL = [
    "rank",
    "compound",
    "structure",
    "frequency",
    "termhood",
    "example",
    "keyness",
    "compositionality",
    "composed_cosine",
]


def extract(
    corpus: CorpusPaths,
    discovery: Settings,
    ranking: Ranking,
    writing: Writing,
    reading: Reading,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="Write .tsv, .csv, .xlsx, .jsonl, .parquet, a saved list (.json) or a report (.html).",
        ),
    ] = None,
    by: Annotated[
        str | None,
        Option(metavar="FIELD", help="Add uses per million words for each folder, file or value of a field."),
    ] = None,
) -> None:
    """List a corpus's noun compounds, best first.

    Examples:
      compound-finder extract manuals/ -o terms.xlsx
      compound-finder extract manuals/ --pattern terms -o report.html
      compound-finder extract wiki-index --min-count 10 --rank-by idiomaticity
      compound-finder extract news.jsonl --where genre=sport --by year
    """
    from compound_finder.api.listing import discover
    from compound_finder.cli.job import Job, check_table_output
    from compound_finder.ranking.groups import GROUP_PREFIX

    check_table_output(output, ".json", ".html")
    is_report = output is not None and output.suffix.lower() == ".html"
    require({"a report has no columns for `by`: write a table, such as .xlsx": not (by and is_report)}, OptionError)
    with Job(corpus, reading, [output], ranking.inputs, force=writing.force) as job:
        chosen = vars(discovery) | vars(job.with_files_read(ranking))
        if output and is_report:
            from compound_finder.api.annotating import write_report

            count = write_report(job.corpus(), output, name=title_of(corpus), force=writing.force, **chosen)
            note(f"Wrote a report of {counted(count, 'compound')} to {output}")
            return
        compounds = discover(job.corpus(), by=by, **chosen)
        if output and output.suffix.lower() == ".json":
            compounds.save(output, force=writing.force)
            note(f"Saved {counted(len(compounds), 'compound')} to {output}")
        else:
            frame = compounds.to_frame()
            groups = [name for name in frame if name.startswith(GROUP_PREFIX)]
            shown = ["rank", "compound", "frequency", *groups] if by else [*ON_TERMINAL, ranking.order]
            job.deliver(frame, output, shown)
        if compounds.why_empty:
            note(compounds.why_empty)


def score(
    corpus: CorpusPaths,
    candidates: Annotated[Path, Option(metavar="FILE", help="One a line, or a table with a compound column.")],
    discovery: Settings,
    scoring: Scoring,
    writing: Writing,
    reading: Reading,
    output: TableOutput = None,
) -> None:
    """Give the columns of extract for your own list.

    Every candidate gets a row, so of the options of discovery only the pattern and the discount matter.

    Example:
      compound-finder score corpus-index --candidates mine.txt --compositionality
    """
    from compound_finder.api.listing import rank
    from compound_finder.cli.job import Job, check_table_output
    from compound_finder.files.lists import compound_names

    check_table_output(output)
    with Job(corpus, reading, [output], [candidates, *scoring.inputs], force=writing.force) as job:
        typed, chosen = compound_names(candidates), vars(job.with_files_read(scoring))
        frame = rank(job.corpus(), typed, pattern=discovery.pattern, discount=discovery.effective_discount, **chosen)
        job.deliver(frame, output, [*ON_TERMINAL, scoring.order])
        if not typed:
            note(f"{candidates} lists no candidates")


def mark(
    corpus: CorpusPaths,
    joining: Joining,
    discovery: Settings,
    writing: Writing,
    reading: Reading,
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file.")] = None,
    format: Annotated[MarkFormat, Option(help="text: apple_tree. spans: a JSON line a document.")] = MarkFormat.TEXT,
    compounds: CompoundsFiles = None,
    all_sequences: Annotated[bool, Option("--all", help="Mark every noun sequence, whatever its score.")] = False,
) -> None:
    """Give the text back with its compounds joined, or with their offsets.

    Examples:
      compound-finder mark corpus.txt --canonical > joined.txt
      compound-finder mark news.jsonl --compounds glossary.xlsx --format spans
    """
    from compound_finder.cli.job import Job
    from compound_finder.discovery.marking import whole_documents
    from compound_finder.files.verdicts import accepted_names
    from compound_finder.ranking.marking import check_choice, mark_corpus

    check_choice(compounds, all_sequences)
    with Job(corpus, reading, [output], compounds or [], force=writing.force) as job:
        names = accepted_names(*compounds) if compounds else None
        pieces = mark_corpus(job.corpus(), names, discovery, joining, all_sequences=all_sequences)
        with job.opened(output) as file:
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
