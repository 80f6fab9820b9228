import io
import sys

import pandas as pd
import pytest
import spacy
from helpers import FILLER

import compound_finder as cf
from compound_finder.files.verdicts import accepted_in, accepted_names

TEXT = "They repaired the oil pump. The sand filter was dirty."


@pytest.fixture(scope="module")
def corpus():
    return cf.Corpus.from_texts([TEXT, TEXT, FILLER])


@pytest.mark.parametrize(
    "sheet",
    [
        "compound,Verdict (y/n)\noil pump,y\nsand filter,n\n",
        "Checked by,Sales\nterm,Final verdict,verdict date\noil pump,y,May\nsand filter,n,May\n",
        "compound,verdict_a,verdict_b,verdict_c\noil pump,no,yes,yes\nsand filter,yes,no,no\n",
        "compound,verdict,verdict,verdict\noil pump,yes,yes,no\nsand filter,no,no,yes\n",
        "compound,verdict\noil pump,yes\nsand filters,yes\nsand filter,no\nSand-Filter,no\n",
    ],
)
def test_every_user_of_verdicts_takes_the_same_rows(corpus, write, tmp_path, sheet):
    path, marked = write("v.csv", sheet), TEXT.replace("oil pump", "oil_pump")
    assert list(cf.Compounds.load(path)) == ["oil pump"]
    assert next(cf.mark(corpus, path)).joined() == marked
    assert cf.export(corpus, tmp_path / "t.tbx", "tbx", compounds=path) == 1
    assert cf.review(corpus, path).precision[["yes", "no"]].to_numpy().tolist() == [[1, 1]]
    assert len(cf.discover(corpus, exclude=path)) == 0
    nlp = spacy.blank("en")
    nlp.add_pipe("compound_finder", config={"compounds": str(path)})
    doc = nlp(TEXT)
    assert [span.text for span in doc.spans["compounds"]] == ["oil pump"]


def test_each_judge_has_one_vote_however_many_rows(write):
    eager = write("a.csv", "compound,verdict\noil pump,yes\noil pumps,yes\nOil-pump,yes\nsand filter,yes\n")
    others = [write(name, "compound,verdict\noil pump,no\n") for name in ("b.csv", "c.csv")]
    assert accepted_names(eager, eager, *others) == ["sand filter"]


def test_a_tie_is_reported_and_is_no_yes(write):
    with pytest.warns(cf.CompoundFinderWarning, match="as many verdicts say no as yes.*ZIP code"):
        assert accepted_names(write("v.csv", "compound,verdict\nZIP code,yes\nzip code,no\n")) == []


def test_a_no_beats_a_mere_mention():
    rejected = pd.DataFrame({"compound": ["oil pumps"], "verdict": [False]})
    assert accepted_names(["oil pump", "sand filter"], ["oil pump"], rejected) == ["sand filter"]


def test_the_notes_of_all_judges_are_kept(write):
    sheets = [write(f"{note}.csv", f"compound,verdict,note\noil pump,yes,{note}\n") for note in ("old", "rare")]
    assert [each.note for each in accepted_in(*sheets)] == ["old; rare"]


@pytest.mark.parametrize(
    ("name", "sheet", "cause"),
    [
        ("v.csv", "compound,Sales\noil pump,y\nsand filter,n\n", "column 'sales' may hold verdicts"),
        ("v.csv", "compound,\noil pump,x\nsand filter,\n", "column 'column 2' may hold verdicts"),
        ("v.csv", "compound,decision\noil pump,good\nsand filter,bad\n", "column 'decision' may hold verdicts"),
        ("v.csv", "compound,rejected\noil pump,x\n", "column 'rejected' may hold verdicts"),
        ("v.csv", "compound,verdict 2\noil pump,ja\n", "row 2: the verdict 'ja'"),
        ("v.txt", "oil pump,yes\nsand filter,no\n", "add the first line compound,verdict"),
    ],
)
def test_what_may_be_a_verdict_is_never_taken_for_a_yes(write, name, sheet, cause):
    with pytest.raises(cf.CompoundFinderError, match=cause):
        accepted_names(write(name, sheet))


def test_the_columns_of_a_glossary_are_no_verdicts(write):
    glossary = write("g.csv", "term,POS,count,de,remark\noil pump,n,1,Ölpumpe,-\nsand filter,n,7,Sandfilter,-\n")
    assert accepted_names(glossary) == ["oil pump", "sand filter"]


def test_frames_are_as_good_as_files(corpus):
    frame = cf.discover(corpus).to_frame().sort_values("compound").assign(verdict=[True, None])
    assert cf.review(corpus, frame).unjudged["compound"].tolist() == ["sand filter"]
    assert cf.review(corpus, [frame, frame.copy()]).agreement["both_judged"].tolist() == [1]
    marked = TEXT.replace("oil pump", "oil_pump")
    assert next(cf.mark(corpus, frame)).joined() == cf.Compounds(frame).mark(TEXT) == marked


@pytest.mark.parametrize(
    "piped",
    [
        "compound;verdict\noil pump;yes\nsand filter;no\n",
        '{"compound": "oil pump", "verdict": "yes"}\n{"compound": "sand filter", "verdict": "no"}\n',
        '["oil pump"]',
        "oil pump\n",
    ],
)
def test_a_list_comes_through_a_pipe(command, write, monkeypatch, piped):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert command("mark", write("a.txt", TEXT), "--compounds", "-").out == TEXT.replace("oil pump", "oil_pump") + "\n"
