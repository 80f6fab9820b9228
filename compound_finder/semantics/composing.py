"""Training the models that compose vectors, and the outcome of comparing them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from compound_finder.core.archive import Archive
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import ArgumentError, CompoundFinderError, OptionError, require
from compound_finder.core.options import public
from compound_finder.files.destination import Destination
from compound_finder.files.settings import Writing
from compound_finder.semantics import subword as subwords
from compound_finder.semantics.composition import comparison
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.plot import plot_ranks
from compound_finder.semantics.saved_model import SAVE_A_MODEL, SavedModel
from compound_finder.semantics.triples import rows_and_split


@dataclass(frozen=True)
class ModelComparison:
    """What `compose` returns: the results on held-out items, and the trained models by name."""

    results: pd.DataFrame
    models: dict[str, SavedModel]

    @property
    def best(self) -> SavedModel:
        """By mean cosine on the development split, so that the test results stay unbiased."""
        return next(iter(self.models.values()))

    @public(Writing)
    def plot(self, path: PathLike, *, force: bool = False) -> None:
        """Draw each model's quartiles of rank. This needs the `plot` extra.

        Args:
            path: A .png, .svg or .pdf file.
        """
        plot_ranks(self.results, Destination(path, force=force))


def model_names(models: Iterable[str] | None, *, subword: bool) -> list[str]:
    require({f"`models` must be a list of names, such as ['{models}']": not isinstance(models, str)}, ArgumentError)
    known = subwords.ORDERS if subword else comparison.KINDS
    names = list(dict.fromkeys(models or known))
    require({f"no model '{name}': choose from {', '.join(known)}": name in known for name in names}, OptionError)
    return names


def compare_on_compounds(space: Lookup, names: list[str], seed: int) -> ModelComparison:
    return _keeping_best(space, seed, *comparison.compare(space.vectors, space.triples(), names, seed))


def compare_on_own(
    space: Lookup, table: pd.DataFrame | None, functions: Mapping[str, comparison.Function], names: list[str], seed: int
) -> ModelComparison:
    """With the user's triples or functions. An index could not train the best again, so it does not keep it."""
    for name, function in functions.items():
        require({f"`functions` must map names to functions, and '{name}' is none": callable(function)}, ArgumentError)
        require({f"'{name}' is the name of a built-in model": name not in comparison.KINDS}, OptionError)
    triples, split = (space.triples(), None) if table is None else rows_and_split(table, space, seed)
    results, fitted = comparison.compare(space.vectors, triples, names, seed, split, functions)
    space.use(fitted[0])
    return ModelComparison(results, {model.name: model for model in fitted})


def compare_on_words(space: Lookup, closed: set[str], names: list[str], seed: int) -> ModelComparison:
    return _keeping_best(space, seed, *subwords.compare(space.vectors, closed, names, seed))


def _keeping_best(space: Lookup, seed: int, results: pd.DataFrame, fitted: Sequence[SavedModel]) -> ModelComparison:
    space.keep(fitted[0], seed)
    return ModelComparison(results, {model.name: model for model in fitted})


def read_model(path: PathLike) -> comparison.CompositionModel | subwords.SubwordModel:
    is_subword = subwords.SubwordModel.kind in str(Archive(path, SAVE_A_MODEL).json("header"))
    return (subwords.SubwordModel if is_subword else comparison.CompositionModel).load(path)


def composition_model(given: PathLike | SavedModel) -> comparison.CompositionModel:
    model = given if isinstance(given, SavedModel) else read_model(given)
    if not isinstance(model, comparison.CompositionModel):
        raise CompoundFinderError("`composition` must be a model of compounds, and this one composes letters")
    return model
