import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.utils import simple_preprocess
from helpers import FILLER, SAMPLE
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import compound_finder as cf
from compound_finder.discovery import marker

TEXTS = ["They sold the oil pump.", "The oil pumps failed.", "An oil-pump leaked.", "We cleaned the sand filter."] * 2
TEXTS.append(FILLER)


@pytest.fixture(scope="module")
def finder():
    return cf.CompoundFinder().fit(iter(TEXTS))


def test_every_spelling_becomes_one_token(finder):
    assert sorted(finder.compounds_) == ["oil pump", "sand filter"]
    assert finder.transform(["Two Oil-Pumps failed.", "", "The oil pumps and the OIL PUMP."]) == [
        "Two oil_pump failed.",
        "",
        "The oil_pump and the oil_pump.",
    ]


def test_spelling_and_delimiter_can_be_chosen():
    finder = cf.CompoundFinder(canonical=False, delimiter="\\1").fit(TEXTS)
    assert finder.transform(["The Oil pumps failed."]) == ["The Oil\\1pumps failed."]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (["the", "oil", "pumps", "failed"], ["the", "oil_pump", "failed"]),
        (
            ("An", "oil", "-", "pump", "is", "n't", "", "New York", "."),
            ["An", "oil_pump", "is", "n't", "", "New York", "."],
        ),
        (["the", "(oil", "pumps),", "too"], ["the", "(oil_pump),", "too"]),
        (["the", "oil", "pump/sand", "filter"], ["the", "oil_pump/sand_filter"]),
        (np.array(["the", "oil-pump"]), ["the", "oil_pump"]),
        ([], []),
    ],
)
def test_tokens_come_back_as_tokens(finder, tokens, expected):
    assert finder.transform([tokens, "the oil pump"]) == [expected, "the oil_pump"]


@given(st.lists(st.sampled_from(["the", "oil", "pump", "-", "", " ", "\n", "É", "\ud800", "a b", "."])))
def test_other_tokens_are_untouched(finder, tokens):
    def others(each):
        return [token for token in each if token not in ("oil", "pump", "-", "", " ", "\n", "oil_pump")]

    assert others(finder.transform([tokens])[0]) == others(tokens)


def test_it_fits_on_lower_case_tokens_without_punctuation():
    lists = list(map(simple_preprocess, TEXTS))
    assert cf.CompoundFinder().fit_transform(iter(lists))[1] == ["the", "oil_pump", "failed"]


def test_batches_and_neighbours_change_nothing(monkeypatch, small_shards):
    texts = [*SAMPLE.read_text("utf-8").split(". "), SAMPLE.read_text("utf-8")]
    finder = cf.CompoundFinder().fit(texts)
    together = finder.transform(texts)
    monkeypatch.setattr(marker, "BATCH_CHARACTERS", 1)
    assert finder.transform(texts) == together != texts


def test_many_texts_are_tagged_at_once(finder, monkeypatch):
    calls, tag = [], marker.tag_text
    monkeypatch.setattr(marker, "tag_text", lambda *given: calls.append(given) or tag(*given))
    assert len(finder.transform(TEXTS * 50)) == len(TEXTS) * 50
    assert len(calls) == 1


def test_a_stream_reads_only_a_batch_ahead(finder, monkeypatch):
    monkeypatch.setattr(marker, "BATCH_CHARACTERS", 100)
    endless = iter(lambda: "The oil pumps failed.", None)
    assert next(finder.stream(endless)) == "The oil_pump failed."


def test_it_pickles_and_clones(finder):
    assert pickle.loads(pickle.dumps(finder)).transform(TEXTS) == finder.transform(TEXTS)
    with pytest.raises(NotFittedError):
        clone(finder).transform(TEXTS)


def test_it_can_be_tuned_in_a_pipeline():
    texts = pd.Series([f"{text} {FILLER}" for text in TEXTS[:-1] * 2])
    steps = make_pipeline(cf.CompoundFinder(), CountVectorizer(), LogisticRegression())
    search = GridSearchCV(steps, {"compoundfinder__min_count": np.array([1, 2])}, cv=2, error_score="raise")
    features = search.fit(texts, texts.str.contains("oil")).best_estimator_[1].get_feature_names_out()
    assert [name for name in features if "pump" in name] == ["oil_pump"]


def test_finding_nothing_is_explained():
    with pytest.warns(cf.CompoundFinderWarning, match="`min_count=99`"):
        assert cf.CompoundFinder(min_count=99).fit_transform(TEXTS) == TEXTS


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ("one text", r"\[text\]"),
        (["a", None], "text 1"),
        ([[("a", "DT")]], "text 0"),
        (pd.DataFrame({"a": ["b"]}), "column"),
    ],
)
def test_wrong_input_is_named(finder, texts, cause):
    for call in cf.CompoundFinder().fit, finder.transform:
        with pytest.raises(cf.CompoundFinderError, match=cause):
            call(texts)
