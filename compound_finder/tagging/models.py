"""Where pipelines are, and how to tell that one has changed, without loading spaCy."""

import hashlib
import importlib.util
from functools import cache
from pathlib import Path

from compound_finder.core.errors import OptionError

BUNDLED_PIPELINE = Path(__file__).parent / "pipeline"
# Raise this when a change to reading or tagging should make existing indexes tag their files again.
_RULES_VERSION = 2


def fingerprint(model: str | None) -> str:
    return _digest(_folder_of(model)) if model else _bundled_fingerprint()


@cache
def _bundled_fingerprint() -> str:
    return _digest(BUNDLED_PIPELINE)


def _digest(folder: Path) -> str:
    digest = hashlib.sha256(b"%d" % _RULES_VERSION)
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix != ".pyc":
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:20]


def _folder_of(model: str) -> Path:
    package = importlib.util.find_spec(model) if model.isidentifier() else None
    folder = Path(package.origin).parent if package and package.origin else Path(model)
    if not (folder / "meta.json").is_file():
        raise OptionError(f"{model} is neither an installed spaCy pipeline nor the folder of one")
    return folder
