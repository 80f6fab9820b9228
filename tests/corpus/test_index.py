import json
import random

import pytest
from helpers import SAMPLE, texts_of
from pandas.testing import assert_frame_equal

import compound_finder as cf
from compound_finder.corpus import spreading
from compound_finder.corpus.folder import IndexFolder
from compound_finder.files.own_outputs import INDEX_MANIFEST

PARAGRAPHS = [paragraph for paragraph in SAMPLE.read_text("utf-8").split("\n\n") if len(paragraph) > 100]


def listing(corpus):
    return cf.discover(corpus).to_frame()


@pytest.fixture
def folder(write, tmp_path):
    for number, paragraph in enumerate(PARAGRAPHS):
        write(f"texts/{number:02}.txt", paragraph)
    return tmp_path / "texts"


@pytest.fixture
def seen_by_tagger(monkeypatch):
    seen, tag = [], spreading.tag_text
    monkeypatch.setattr(spreading, "tag_text", lambda text, *more: seen.append(text) or tag(text, *more))
    return seen


def test_an_index_answers_as_the_files_do(sample):
    fresh = cf.Corpus.from_paths([SAMPLE])
    assert_frame_equal(listing(sample), listing(fresh))
    assert_frame_equal(cf.kwic(sample, "oil"), cf.kwic(fresh, "oil"))


@pytest.mark.parametrize("seed", range(3))
def test_shard_size_and_file_order_change_nothing(folder, request, seed):
    files = [*sorted(folder.iterdir()), SAMPLE]
    expected = listing(cf.Corpus.from_paths(files))
    request.getfixturevalue("small_shards")
    random.Random(seed).shuffle(files)
    corpus = cf.Corpus.from_paths(files)
    assert corpus.report.tagged_shards > 5
    # Every sentence stands in two files, so either is a true source.
    assert_frame_equal(listing(corpus).drop(columns="source"), expected.drop(columns="source"))


def test_a_long_document_comes_back_whole(write, small_shards):
    text = " ".join(PARAGRAPHS)
    assert texts_of(write("line.txt", text)) == [text]


def test_an_update_tags_only_what_is_new_and_equals_a_fresh_index(folder, tmp_path, small_shards, seen_by_tagger):
    index = tmp_path / "index"
    stale = cf.Corpus.from_paths([folder], index=index).derived("something").path
    stale.write_text("derived")
    seen_by_tagger.clear()
    (folder / "03.txt").touch()
    assert cf.Corpus.from_paths([folder], index=index).report.unchanged == len(PARAGRAPHS)
    assert stale.exists()

    (folder / "01.txt").unlink()
    (folder / "05.txt").write_text("The bilge pump broke.")
    (folder / "10b.txt").write_text("A new bilge pump came.")
    updated = cf.Corpus.from_paths([folder], index=index)
    assert seen_by_tagger == ["The bilge pump broke.\n\nA new bilge pump came."]
    assert (updated.report.read, updated.report.dropped) == (2, 1)
    assert not stale.exists()
    assert_frame_equal(listing(updated), listing(cf.Corpus.from_paths([folder])))
    assert texts_of(index) == texts_of(folder)


def interrupt_after(monkeypatch, shards):
    left, tag = iter(range(shards)), spreading.tag_text

    def tag_or_stop(*given):
        if next(left, None) is None:
            monkeypatch.setattr(spreading, "tag_text", tag)
            raise KeyboardInterrupt
        return tag(*given)

    monkeypatch.setattr(spreading, "tag_text", tag_or_stop)


def test_an_interrupted_run_is_not_read_and_resumes_inside_a_file(tmp_path, small_shards, monkeypatch):
    whole = cf.Corpus.from_paths([SAMPLE])
    interrupt_after(monkeypatch, 2)
    with pytest.raises(KeyboardInterrupt):
        cf.Corpus.from_paths([SAMPLE], index=tmp_path / "index")
    with pytest.raises(cf.CompoundFinderError, match="unfinished"):
        cf.Corpus.open(tmp_path / "index")
    resumed = cf.Corpus.from_paths([SAMPLE], index=tmp_path / "index")
    assert resumed.report.tagged_shards == whole.report.tagged_shards - 2
    assert_frame_equal(listing(resumed), listing(whole))


def test_an_interrupted_update_leaves_the_old_index_whole(folder, tmp_path, small_shards, monkeypatch):
    before = listing(cf.Corpus.from_paths([folder], index=tmp_path / "index"))
    interrupt_after(monkeypatch, 1)
    with pytest.raises(KeyboardInterrupt):
        cf.Corpus.from_paths([SAMPLE], index=tmp_path / "index", replace=True)
    assert_frame_equal(listing(cf.Corpus.open(tmp_path / "index")), before)


def test_two_runs_cannot_write_one_index(tmp_path):
    with IndexFolder(tmp_path / "index").writing(), pytest.raises(cf.CompoundFinderError, match="another run"):
        cf.Corpus.from_paths([SAMPLE], index=tmp_path / "index")


def test_a_folder_that_is_no_index_is_left_alone(folder):
    before = sorted(folder.iterdir())
    with pytest.raises(cf.CompoundFinderError, match="not an index"):
        cf.Corpus.from_paths([SAMPLE], index=folder)
    assert sorted(folder.iterdir()) == before


@pytest.mark.parametrize("part", ["shards/*.zip", "derived/*/vocabulary.zip", INDEX_MANIFEST])
def test_damage_is_named_and_indexing_again_mends_it(tmp_path, part):
    index = tmp_path / "index"
    expected = listing(cf.Corpus.from_paths([SAMPLE], index=index))
    path = next(index.glob(part))
    path.write_bytes(path.read_bytes()[:50] + bytes(40) + path.read_bytes()[90:])
    with pytest.raises(cf.CompoundFinderError, match=r"damaged.*`compound-finder index`"):
        listing(cf.Corpus.open(index))
    assert_frame_equal(listing(cf.Corpus.from_paths([SAMPLE], index=index)), expected)


def test_an_index_from_a_newer_release_is_neither_read_nor_replaced(tmp_path):
    cf.Corpus.from_paths([SAMPLE], index=tmp_path)
    manifest = tmp_path / INDEX_MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    for attempt in lambda: cf.Corpus.open(tmp_path), lambda: cf.Corpus.from_paths([SAMPLE], index=tmp_path):
        with pytest.raises(cf.CompoundFinderError, match="newer release"):
            attempt()


def test_nothing_of_a_broken_file_is_counted(write, small_shards):
    lines = "".join(json.dumps({"text": text}) + "\n" for text in PARAGRAPHS * 10)
    with pytest.warns(cf.CompoundFinderWarning, match="broken JSON"):
        assert texts_of(write("a.txt", "Fine."), write("b.jsonl", lines + "{\n")) == ["Fine."]


def test_a_bare_string_is_refused():
    with pytest.raises(TypeError, match=r"\[text\]"):
        cf.Corpus.from_texts("one text")
