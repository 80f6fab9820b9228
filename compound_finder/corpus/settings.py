"""The options of tagging a corpus and of working on it."""

from dataclasses import dataclass

from compound_finder.core.errors import OptionError, require
from compound_finder.core.limits import MAX_JOBS
from compound_finder.core.options import Options, option

EVERY_CORE = -1


@dataclass(frozen=True, kw_only=True)
class Processing(Options):
    jobs: int = option(1, "Cores to use; -1 is all of them.")
    scheduler: str | None = option(None, "Tag, and count in an index, on the Dask cluster that has this address.")
    model: str | None = option(None, "Tag with the spaCy pipeline of this name or folder, not with the bundled one.")

    def __post_init__(self) -> None:
        super().__post_init__()
        allowed = 1 <= self.jobs <= MAX_JOBS or self.jobs == EVERY_CORE
        require({f"`jobs` must be from 1 to {MAX_JOBS:,}, or -1 for every core, not {self.jobs}": allowed}, OptionError)


@dataclass(frozen=True, kw_only=True)
class Selecting(Options):
    where: list[str] | None = option(
        None, "Only the documents with FIELD=VALUE. Give several: any of one field's values, and all of the fields."
    )
