"""The commands that show how compounds are formed, and how their parts relate."""

from typing import Annotated

from typer import Argument

from compound_finder.cli.options import CorpusPaths, Reading, TableOutput
from compound_finder.cli.terminal import note
from compound_finder.evidence.settings import FamilySettings, ParaphraseSettings
from compound_finder.files.settings import Writing


def families(
    corpus: CorpusPaths, settings: FamilySettings, writing: Writing, reading: Reading, output: TableOutput = None
) -> None:
    """Count the compounds of each head and each modifier, and how productive it is.

    Example:
      compound-finder families corpus-index --min-types 20 -o families.xlsx
    """
    from compound_finder.api import study
    from compound_finder.cli.job import Job, check_table_output

    check_table_output(output)
    with Job(corpus, reading, [output], force=writing.force) as job:
        frame = study.families(job.corpus(), **vars(settings))
        job.deliver(frame, output)
        if frame.empty:
            note(f"no family reaches --min-types {settings.min_types} with --pattern {settings.pattern}")


def paraphrases(
    corpus: CorpusPaths,
    query: Annotated[str, Argument(help="A compound in quotes.", show_default=False)],
    settings: ParaphraseSettings,
    writing: Writing,
    reading: Reading,
    output: TableOutput = None,
) -> None:
    """Show how the corpus spells out a compound: oil from olives, oil made from olives.

    Example:
      compound-finder paraphrases corpus-index "olive oil"
    """
    from compound_finder.api import study
    from compound_finder.cli.job import Job, check_table_output

    check_table_output(output)
    with Job(corpus, reading, [output], force=writing.force) as job:
        frame = study.paraphrases(job.corpus(), query, **vars(settings))
        job.deliver(frame, output)
        if frame.empty:
            note(f"the corpus never links the head of '{query}' to its modifier by a preposition or verb")
