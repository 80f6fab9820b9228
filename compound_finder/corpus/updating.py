"""The options of updating an index."""

from dataclasses import dataclass

from compound_finder.core.errors import OptionError, require
from compound_finder.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class Updating(Options):
    add: bool = option(False, "Keep all that the index holds and this call does not name.")
    replace: bool = option(False, "Drop all that the index holds and this call does not name.")

    def __post_init__(self) -> None:
        super().__post_init__()
        require({"give `add=True` or `replace=True`, not both": not (self.add and self.replace)}, OptionError)
