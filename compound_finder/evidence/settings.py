"""The options of concordances, collocates, families and paraphrases."""

from dataclasses import dataclass

from compound_finder.core.choices import Pattern, Sort
from compound_finder.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class ConcordanceSettings(Options):
    sort: Sort = option(Sort.TEXT, "Order by place in the text, or by the words to the left or right.")
    width: int = option(60, "Characters of context on each side.", least=0, most=1000)
    top: int | None = option(None, "Keep only the first so many lines.", least=1)


@dataclass(frozen=True, kw_only=True)
class CollocateSettings(Options):
    window: int = option(5, "Words to look at on each side.", least=1, most=100)
    min_count: int = option(2, "Uses that a collocate needs.", least=1)


@dataclass(frozen=True, kw_only=True)
class FamilySettings(Options):
    pattern: Pattern = option(Pattern.NOUNS, "nouns: common nouns. names: proper nouns too. terms: adjectives too.")
    min_types: int = option(1, "Different compounds that a family needs.", least=1)
    members: int = option(5, "Compounds to show of each family.", least=1)
    top: int | None = option(None, "Keep only the largest so many families.", least=1)


@dataclass(frozen=True, kw_only=True)
class ParaphraseSettings(Options):
    top: int | None = option(None, "Keep only the commonest so many.", least=1)
