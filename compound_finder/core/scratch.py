"""Temporary folders."""

import shutil
import tempfile
import weakref
from pathlib import Path


class ScratchFolder:
    """A temporary folder that goes with this object, or when `remove` is called."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="compound-finder-"))
        self.remove = weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()
