"""The options of exports."""

from dataclasses import dataclass

from compound_finder.core.options import option
from compound_finder.core.seeding import Seeded


@dataclass(frozen=True, kw_only=True)
class Sampling(Seeded):
    sample: int | None = option(None, "Draw so many rows from across the ranking, to estimate precision.", least=1)
