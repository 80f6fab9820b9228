"""The options that choose a list's columns, rows and order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import OptionError, require
from compound_finder.core.options import Options, option

if TYPE_CHECKING:
    from compound_finder.corpus.corpus import Corpus
    from compound_finder.semantics.lookup import Lookup
    from compound_finder.semantics.saved_model import SavedModel

LISTS = ("exclude", "stop_words")  # the options that take a file, a pipe or strings


@dataclass(frozen=True, kw_only=True)
class Scoring(Options):
    """For any list, also one of the user's own candidates."""

    rank_by: str | None = option(None, "The numeric column to order by; by default termhood.")
    ascending: bool = option(False, "Lowest first. Empty cells stay last.")
    reference: "Corpus | None" = option(None, "A general corpus to compare with: adds keyness and orders by it.")
    compositionality: bool = option(False, "Add how far each compound means the sum of its parts.")
    closed: bool = option(False, "Solid spellings too: airport, database.")
    composition: "PathLike | SavedModel | None" = option(None, "A model from compose: adds its cosine and rank.")
    vectors: "PathLike | Lookup | None" = option(None, "Add compositionality from your own word2vec-format vectors.")

    def __post_init__(self) -> None:
        super().__post_init__()
        lacks_model = self.order.startswith("composed_") and self.composition is None
        lacks_contexts = self.order == "idiomaticity" and self.vectors is not None
        require({f"`rank_by='{self.order}'` needs `composition`": not lacks_model}, OptionError)
        require({"`vectors` give no idiomaticity: use `rank_by='compositionality'`": not lacks_contexts}, OptionError)

    @property
    def inputs(self) -> list[object]:
        """What these options read, which no output may replace."""
        return [self.reference, self.composition, self.vectors]

    @property
    def order(self) -> str:
        return self.rank_by or ("keyness" if self.reference else "termhood")


@dataclass(frozen=True, kw_only=True)
class Ranking(Scoring):
    """For a list that may leave rows out."""

    top: int | None = option(None, "Keep only the first so many rows.", least=1)
    exclude: PathLike | Iterable[str] | None = option(None, "Drop what this glossary has.")
    min_documents: int | None = option(None, "Drop rows that fewer documents use.", least=1)
    stop_words: PathLike | Iterable[str] | None = option(None, "Drop rows that have a word of this list.")

    @property
    def inputs(self) -> list[object]:
        return [*super().inputs, self.exclude, self.stop_words]
