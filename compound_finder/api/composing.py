"""Training and comparing the models that compose vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from compound_finder.api.closed import closed_entries
from compound_finder.api.space import Lookup, Space
from compound_finder.core.archive import Archive
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import require
from compound_finder.discovery.settings import Settings
from compound_finder.semantics import subword as subwords
from compound_finder.semantics.closed import best_split
from compound_finder.semantics.composition import comparison
from compound_finder.semantics.plot import plot_ranks
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.vectors import Vectors


@dataclass(frozen=True)
class Comparison:
    """What `compose` returns: the results on held-out items, and the trained models by name."""

    results: pd.DataFrame
    models: dict[str, SavedModel]

    @property
    def best(self) -> SavedModel:
        """By mean cosine on the development split, so that the test results stay unbiased."""
        return next(iter(self.models.values()))

    def plot(self, path: PathLike) -> None:
        plot_ranks(self.results, path)


def load_vectors(path: PathLike) -> Lookup:
    """Your own vectors in word2vec's format, for `compose` and `neighbours`. Compounds are named apple_tree."""
    return Lookup(Vectors.load(path))


def load_model(path: PathLike) -> comparison.CompositionModel | subwords.SubwordModel:
    header = Archive(path, "save a model with `compound-finder compose --save`").json("header")
    is_subword = subwords.SubwordModel.kind in str(header)
    return (subwords.SubwordModel if is_subword else comparison.CompositionModel).load(path)


def model_names(models: Sequence[str] | None, *, subword: bool) -> list[str]:
    known = subwords.ORDERS if subword else comparison.KINDS
    require({f"no model '{name}': choose from {', '.join(known)}": name in known for name in models or ()})
    return list(dict.fromkeys(models or known))


def compose(space: Lookup, *, models: Sequence[str] | None = None, subword: bool = False, seed: int = 0) -> Comparison:
    """Fit the composition models, or the subword model in each order. The space goes on to use the best."""
    names, vectors = model_names(models, subword=subword), space.vectors
    fitted: Sequence[SavedModel]
    if subword:
        results, fitted = subwords.compare(vectors, _closed_words(space), names, seed)
    else:
        triples = space.triples() if isinstance(space, Space) else comparison.triples_by_name(vectors)
        results, fitted = comparison.compare(vectors, triples, names, seed)
    space.keep(fitted[0])
    return Comparison(results, {model.name: model for model in fitted})


def _closed_words(space: Lookup) -> set[str]:
    if isinstance(space, Space):
        return {space.corpus.vocabulary.words[word] for word in closed_entries(space.corpus, Settings()).solid}
    # Without a corpus there is no evidence but the spelling; longer parts make accidents rarer.
    words = {name.lower() for name in space.vectors.names}
    return {name for name in space.vectors.names if best_split(name.lower(), words.__contains__, shortest=4)}
