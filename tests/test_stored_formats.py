"""What earlier releases stored must go on opening. Add a folder for a new version; never change an old one."""

import shutil
from pathlib import Path

import pytest
from helpers import IDIOM, LITERAL

import compound_finder as cf


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).parent / "stored/version-1", tmp_path / "copy")


def test_the_index_and_its_list(stored):
    corpus = cf.Corpus.open(stored / "index")
    assert (corpus.word_count, corpus.document_count) == (41_500, 401)
    saved = cf.Compounds.load(stored / "compounds.json").to_frame()
    assert len(saved) == 3
    assert cf.discover(corpus, top=3, rank_by="score").to_frame()["frequency"].tolist() == saved["frequency"].tolist()
    assert len(cf.kwic(corpus, saved["compound"][0])) == saved["frequency"][0]


def test_the_vectors_and_their_models(stored):
    space = cf.space_of(cf.Corpus.open(stored / "index"))
    assert space.vectors.matrix.shape[1] == 10
    assert space.compositionality(IDIOM) < space.compositionality(LITERAL)
    for name, query in ("composition.model", " ".join(LITERAL.split()[::-1])), ("subword.model", "unknown"):
        with pytest.warns(cf.CompoundFinderWarning, match="composed"):
            assert space.vector(query, model=cf.load_model(stored / name)).any()


def test_an_index_of_version_2_keeps_its_pages_fields_and_texts(tmp_path):
    index = shutil.copytree(Path(__file__).parent / "stored/version-2/index", tmp_path / "index")
    corpus = cf.Corpus.open(index)
    assert (corpus.word_count, corpus.document_count) == (38, 4)
    assert cf.kwic(corpus, "water pump")["source"].tolist() == ["log.jsonl:2", "manual.pdf, page 2"]
    by_year = cf.frequency_by(corpus, "wind turbine", "year")
    assert dict(zip(by_year["group"], by_year["frequency"], strict=True)) == {"2019": 1, "2021": 0, "(none)": 2}

    grown = cf.Corpus.from_texts(["The water pump is old."], index=index, add=True)
    assert (len(cf.kwic(grown, "water pump")), len(cf.kwic(grown, "wind turbine"))) == (3, 3)


def test_a_vector_space_of_version_2(stored):
    (kept,) = stored.glob("index/derived/*/vector-space.zip")
    shutil.copy(Path(__file__).parent / "stored/version-2/vector-space.zip", kept)  # made from that index
    space = cf.space_of(cf.Corpus.open(stored / "index"))
    assert space.vectors.matrix.shape[1] == 8
    assert space.compositionality(IDIOM) < space.compositionality(LITERAL)


def test_an_index_of_version_2_with_its_text_in_blocks(tmp_path):
    index = shutil.copytree(Path(__file__).parent / "stored/version-2/index-in-blocks", tmp_path / "index")
    lines = cf.kwic(cf.Corpus.open(index), "oil pump", width=14)
    assert lines[["left", "match", "right"]].to_numpy().tolist() == [["café sold two", "oil pumps", "today."]]
