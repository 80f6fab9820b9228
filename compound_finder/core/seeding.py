"""The option that makes random choices repeatable."""

from dataclasses import dataclass

from compound_finder.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class Seeded(Options):
    seed: int = option(0, "The seed of every random choice.", least=0, most=2**32 - 1)
