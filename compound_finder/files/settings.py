"""The option of everything that writes a file."""

from dataclasses import dataclass

from compound_finder.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class Writing(Options):
    force: bool = option(False, "Replace an output file even if a person made or changed it; never an input.")
