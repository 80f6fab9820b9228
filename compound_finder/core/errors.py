"""What goes wrong in a way that the user can mend.

A message names an option as Python does, in backticks: `min_count`, `pattern='terms'`, `force=True`. The command
turns those into its own spelling as it prints.
"""

import importlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


class CompoundFinderError(Exception):
    """Bad input or a bad setting. The message is one line and says what to do next."""


class OptionError(CompoundFinderError, ValueError):
    """An option has a value that it cannot have."""


class ArgumentError(CompoundFinderError, TypeError):
    """A Python caller gave the wrong kind of thing."""


class UnreadableFileError(CompoundFinderError):
    """One file cannot be read; work on the others can go on."""


class CompoundFinderWarning(UserWarning):
    """A result stands, but something about it should be known."""


def warn(message: str) -> None:
    warnings.warn(message, CompoundFinderWarning, stacklevel=3)


def require(rules: dict[str, bool], error: type[CompoundFinderError] = CompoundFinderError) -> None:
    """Raise the message of the first rule that does not hold."""
    for message, holds in rules.items():
        if not holds:
            raise error(message)


def cause_of(error: BaseException) -> str:
    """Another library's error as part of one line."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split())[:300] or type(error).__name__


@contextmanager
def naming_file(path: object) -> Iterator[None]:
    """Whatever goes wrong in reading this file becomes one line that names it."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # each format's library has errors of its own
        raise CompoundFinderError(f"{path}: {cause_of(error)}") from error


def import_extra(module: str, *, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise CompoundFinderError(
            f"this needs {module.partition('.')[0]}: install compound-finder with its '{extra}' extra"
        ) from None
