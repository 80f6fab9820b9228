"""The options of discovery."""

import math
from dataclasses import dataclass

from compound_finder.core.choices import Pattern
from compound_finder.core.errors import require


@dataclass(frozen=True, kw_only=True)
class Settings:
    pattern: str = Pattern.NOUNS
    min_count: int = 2
    discount: float | None = None  # half of `min_count`, so that a pair at the minimum can join
    threshold: float = 0.0
    passes: int | None = None  # until nothing joins
    nested: bool = False

    def __post_init__(self) -> None:
        require(
            {
                f"--pattern must be one of {', '.join(Pattern)}": self.pattern in list(Pattern),
                "--min-count must be at least 1": self.min_count >= 1,
                "--discount must be a number, at least 0": self.discount is None or 0 <= self.discount < math.inf,
                "--threshold must be a number": math.isfinite(self.threshold),
                "--passes must be at least 1": self.passes is None or self.passes >= 1,
            }
        )

    @property
    def effective_discount(self) -> float:
        return self.min_count / 2 if self.discount is None else self.discount
