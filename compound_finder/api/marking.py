"""A corpus with its compounds marked."""

from collections.abc import Iterator

from compound_finder.core.options import public
from compound_finder.corpus.conditions import Where
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.settings import Selecting
from compound_finder.discovery.marking import MarkedText, whole_documents
from compound_finder.discovery.settings import Joining, Settings
from compound_finder.files.lists import CompoundList
from compound_finder.files.verdicts import accepted_names
from compound_finder.ranking.compounds import as_list
from compound_finder.ranking.marking import check_choice, mark_corpus


@public(Joining, Settings, Selecting)
def mark(
    corpus: Corpus,
    compounds: CompoundList | None = None,
    *,
    all_sequences: bool = False,
    canonical: bool = Joining.canonical,
    delimiter: str = Joining.delimiter,
    pattern: str = Settings.pattern,
    min_count: int = Settings.min_count,
    discount: float | None = None,
    threshold: float = Settings.threshold,
    passes: int | None = None,
    nested: bool = False,
    where: Where | None = None,
) -> Iterator[MarkedText]:
    """Each document with its `id`, its `text`, the `spans` of its compounds, and `joined()` to write them as one.

    Args:
        corpus: The text to mark.
        compounds: Strings, or the path of a list or of verdicts. Without it, the options discover them.
        all_sequences: Mark every noun sequence, whatever its score.
    """
    check_choice(compounds, all_sequences)
    names = None if compounds is None else accepted_names(as_list(compounds))
    settings, joining = Settings.among(locals()), Joining.among(locals())
    return whole_documents(mark_corpus(corpus.part(where), names, settings, joining, all_sequences=all_sequences))
