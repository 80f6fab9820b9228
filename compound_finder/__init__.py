"""Find, rank and check English noun compounds in text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from compound_finder.api.annotating import export as export
    from compound_finder.api.annotating import review as review
    from compound_finder.api.annotating import write_report as write_report
    from compound_finder.api.evidence import collocates as collocates
    from compound_finder.api.evidence import frequency_by as frequency_by
    from compound_finder.api.evidence import kwic as kwic
    from compound_finder.api.listing import discover as discover
    from compound_finder.api.listing import rank as rank
    from compound_finder.api.marking import mark as mark
    from compound_finder.api.meaning import compose as compose
    from compound_finder.api.meaning import embed as embed
    from compound_finder.api.meaning import load_model as load_model
    from compound_finder.api.meaning import load_vectors as load_vectors
    from compound_finder.api.meaning import ppmi as ppmi
    from compound_finder.api.meaning import space_of as space_of
    from compound_finder.api.meaning import svd as svd
    from compound_finder.api.study import families as families
    from compound_finder.api.study import paraphrases as paraphrases
    from compound_finder.api.transformer import CompoundFinder as CompoundFinder
    from compound_finder.core.errors import CompoundFinderError as CompoundFinderError
    from compound_finder.core.errors import CompoundFinderWarning as CompoundFinderWarning
    from compound_finder.core.progress import progress_to as progress_to
    from compound_finder.corpus.corpus import Corpus as Corpus
    from compound_finder.ranking.compounds import Compounds as Compounds
    from compound_finder.semantics.space import Space as Space

__version__ = "0.2.0"

# Imported on first use, so that `compound-finder --help` does not wait for pandas.
_MODULE_OF = {
    "CompoundFinder": "api.transformer",
    "CompoundFinderError": "core.errors",
    "CompoundFinderWarning": "core.errors",
    "Compounds": "ranking.compounds",
    "Corpus": "corpus.corpus",
    "Space": "semantics.space",
    "collocates": "api.evidence",
    "compose": "api.meaning",
    "discover": "api.listing",
    "embed": "api.meaning",
    "export": "api.annotating",
    "families": "api.study",
    "frequency_by": "api.evidence",
    "kwic": "api.evidence",
    "load_model": "api.meaning",
    "load_vectors": "api.meaning",
    "mark": "api.marking",
    "paraphrases": "api.study",
    "ppmi": "api.meaning",
    "progress_to": "core.progress",
    "rank": "api.listing",
    "review": "api.annotating",
    "space_of": "api.meaning",
    "svd": "api.meaning",
    "write_report": "api.annotating",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'compound_finder' has no attribute '{name}'")
    return getattr(import_module(f"compound_finder.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
