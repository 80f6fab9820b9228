"""What every command does around its own work: check the output first, read the corpus, deliver."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import IO, Any, TypeVar

import pandas as pd
import typer

from compound_finder.cli.options import Reading, Tagging
from compound_finder.cli.terminal import clear_progress, counted, note, show_table
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import OptionError, require
from compound_finder.corpus.conditions import conditions_of
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.folder import IndexFolder
from compound_finder.files.destination import Destination, Input, check_distinct
from compound_finder.files.lists import STANDARD_INPUT, known_names
from compound_finder.files.own_outputs import is_index
from compound_finder.files.table_writing import check_table_format, write_table, write_tsv
from compound_finder.ranking.settings import LISTS, Scoring
from compound_finder.reading.sources import describe_passed_over, files_in

S = TypeVar("S", bound=Scoring)


class Job:
    """One run of a command. On leaving, the exit status tells whether a file had to be left out."""

    def __init__(
        self,
        paths: list[str],
        reading: Tagging,
        outputs: Iterable[PathLike | None] = (),
        inputs: Iterable[object] = (),
        force: bool = False,
    ) -> None:
        self._paths, self._reading = paths, reading
        self._unreadable = 0
        self._where = reading.where if isinstance(reading, Reading) else None
        if conditions_of(self._where or []):
            require({"`where` needs a corpus": bool(paths)}, OptionError)
        given = [*map(Path, paths), *(path for path in inputs if isinstance(path, Path))]
        require({"only one input can be standard input": given.count(Path(STANDARD_INPUT)) < 2}, OptionError)
        for path in given:
            require({f"{path}: no such file or folder": path.exists() or str(path) == STANDARD_INPUT})
        self.destinations = [Destination(path, force=force, inputs=_files_read(given)) for path in outputs if path]
        check_distinct(self.destinations)

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, error_type: type | None, *_: object) -> None:
        if error_type is None and self._unreadable:
            raise typer.Exit(1)

    def corpus(self, **indexing: Any) -> Corpus:
        """What the paths name, or the part of it that --where chooses."""
        whole = self._read(self._paths, **indexing, **asdict(Tagging.among(vars(self._reading))))
        part = whole.part(self._where)
        if part is not whole:
            note(f"Chose {counted(part.word_count, 'word')} in {counted(part.document_count, 'document')}")
        return part

    def with_files_read(self, scoring: S) -> S:
        """With the lists and the corpus that its paths name. What is cheap to check comes first."""
        # Here, so that kwic and index do not wait for the imports of discovery and semantics.
        from compound_finder.ranking.order import check_order

        check_order(scoring)
        paths: dict[str, Any] = vars(scoring)
        read: dict[str, Any] = {name: known_names(paths[name]) for name in LISTS if paths.get(name)}
        if reference := paths["reference"]:
            model = None if is_index(reference) else self._reading.model
            jobs, scheduler = self._reading.jobs, self._reading.scheduler
            read["reference"] = self._read([str(reference)], jobs=jobs, scheduler=scheduler, model=model)
        return replace(scoring, **read)

    def _read(self, paths: list[str], **options: Any) -> Corpus:
        corpus = Corpus.from_paths(paths, **options)
        if report := corpus.report:
            self._unreadable += len(report.unreadable)
            parts = [f"{counted(corpus.word_count, 'word')} in {counted(corpus.document_count, 'document')}"]
            parts += [_describe_fields(report.text_fields)] * bool(report.text_fields)
            parts += [f"{counted(len(report.unreadable), 'file')} unreadable"] * bool(report.unreadable)
            parts += [describe_passed_over(report.passed_over)] * bool(report.passed_over)
            note("; ".join(parts))
        return corpus

    @contextmanager
    def opened(self, output: Path | None) -> Iterator[IO[bytes]]:
        if output:
            with self._destination(output).open() as file:
                yield file
        else:
            clear_progress()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()

    def deliver(self, frame: pd.DataFrame, output: Path | None, on_terminal: Sequence[str] | None = None) -> None:
        if output:
            write_table(frame, self._destination(output))
            note(f"Wrote {counted(len(frame), 'row')} to {output}")
        elif sys.stdout.isatty():
            show_table(frame, on_terminal)
        else:
            with self.opened(None) as stream:
                write_tsv(frame, stream)

    def _destination(self, output: Path) -> Destination:
        return next(each for each in self.destinations if each.path == output)


def _describe_fields(fields: list[str]) -> str:
    shown = ", ".join(f"'{field:.60}'" for field in fields[:5])
    return f"text from {shown}" + f" and {len(fields) - 5:,} more" * (len(fields) > 5)


def _files_read(paths: list[Path]) -> Iterator[Input]:
    for path in paths:
        if str(path) == STANDARD_INPUT:
            yield 0  # its descriptor, since the shell may have opened a file there
        elif is_index(path):
            yield from IndexFolder(path).source_paths()
        else:
            yield from files_in(path) if path.is_dir() else [path]


def check_table_output(output: Path | None, *also: str) -> None:
    if output and output.suffix.lower() not in also:
        check_table_format(output)
