"""Vectors, and the models that compose them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from compound_finder.core.arrays import Array
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import OptionError, require
from compound_finder.core.options import public
from compound_finder.core.seeding import Seeded
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.settings import Settings
from compound_finder.files.lists import CompoundList
from compound_finder.files.verdicts import accepted_names
from compound_finder.ranking.closed import closed_words
from compound_finder.ranking.compounds import Compounds, as_list
from compound_finder.semantics.composing import (
    ModelComparison,
    compare_on_compounds,
    compare_on_own,
    compare_on_words,
    model_names,
    read_model,
)
from compound_finder.semantics.composition.comparison import CompositionModel
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.matrices import Decomposition, ppmi_of, svd_of
from compound_finder.semantics.settings import VectorSettings
from compound_finder.semantics.space import Space
from compound_finder.semantics.space_making import kept_space, make_space
from compound_finder.semantics.subword import SubwordModel
from compound_finder.semantics.triples import Triples, read_triples
from compound_finder.semantics.vectors import Vectors


@public(VectorSettings)
def embed(
    corpus: Corpus,
    compounds: CompoundList | None = None,
    *,
    window: int = VectorSettings.window,
    dimensions: int = VectorSettings.dimensions,
    p: float = VectorSettings.p,
    smoothing: float = VectorSettings.smoothing,
    shift: float = VectorSettings.shift,
    min_count: int = VectorSettings.min_count,
    contexts: int = VectorSettings.contexts,
    rows: int = VectorSettings.rows,
    seed: int = VectorSettings.seed,
) -> Space:
    """Vectors of the commonest words and compounds, which replace any that the corpus's index keeps.

    It fails if the index cannot keep them.

    Args:
        corpus: At least 20,000 words, and about a million to be reliable.
        compounds: Those to give vectors to; by default what `discover` finds.
    """
    settings = VectorSettings.among(locals())
    found_with = compounds.settings if isinstance(compounds, Compounds) else {}
    discovery = Settings(pattern=found_with.get("pattern", Settings.pattern), min_count=min_count)
    return make_space(corpus, None if compounds is None else accepted_names(as_list(compounds)), discovery, settings)


@public()
def space_of(corpus: Corpus) -> Space:
    """The vectors that the corpus's index keeps, or else new ones with the settings of its last `embed`, if any.

    Args:
        corpus: At least 20,000 words, and about a million to be reliable.
    """
    return kept_space(corpus)


@public()
def load_vectors(path: PathLike) -> Lookup:
    """Your own vectors, to query or to `compose` from. Compounds are named apple_tree.

    Args:
        path: A file in word2vec's text or binary (.bin) format, compressed or not.
    """
    return Lookup(Vectors.load(path))


@public()
def load_model(path: PathLike) -> CompositionModel | SubwordModel:
    """A composition or subword model. It works only with the vectors that it was trained on.

    Args:
        path: What `model.save` or `compound-finder compose --save` wrote.
    """
    return read_model(path)


@public(Seeded)
def compose(
    space: Lookup,
    *,
    models: Iterable[str] | None = None,
    subword: bool = False,
    seed: int = Seeded.seed,
    triples: Triples | None = None,
    functions: Mapping[str, Callable[[Array, Array], Array]] | None = None,
) -> ModelComparison:
    """Train models that compose vectors and compare them on held-out items. The space goes on to use the best.

    Args:
        space: The vectors to learn from.
        models: The names of those to train; by default all.
        subword: Compose words from their character n-grams, not compounds from their parts.
        triples: Your own (modifier, head, compound), as tuples, a frame or the path of a table. A fourth
            column, split, may say train, development or test.
        functions: Your own, by name. Each takes two arrays, with the unit vectors of modifiers and of heads
            as rows, and returns one of the same shape. With `models=[]`, only these are compared.
    """
    names, seed = model_names(models, subword=subword), Seeded(seed=seed).seed
    if triples is not None or functions:
        require({"`subword` takes neither `triples` nor functions": not subword}, OptionError)
        table = None if triples is None else read_triples(triples)
        return compare_on_own(space, table, functions or {}, [] if functions and models == [] else names, seed)
    if subword:
        return compare_on_words(space, closed_words(space), names, seed)
    return compare_on_compounds(space, names, seed)


@public(VectorSettings)
def ppmi(counts: object, *, smoothing: float = 1.0, shift: float = VectorSettings.shift) -> Any:
    """Positive pointwise mutual information in bits, as the same kind of matrix as `counts`.

    Args:
        counts: Words by contexts: a frame, an array, a sparse matrix, or what `space.counts()` gives.
        smoothing: The power of the context counts: 1 for plain PMI. `embed` uses 0.75.
    """
    settings = VectorSettings.among(locals())
    return ppmi_of(counts, settings.smoothing, settings.shift)


@public(VectorSettings)
def svd(
    matrix: object, *, dimensions: int = VectorSettings.dimensions, seed: int = VectorSettings.seed
) -> Decomposition:
    """The truncated, randomised singular value decomposition: `u`, `sigma` and `v`.

    Args:
        matrix: A frame, an array, a sparse matrix, or what `space.ppmi()` gives.
    """
    settings = VectorSettings.among(locals())
    return svd_of(matrix, settings.dimensions, settings.seed)
