"""Running a command line. Whatever goes wrong that the user can mend ends here as one line."""

import logging
import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import typer

from compound_finder import __version__
from compound_finder.cli import annotating, evidence, finding, indexing, semantics, study
from compound_finder.cli.entry import INTERRUPTED, INTERRUPTED_LINE
from compound_finder.cli.options import with_groups
from compound_finder.cli.terminal import note, progress_bar
from compound_finder.cli.wildcards import with_wildcards
from compound_finder.core.errors import CompoundFinderError, CompoundFinderWarning, OptionError, cause_of

_NAME = "compound-finder"
_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Find": [finding.extract, indexing.index, finding.score, finding.mark],
    "Look": [evidence.kwic, evidence.collocates, study.families, study.paraphrases],
    "Compare meanings": [semantics.embed, semantics.neighbours, semantics.similarity, semantics.compose],
    "Judge": [annotating.export, annotating.review],
}

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _panel, _commands in _COMMANDS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(with_wildcards(with_groups(_command)))


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"{_NAME} {__version__}")
        raise typer.Exit


@app.callback()
def _overview(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Find, rank and check English noun compounds in text.

    Examples:
      compound-finder extract manuals/
      compound-finder index corpus/ -o corpus-index
      compound-finder kwic corpus-index "wind turbine"
    """


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status."""
    try:
        with warnings.catch_warnings(), progress_bar():
            warnings.simplefilter("always", CompoundFinderWarning)
            warnings.showwarning = _show_warning
            return app(arguments or ["--help"], prog_name=_NAME, standalone_mode=False) or 0
    except typer.TyperException as error:  # a bad option
        note(f"{_NAME}: {' '.join(error.format_message().split())}")
        return 2
    except OptionError as error:
        note(f"{_NAME}: {error}")
        return 2
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        return 1
    except CompoundFinderError as error:
        note(f"{_NAME}: {error}")
    except OSError as error:
        note(f"{_NAME}: {error.filename or 'cannot write the output'}: {cause_of(error)}")
    except MemoryError:
        note(f"{_NAME}: out of memory")
    return 1


def _show_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, CompoundFinderWarning):
        note(f"{_NAME}: {message}")


def _run_until_stopped(arguments: list[str]) -> int:
    """Any signal to stop unwinds as Ctrl-C does, which removes temporary files and stops the workers."""
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    for each in signal.Signals:
        # One that is ignored, as under nohup, stays so.
        if each.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, unwind)
    try:
        return run(arguments)
    except BaseException:
        if received:  # a library that is interrupted as it loads may raise an error of its own
            return INTERRUPTED
        raise


def main() -> None:
    logging.disable()  # libraries log tracebacks of failures that the command reports in one line
    status = _run_until_stopped(sys.argv[1:])
    if status == INTERRUPTED:
        with suppress(OSError):  # after a hang-up there is no terminal
            note(INTERRUPTED_LINE)
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
