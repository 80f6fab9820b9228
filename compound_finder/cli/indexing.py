"""The command that makes and updates an index."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from compound_finder.cli.options import Tagging
from compound_finder.cli.terminal import counted, note
from compound_finder.corpus.updating import Updating


def index(
    files: Annotated[list[str], Argument(metavar="FILES", help="Files, folders and - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index: a new folder, or one to update.")],
    updating: Updating,
    reading: Tagging,
) -> None:
    """Tag once and keep the result, for every other command to use.

    Run again, it resumes, tags only new and changed files, and drops those that are gone. If the index holds anything
    else that FILES does not name, choose --add or --replace.

    Examples:
      compound-finder index corpus/ -o corpus-index
      compound-finder index new.txt -o corpus-index --add
    """
    from compound_finder.cli.job import Job

    with Job(files, reading, []) as job:
        if report := job.corpus(index=output, add=updating.add, replace=updating.replace).report:
            changes = f"{counted(report.read, 'file')} read, {report.unchanged:,} unchanged, {report.dropped:,} dropped"
            note(f"Indexed in {output}: {changes}" + f", {report.kept:,} kept" * bool(report.kept))
