"""Writing so that a failure never costs what was there before."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from compound_finder.core.errors import CompoundFinderError, cause_of

PathLike = str | os.PathLike[str]
PARTIAL_SUFFIX = ".partial"


def _partial_beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}{PARTIAL_SUFFIX}")


def is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CompoundFinderError(f"cannot write {path}: {cause_of(error)}") from error


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    with _naming(path):
        if is_stream(Path(path)):
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        partial = _partial_beside(target)
        try:
            with partial.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fail now, not after the long work."""
    with _naming(path):
        if path.is_dir():
            raise IsADirectoryError("it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError("it is read-only")
        if not is_stream(path):
            probe = _partial_beside(path.resolve())
            probe.touch(exist_ok=False)
            probe.unlink()
