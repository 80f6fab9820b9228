"""What every command does around its own work: check the output first, read the corpus, deliver."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import IO, Any, TypeVar

import pandas as pd
import typer

from compound_finder.cli.options import Reading
from compound_finder.cli.terminal import clear_progress, counted, note, show_table
from compound_finder.core.atomic import atomic_write, check_writable
from compound_finder.core.errors import CompoundFinderError
from compound_finder.corpus.corpus import Corpus
from compound_finder.files.lists import compound_names
from compound_finder.files.own_outputs import is_index, is_own_output, note_own_output
from compound_finder.files.table_writing import check_table_format, write_table, write_tsv
from compound_finder.files.verdicts import accepted_compounds, check_holds_no_verdicts
from compound_finder.ranking.settings import Scoring
from compound_finder.reading.formats import reason_to_pass_over
from compound_finder.reading.sources import describe_passed_over

S = TypeVar("S", bound=Scoring)


class Job:
    """One run of a command. On leaving, the exit status tells whether a file had to be left out."""

    def __init__(
        self,
        paths: list[str],
        reading: Reading,
        outputs: Iterable[Path | None],
        inputs: Iterable[object] = (),
    ) -> None:
        self._paths, self._reading = paths, reading
        self._outputs = [path for path in outputs if path]
        self._unreadable = 0
        given = [*(Path(path) for path in paths if path != "-"), *(path for path in inputs if isinstance(path, Path))]
        self._folders = [path.resolve() for path in given if path.is_dir()]
        for path in given:
            if not path.exists():
                raise CompoundFinderError(f"{path}: no such file or folder")
        for output in self._outputs:
            self._check_output(output, given)

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, error_type: type | None, *_: object) -> None:
        if error_type is None:
            for output in filter(self._lies_in_corpus, self._outputs):
                note_own_output(output)
            if self._unreadable:
                raise typer.Exit(1)

    def corpus(self, **indexing: Any) -> Corpus:
        return self._read(self._paths, **indexing, **asdict(self._reading))

    def with_files_read(self, scoring: S) -> S:
        """With the list and the corpus that its paths name. What is cheap to check comes first."""
        # Here, so that kwic and index do not wait for the imports of discovery and semantics.
        from compound_finder.ranking.order import check_order

        check_order(scoring)
        paths: dict[str, Any] = vars(scoring)
        read: dict[str, Any] = {"exclude": compound_names(paths["exclude"])} if paths.get("exclude") else {}
        if reference := paths["reference"]:
            tagging = (
                {} if is_index(reference) else {"model": self._reading.model, "scheduler": self._reading.scheduler}
            )
            read["reference"] = self._read([str(reference)], jobs=self._reading.jobs, **tagging)
        return replace(scoring, **read)

    def _read(self, paths: list[str], **options: Any) -> Corpus:
        corpus = Corpus.from_paths(paths, **options)
        if report := corpus.report:
            self._unreadable += len(report.unreadable)
            parts = [f"{counted(corpus.word_count, 'word')} in {counted(corpus.document_count, 'document')}"]
            parts += [f"{counted(len(report.unreadable), 'file')} unreadable"] * bool(report.unreadable)
            parts += [describe_passed_over(report.passed_over)] * bool(report.passed_over)
            note("; ".join(parts))
        return corpus

    def _check_output(self, output: Path, given: list[Path]) -> None:
        check_writable(output)
        if any(is_index(folder) for folder in self._folders if folder in output.resolve().parents):
            raise CompoundFinderError(f"{output} lies inside the index: write it elsewhere")
        if not output.is_file():
            return
        check_holds_no_verdicts(output)
        is_corpus_file = self._lies_in_corpus(output) and not (
            reason_to_pass_over(output.name) or is_own_output(output)
        )
        if (is_corpus_file and output.stat().st_size) or any(output.samefile(path) for path in given):
            raise CompoundFinderError(f"{output} is also an input, and would be lost: choose another output")

    def _lies_in_corpus(self, output: Path) -> bool:
        return any(folder in output.resolve().parents for folder in self._folders)


def accepted_names(paths: list[Path] | None) -> dict[str, str | None] | None:
    return accepted_compounds(paths) if paths else None


def check_table_output(output: Path | None, *also: str) -> None:
    if output and output.suffix.lower() not in also:
        check_table_format(output)


@contextmanager
def opened(output: Path | None) -> Iterator[IO[bytes]]:
    if output:
        with atomic_write(output) as file:
            yield file
    else:
        clear_progress()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def deliver(frame: pd.DataFrame, output: Path | None, on_terminal: Sequence[str] | None = None) -> None:
    if output:
        write_table(frame, output)
        note(f"Wrote {counted(len(frame), 'row')} to {output}")
    elif sys.stdout.isatty():
        show_table(frame, on_terminal)
    else:
        with opened(None) as stream:
            write_tsv(frame, stream)
