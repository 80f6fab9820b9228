import inspect
from importlib.metadata import version

import pandas as pd
import pytest

import compound_finder as cf

FUNCTIONS = [each for each in map(cf.__getattr__, cf.__all__) if inspect.isfunction(each)]
METHODS = [
    *(getattr(cf.Corpus, name) for name in ("open", "from_paths", "from_texts", "from_docs", "part")),
    *(getattr(cf.Compounds, name) for name in ("save", "load", "mark", "spans", "pipe")),
    *(getattr(cf.Space, name) for name in ("vector", "neighbours", "compositionality", "save")),
    cf.CompoundFinder,
]


@pytest.mark.parametrize("function", FUNCTIONS + METHODS, ids=lambda function: function.__qualname__)
def test_help_explains_every_parameter(function):
    for name, parameter in inspect.signature(function).parameters.items():
        assert parameter.kind != parameter.VAR_KEYWORD
        assert name == "self" or f"\n    {name}: " in inspect.getdoc(function)


def test_every_function_that_lists_takes_all_the_options_of_discover():
    options = dict(inspect.signature(cf.discover).parameters)
    del options["by"]  # only a table has columns for groups
    for function in cf.export, cf.review, cf.write_report:
        assert options.items() <= inspect.signature(function).parameters.items()


def test_the_version():
    assert cf.__version__ == version("compound-finder")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda corpus: cf.discover(corpus, min_count=0), "^`min_count` must be at least 1$"),
        (lambda corpus: cf.discover(corpus, min_count="3"), "`min_count` must be a whole number, not str"),
        (lambda corpus: cf.discover(corpus, threshold=float("nan")), "`threshold` must be a finite number"),
        (lambda corpus: cf.discover(corpus, pattern="verbs"), "`pattern` must be one of nouns"),
        (lambda corpus: cf.discover(corpus, rank_by="forms"), "`rank_by` must be one of parts"),
        (lambda corpus: cf.discover(corpus, rank_by="keyness"), "needs `reference`"),
        (lambda corpus: cf.discover(corpus, reference="wiki"), "`reference` must be a Corpus, not str"),
        (lambda corpus: cf.discover(corpus, mincount=3), "mincount"),
        (lambda corpus: cf.discover(["some text"]), "Corpus.from_texts"),
        (lambda corpus: cf.mark(["some", "tokens"]), "`corpus` must be a Corpus, not list"),
        (lambda corpus: cf.discover(corpus).mark(["some", "tokens"]), "CompoundFinder takes"),
        (lambda corpus: cf.rank(corpus, [("wind", "farm")]), "one string, such as 'wind farm'"),
        (lambda corpus: cf.rank(corpus, "wind farm"), "no file 'wind farm'"),
        (lambda corpus: cf.rank(corpus, pd.DataFrame({"a": ["b"]})), "no column"),
        (lambda corpus: cf.kwic(corpus, ["wind"]), "`query` must be a string"),
        (lambda corpus: cf.compose(corpus), "`space` must be a Space, not Corpus"),
        (lambda corpus: cf.Corpus.from_texts([["some", "tokens"]]), "CompoundFinder takes"),
        (lambda corpus: cf.Corpus.from_docs(["some text"]), "not a spaCy Doc"),
        (lambda corpus: cf.Corpus.from_texts(["a", "b"], ids=[1]), "`ids` has fewer"),
        (lambda corpus: cf.Corpus.from_texts(["a"], metadata=[{}, {}]), "`metadata` has more"),
    ],
)
def test_a_mistake_is_named_in_the_callers_terms(sample, call, message):
    with pytest.raises(cf.CompoundFinderError, match=message):
        call(sample)


def test_the_command_names_the_same_mistake_in_its_terms(command, sample_index):
    outcome = command("extract", sample_index, "--rank-by", "keyness")
    assert (outcome.status, outcome.err) == (2, "compound-finder: --rank-by keyness needs --reference\n")


@pytest.mark.parametrize("metadata", [[{"year": 1}, {"year": 2}], pd.DataFrame({"year": [1, 2]})])
def test_texts_have_ids_and_metadata(metadata):
    corpus = cf.Corpus.from_texts(["A pump.", "A pump, a pump."], ids=iter(["x", 7]), metadata=metadata)
    assert cf.kwic(corpus, "pump")["document"].tolist() == ["x", "7", "7"]
    assert cf.frequency_by(corpus, "pump", "year").set_index("group")["frequency"].to_dict() == {"1": 1, "2": 2}
