"""The options of discovery."""

from dataclasses import dataclass

from compound_finder.core.choices import Pattern
from compound_finder.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class Settings(Options):
    pattern: Pattern = option(
        Pattern.NOUNS,
        "nouns: common nouns. names: proper nouns too. terms: adjectives too. "
        "glossary: single words, and terms with a preposition or possessive too.",
    )
    min_count: int = option(2, "Uses that a compound needs.", least=1)
    discount: float | None = option(None, "Taken off each count before PMI; by default half of `min_count`.", least=0)
    threshold: float = option(0.0, "Bits of discounted PMI that a pair needs to join.")
    passes: int | None = option(
        None, "The most merging passes; by default they go on until nothing joins.", least=1, most=1000
    )
    nested: bool = option(False, "Also list parts that are seen only inside one longer compound.")

    @property
    def effective_discount(self) -> float:
        # Half, so that a pair at the minimum count can still join.
        return self.min_count / 2 if self.discount is None else self.discount


@dataclass(frozen=True, kw_only=True)
class Joining(Options):
    """How a marked compound is written."""

    canonical: bool = option(
        False, "Write every use of a compound as the list spells it: Wind-Turbines as wind_turbine."
    )
    delimiter: str = option("_", "What stands between the words of a compound.")
