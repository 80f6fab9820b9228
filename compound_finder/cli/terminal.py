"""What people see: notes and progress on standard error, readable tables on a terminal."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from compound_finder.core.progress import progress_to

if TYPE_CHECKING:
    import pandas as pd

TERMINAL_ROWS = 25
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")  # corpus text must not steer the terminal
_QUIET_SECONDS = 15
_OPTION = re.compile(r"`(?P<name>[a-z_]+)(?:=(?P<value>[^`]+))?`")
_FLAGS = {"all_sequences": "all"}  # where the two names differ


class _Bar:
    """One transient line on a terminal; in a log, a plain line now and then."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._stage = ""
        self.last_line = time.monotonic()

    def show(self, stage: str, done: float, total: float | None) -> None:
        if not sys.stderr.isatty():
            if time.monotonic() - self.last_line > _QUIET_SECONDS:
                self.last_line = time.monotonic()
                note(stage + (f": {done / total:.0%}" if total else ""))
            return
        if self._progress is None:
            columns = (
                TextColumn("{task.description}"),
                BarColumn(),
                TaskProgressColumn(),
                TimeRemainingColumn(),
            )
            console = Console(stderr=True)
            self._progress = Progress(*columns, console=console, transient=True, redirect_stdout=False)
            self._progress.start()
        if stage != self._stage:
            for task in self._progress.task_ids:
                self._progress.remove_task(task)
            self._progress.add_task(stage, total=total)
            self._stage = stage
        self._progress.update(self._progress.task_ids[0], completed=done, total=total)

    def clear(self) -> None:
        if self._progress:
            self._progress.stop()
        self._progress, self._stage = None, ""


_bar = _Bar()
clear_progress = _bar.clear


@contextmanager
def progress_bar() -> Iterator[None]:
    _bar.last_line = time.monotonic()
    try:
        with progress_to(_bar.show):
            yield
    finally:
        _bar.clear()


def in_command_terms(message: str) -> str:
    """The library's `min_count=3` as --min-count 3."""

    def as_flag(match: re.Match[str]) -> str:
        flag = "--" + _FLAGS.get(match["name"], match["name"]).replace("_", "-")
        return flag if match["value"] in (None, "True") else f"{flag} " + match["value"].strip("'")

    return _OPTION.sub(as_flag, message)


def note(message: str) -> None:
    _bar.clear()
    sys.stderr.write(_CONTROL.sub(" ", in_command_terms(message)) + "\n")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_table(frame: "pd.DataFrame", columns: Sequence[str] | None = None) -> None:
    _bar.clear()
    console = Console()
    shown = frame[[name for name in frame if columns is None or name in columns]].head(TERMINAL_ROWS)
    if "source" in shown:  # it says the same, and the page too
        shown = shown.drop(columns="document", errors="ignore")
    cells = {name: list(map(_cell, shown[name])) for name in shown}
    widths = {name: max(map(len, [name, *column])) for name, column in cells.items()}

    # Running text takes the width that the other columns leave.
    prose = [name for name in cells if name in ("example", "left", "right")]
    remaining = console.width - sum(width + 2 for name, width in widths.items() if name not in prose)
    for name in prose:
        width = max(remaining // len(prose) - 2, 10)
        cut = (lambda c, w=width: "…" + c[1 - w :]) if name == "left" else (lambda c, w=width: c[: w - 1] + "…")
        cells[name] = [cell if len(cell) <= width else cut(cell) for cell in cells[name]]
    if "example" in cells and remaining < 30:
        del cells["example"]

    table = Table(box=None, pad_edge=False, header_style="bold")
    for name in cells:
        to_the_right = name == "left" or shown[name].dtype.kind in "if"
        style = "cyan" if name in ("compound", "match") else None
        table.add_column(name, justify="right" if to_the_right else "left", no_wrap=True, style=style)
    for row in zip(*cells.values(), strict=True):
        table.add_row(*map(Text, row))
    console.print(table)
    if len(frame) > len(shown):
        note(f"The first {len(shown)} of {len(frame):,} rows: -o FILE or a pipe gets all rows and columns.")


def _cell(value: Any) -> str:
    if value is None or value != value:
        return ""
    return f"{value:,.2f}" if isinstance(value, float) else _CONTROL.sub(" ", str(value))


def title_of(paths: list[str]) -> str:
    """Names without their folders: a report gets passed around."""
    names = [Path(path).resolve().name if path != "-" else "standard input" for path in paths]
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)
