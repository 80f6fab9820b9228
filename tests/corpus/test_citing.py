import json

import pytest

import compound_finder as cf
from compound_finder.corpus.citing import short_names
from compound_finder.evidence.examples import Example

TEXT = "We checked the oil pump today."


def test_folders_are_named_only_to_tell_files_apart():
    paths = ["/home/ann/acme/v1/guide.pdf", "/home/ann/acme/v2/guide.pdf", "/mnt/private/notes.txt"]
    assert list(map(short_names(paths).get, paths)) == ["v1/guide.pdf", "v2/guide.pdf", "notes.txt"]
    assert Example("", "pump", "", "guide.pdf", "page 2").source == "guide.pdf, page 2"


def test_sources_do_not_depend_on_how_the_path_was_typed(tmp_path, monkeypatch):
    for name in ("a/x.txt", "b/x.txt", "b/y.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(TEXT)
    monkeypatch.chdir(tmp_path / "a")
    for paths in (tmp_path, "..", ["x.txt", "../b"]):
        lines = cf.kwic(cf.Corpus.from_paths(paths, jobs=1), "pump")
        assert sorted(lines["source"]) == ["a/x.txt", "b/x.txt", "y.txt"]


def test_paths_given_as_ids_are_shortened_in_lists_and_tasks(tmp_path):
    corpus = cf.Corpus.from_texts([TEXT, "No."], ids=[tmp_path / "a.txt", tmp_path / "b.txt"], jobs=1)
    cf.export(corpus, tmp_path / "t.jsonl", "doccano", compounds=["oil pump"])
    cf.export(corpus, tmp_path / "t.json", "label-studio", compounds=["oil pump"])
    assert json.loads((tmp_path / "t.jsonl").read_text())["source"] == "a.txt"
    assert json.loads((tmp_path / "t.json").read_text())[0]["data"]["source"] == "a.txt"


def test_a_slide_is_cited(tmp_path):
    pptx = pytest.importorskip("pptx")
    deck = pptx.Presentation()
    for title in ("Welcome", TEXT):
        deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = title
    deck.save(tmp_path / "talk.pptx")
    corpus = cf.Corpus.from_paths(tmp_path, jobs=1)
    cf.export(corpus, tmp_path / "t.jsonl", "doccano", compounds=["oil pump"])
    assert json.loads((tmp_path / "t.jsonl").read_text())["source"] == "talk.pptx, slide 2"
    assert cf.kwic(corpus, "pump")["source"].tolist() == ["talk.pptx, slide 2"]
