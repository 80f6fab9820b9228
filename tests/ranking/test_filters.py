import io

import pandas as pd
import pytest
from helpers import tagged

import compound_finder as cf

ALL = {"oil pump", "sand filter", "news agency", "sales team", "CPU fan"}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    path = tmp_path_factory.mktemp("filters") / "index"
    first = "the oil/N pump/N . " * 6 + "the sand/N filter/N . " * 2 + "the news/N agency/N . " * 5
    second = "the sand/N filter/N . " * 2 + "the sales/Ns team/N . " * 3 + "the CPU/N fan/N . " * 2
    tagged(first, second, index=path)
    return path


@pytest.fixture(scope="module")
def corpus(index):
    return cf.Corpus.open(index)


@pytest.mark.parametrize(
    ("words", "dropped"),
    [
        (["PUMPS"], {"oil pump"}),
        (["sale", "cpus"], {"sales team", "CPU fan"}),
        (["agencies, Sand"], {"news agency", "sand filter"}),
        (["oil-pump", "sand team"], {"oil pump"}),
        (["new", "and", "fil"], set()),
    ],
)
def test_stop_words_match_whole_words_in_any_case_and_number(corpus, words, dropped):
    assert set(cf.discover(corpus, stop_words=iter(words))) == ALL - dropped


def test_filters_act_before_top(corpus):
    assert list(cf.discover(corpus, rank_by="frequency", min_documents=2, top=1)) == ["sand filter"]
    frame = cf.discover(corpus, rank_by="frequency", stop_words=["oil"], top=1).to_frame()
    assert frame[["rank", "compound"]].to_numpy().tolist() == [[1, "news agency"]]


def test_ascending_keeps_empty_cells_last(corpus):
    assert list(cf.discover(corpus, rank_by="frequency", ascending=True, top=2)) == ["CPU fan", "sales team"]
    frame = cf.rank(corpus, ["moon base", "CPU fan", "oil pump"], rank_by="pmi", ascending=True)
    assert frame["compound"].tolist() == ["oil pump", "CPU fan", "moon base"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_documents": 3, "stop_words": ["oil"]}, ": `min_documents=3` removed"),
        ({"min_documents": 2, "stop_words": ["sand"]}, ": `min_documents=2` and `stop_words` removed"),
        ({"stop_words": ["moon"], "exclude": ALL}, ": `exclude` removed"),
    ],
)
def test_an_empty_list_names_its_filters(corpus, options, cause):
    assert cause in cf.discover(corpus, **options).why_empty


def test_the_users_own_list_is_filtered_only_on_request(corpus, tmp_path):
    own = {"compounds": ["oil pump", "moon base"], "format": "sheet", "path": tmp_path / "sheet.csv"}
    assert cf.export(corpus, **own) == 2
    assert cf.export(corpus, **own, min_documents=1) == 1
    with pytest.warns(cf.CompoundFinderWarning, match="`stop_words` removed the whole list"):
        cf.export(corpus, **own, stop_words=["oil", "moon"])


def test_the_file_of_stop_words_is_never_replaced(command, index, corpus, write):
    words = write("words.csv", "oil\n")
    for start in ["extract"], ["export", "--format", "sheet"], ["review", "--verdicts", write("v.csv", "")]:
        assert command(*start, index, "--stop-words", words, "-o", words, "--force").failed_with("also an input")
    for save in (
        lambda: cf.discover(corpus, stop_words=words).save(words, force=True),
        lambda: cf.export(corpus, words, "sheet", stop_words=words, force=True),
        lambda: cf.write_report(corpus, words, stop_words=words, force=True),
    ):
        with pytest.raises(cf.CompoundFinderError, match="also an input"):
            save()


def test_the_command_takes_stop_words_from_a_pipe(command, index, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"fan\r\nteams\r\n")))
    table = command("extract", index, "--stop-words", "-", "--rank-by", "frequency", "--ascending").table
    assert table["compound"].tolist() == ["sand filter", "news agency", "oil pump"]


def test_the_report_and_the_saved_list_have_the_settings(corpus, write, tmp_path):
    options = {"min_documents": 2, "stop_words": write("words.txt", "oil\nfan\n"), "ascending": True}
    cf.write_report(corpus, tmp_path / "report.html", **options)
    assert '"ascending","min documents 2","stop words oil, fan"' in (tmp_path / "report.html").read_text("utf-8")
    assert cf.Compounds.from_bytes(cf.discover(corpus, **options).to_bytes()).settings["stop_words"] == ["oil", "fan"]


def test_review_tells_filtered_rows_from_missing_ones(corpus):
    verdicts = pd.DataFrame({"compound": ["oil pump", "moon base", "CPU fan"], "verdict": "yes"})
    with pytest.warns(cf.CompoundFinderWarning) as warnings:
        result = cf.review(corpus, verdicts, stop_words=iter(["oil"]), rank_by="frequency", ascending=True)
    dropped, missing = (str(each.message) for each in warnings)
    assert dropped.startswith("`stop_words` dropped 1 of the judged compounds (oil pump)")
    assert "not in this list (moon base)" in missing
    assert result.unjudged["compound"].tolist() == ["sales team", "sand filter", "news agency"]


def test_a_learned_order_is_best_first_even_when_ascending():
    names = [f"{letter}ax {letter}{vowel}p" for letter in "bcdfghjklm" for vowel in "eio"]
    text = "".join(f"the {name.replace(' ', '/N ')}/N . " * (2 + n) for n, name in enumerate(names))
    verdicts = pd.DataFrame({"compound": names[3:27], "verdict": ["no"] * 12 + ["yes"] * 12})
    chance = cf.review(tagged(text, filler=5000), verdicts, rank_by="score", ascending=True).unjudged["chance"]
    assert chance.is_monotonic_decreasing
    assert chance.iloc[0] > chance.iloc[-1]


def test_the_transformer_takes_the_filters():
    texts = ["They sold the oil pump.", "We cleaned the sand filter."]
    fitted = [*texts, *texts, "We had a wind farm. " * 3, "It was very late, and they were tired.\n\n" * 100]
    assert list(cf.CompoundFinder(min_documents=2, stop_words=["oils"]).fit(fitted).compounds_) == ["sand filter"]
