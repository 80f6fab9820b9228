"""A scikit-learn transformer that writes each compound as one token."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import Self

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from compound_finder.api.listing import discover
from compound_finder.core.errors import warn
from compound_finder.core.options import explain_options
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.in_memory import check_many
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.token_lists import samples_of
from compound_finder.discovery.settings import Joining, Settings
from compound_finder.files.lists import CompoundList
from compound_finder.ranking.settings import Ranking

Text = str | Sequence[str]


class CompoundFinder(TransformerMixin, BaseEstimator):
    """Learns a corpus's noun compounds, and joins them in any text: in the place of gensim's Phrases.

    A text is a string or a list of tokens, and comes back as the same kind. Case and punctuation help the tagger,
    but are not needed. After `fit`, `compounds_` is the list that `discover` gives.

    Args:
    """

    def __init__(
        self,
        *,
        pattern: str = Settings.pattern.value,
        min_count: int = Settings.min_count,
        discount: float | None = None,
        threshold: float = Settings.threshold,
        passes: int | None = None,
        nested: bool = False,
        top: int | None = None,
        exclude: CompoundList | None = None,
        min_documents: int | None = None,
        stop_words: CompoundList | None = None,
        canonical: bool = True,
        delimiter: str = Joining.delimiter,
        model: str | None = None,
        jobs: int = Processing.jobs,
    ) -> None:
        self.pattern = pattern
        self.min_count = min_count
        self.discount = discount
        self.threshold = threshold
        self.passes = passes
        self.nested = nested
        self.top = top
        self.exclude = exclude
        self.min_documents = min_documents
        self.stop_words = stop_words
        self.canonical = canonical
        self.delimiter = delimiter
        self.model = model
        self.jobs = jobs

    def fit(self, X: Iterable[Text], y: object = None) -> Self:
        """Find the compounds.

        Args:
            X: Strings or lists of tokens. They are read once, so a generator will do.
            y: Ignored.
        """
        options = self.get_params()
        settings, ranking, _ = Settings.among(options), Ranking.among(options), Joining.among(options)
        corpus = Corpus.from_texts((sample.text for sample in samples_of(X)), model=self.model, jobs=self.jobs)
        self.compounds_ = discover(corpus, **vars(settings), **vars(ranking))
        if self.compounds_.why_empty:
            warn(self.compounds_.why_empty)
        return self

    def transform(self, X: Iterable[Text]) -> list[Text]:
        """The texts with their compounds joined. Give many at once: they are tagged in batches.

        Args:
            X: Strings or lists of tokens.
        """
        return list(self.stream(X))

    def fit_transform(self, X: Iterable[Text], y: object = None) -> list[Text]:
        """`fit`, then `transform`.

        Args:
            X: Strings or lists of tokens.
            y: Ignored.
        """
        check_many(X)
        texts = list(X)  # a generator would be spent after the first pass
        return self.fit(texts).transform(texts)

    def stream(self, X: Iterable[Text]) -> Iterator[Text]:
        """As `transform`, but one text at a time, for more text than memory holds.

        Args:
            X: Strings or lists of tokens.
        """
        check_is_fitted(self)
        samples, ahead = tee(samples_of(X))
        texts = (sample.text for sample in ahead)
        marked = self.compounds_.pipe(texts, canonical=self.canonical, delimiter=self.delimiter, model=self.model)
        return (
            each.joined() if sample.tokens is None else each.joined_tokens(sample.tokens, sample.starts)
            for sample, each in zip(samples, marked, strict=True)
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


explain_options(CompoundFinder, Settings, Ranking, Joining, Processing)
