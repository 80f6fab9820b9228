"""Wildcards in the paths of a corpus, which the shells of Windows leave to the program.

Typer would expand every argument, also a query and the value of an option.
"""

import glob
import os
from collections.abc import Callable
from functools import wraps
from typing import Any

SHELL_EXPANDS = os.name != "nt"
# The commands' parameters that hold paths, and which of their items do: `words` ends in a query.
_PATHS = {"corpus": slice(None), "files": slice(None), "words": slice(-1)}


def with_wildcards(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**given: Any) -> None:
        for name, part in _PATHS.items():
            if given.get(name) and not SHELL_EXPANDS:
                given[name] = list(given[name])
                given[name][part] = [path for pattern in given[name][part] for path in _matches(pattern)]
        command(**given)

    return run


def _matches(pattern: str) -> list[str]:
    """A pattern that matches nothing stays, to be named as missing."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    escaped = pattern.replace("[", "[[]")  # brackets are ordinary characters on Windows
    return sorted(glob.glob(escaped, recursive=True)) or [pattern]  # noqa: PTH207 (Path.glob needs a relative pattern)
