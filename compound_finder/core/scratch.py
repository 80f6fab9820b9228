"""Temporary folders, and clearing those that a killed run left behind."""

import os
import shutil
import stat
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

_PREFIX = "compound-finder-"
_LOCK = ".lock"  # the system lifts it when the owner ends, however it ends
_CLAIMED = ".claimed"  # made once the lock is held, so that a folder just made is not taken for abandoned


class ScratchFolder:
    """A temporary folder that goes with this object, or when `remove` is called."""

    def __init__(self) -> None:
        _clear_abandoned()
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        lock = FileLock(self.path / _LOCK, thread_local=False)  # any thread may collect this object
        self.remove = weakref.finalize(self, _remove, self.path, lock)
        with suppress(OSError, NotImplementedError):  # without locks the folder still serves, but no run clears it
            lock.acquire(timeout=0)
            (self.path / _CLAIMED).touch()

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()


def _remove(folder: Path, lock: BaseFileLock) -> None:
    lock.release()  # first, since Windows cannot delete an open file
    shutil.rmtree(folder, ignore_errors=True)


def _clear_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError, NotImplementedError):  # above all the timeout, which means that the owner lives
            if _is_own_folder(folder) and (folder / _CLAIMED).exists():
                lock = FileLock(folder / _LOCK)
                lock.acquire(timeout=0)
                _remove(folder, lock)


def _is_own_folder(path: Path) -> bool:
    status = path.lstat()
    # Windows has no user ids, but gives each user a temporary folder.
    return stat.S_ISDIR(status.st_mode) and (not hasattr(os, "getuid") or status.st_uid == os.getuid())
