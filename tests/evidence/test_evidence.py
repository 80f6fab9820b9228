import json
import math

import pytest
from helpers import tagged

import compound_finder as cf
from compound_finder.annotation.report import rows_to_report
from compound_finder.discovery.settings import Settings
from compound_finder.ranking.settings import Ranking


@pytest.fixture(scope="module")
def corpus():
    return tagged("zebra/N saw/V an oil/N pump/N break/V .", "ant/N took/V Oil/V - pumps/Ns away .", "oil/N . pump/N")


def test_kwic_finds_all_forms_within_their_documents(corpus):
    assert cf.kwic(corpus, "oil pump").drop(columns="source").to_numpy().tolist() == [
        ["zebra saw an", "oil pump", "break.", "0"],
        ["ant took", "Oil-pumps", "away.", "1"],
    ]
    assert cf.kwic(corpus, "oil pump", width=8)["left"].tolist() == ["saw an", "took"]
    assert cf.kwic(corpus, "gas pump").empty


def test_kwic_sorts_by_the_nearest_word(corpus):
    assert cf.kwic(corpus, "oil pump", sort="left")["document"].tolist() == ["0", "1"]
    assert cf.kwic(corpus, "oil pump", sort="right")["document"].tolist() == ["1", "0"]


def test_collocates_by_class_side_and_compound():
    corpus = tagged("old/A oil/N pump/N , leaks/V badly/A . pump/N seals/Ns . far/A . " * 2, filler=28)
    rows = cf.collocates(corpus, "pump", window=1).set_index(["collocate", "word_class", "side"])
    assert rows["frequency"].to_dict() == {
        ("oil", "noun", "left"): 2,
        ("leaks", "verb", "right"): 2,
        ("seals", "noun", "right"): 2,
        ("oil pump", "compound", "as head"): 2,
        ("pump seals", "compound", "as modifier"): 2,
    }
    assert rows.loc[("leaks", "verb", "right"), "pmi"] == pytest.approx(math.log2(2 * 100 / (4 * 2)))


def test_frequency_by_folder_and_by_field(write, tmp_path, command):
    records = [{"text": "The pump leaks.", "genre": "news"}] * 2 + [{"text": "No pump leaks here.", "genre": "blog"}]
    write("c/a/x.jsonl", "\n".join(map(json.dumps, records)))
    write("c/b/y.txt", "Nothing at all.")
    by_genre = command("kwic", tmp_path / "c", "pumps", "--by", "genre").table
    assert by_genre.iloc[:, :3].to_numpy().tolist() == [["news", 2, 6], ["blog", 1, 4], ["(none)", 0, 3]]
    assert command("kwic", tmp_path / "c", "pump", "--by", "folder").table["frequency"].tolist() == [3, 0]
    near = command("collocates", tmp_path / "c", "pump", "--by", "genre").table.set_index("collocate")
    assert near.loc["the", ["in news", "in blog"]].tolist() == [2, 0]
    with pytest.raises(cf.CompoundFinderError, match="file, folder, genre"):
        cf.frequency_by(cf.Corpus.from_paths([tmp_path / "c"]), "pump", "colour")


def test_examples_are_readable_sentences_from_different_documents():
    good = "we had/V to mend/V the oil/N pump/N in the {}/N again ."
    corpus = tagged("oil/N pump/N . " + good.format("barn") + " " + good.format("shed"), "an oil/N pump/N leaks/V .")
    (examples,) = rows_to_report(corpus, Settings(), Ranking()).examples
    assert [example.document for example in examples] == ["0", "1", "0", "0"]
    assert all(example.sentence.startswith("we had to mend the oil pump in") for example in examples[::2])
