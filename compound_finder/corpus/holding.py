"""Readers' holds on a state of an index. The system lifts a hold when its process ends, however it ends."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def hold(path: Path) -> int | None:
    """A descriptor that keeps `delete_unless_held` off the file until it is closed. It needs no right to write."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except OSError:
        return None  # reading it will name the cause
    if sys.platform != "win32":
        with suppress(OSError):  # a file system without locks can still be read
            fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor


def delete_unless_held(path: Path) -> bool:
    """Whether the file is gone now."""
    try:
        if sys.platform == "win32":
            path.unlink()  # fails while anyone has it open
        else:
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        return True
    except OSError:
        return False
    return True
