"""The options of vectors and of what is asked of them."""

from dataclasses import dataclass

from compound_finder.core.options import Options, option
from compound_finder.core.seeding import Seeded

MIN_USES = 3  # fewer give a vector that is mostly noise


@dataclass(frozen=True, kw_only=True)
class VectorSettings(Seeded):
    window: int = option(5, "Content words on each side.", least=1, most=25)
    dimensions: int = option(300, "The size of a vector.", least=2, most=600)
    p: float = option(1.0, "The power of the singular values, usually 0, 0.5 or 1.", least=0, most=1)
    smoothing: float = option(0.75, "The power of the context counts.", least=0.01, most=1)
    shift: float = option(1.0, "Its logarithm is taken off every PMI.", least=1)
    min_count: int = option(MIN_USES, "Uses that a word or compound needs.", least=1)
    contexts: int = option(10_000, "How many context words.", least=10, most=50_000)
    rows: int = option(50_000, "The most words and compounds to keep.", least=10, most=500_000)


@dataclass(frozen=True, kw_only=True)
class NeighbourSettings(Options):
    top: int = option(20, "How many neighbours to list.", least=1)
