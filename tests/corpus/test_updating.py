"""An update loses nothing but files that have gone."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import doc, texts_of

import compound_finder as cf
from compound_finder.corpus import indexing, spreading
from compound_finder.corpus.folder import IndexFolder

A, B, C = "The oil pump failed.", "The sand filter leaked.", "A rotor blade broke."


def index(*paths, **options):
    return cf.Corpus.from_paths(paths, **{"index": "ix"} | options)


def documents(corpus):
    return [(each.id, each.text) for each in cf.mark(corpus, [])]


def counts(corpus):
    return corpus.report.read, corpus.report.unchanged, corpus.report.dropped


@pytest.fixture(autouse=True)
def project(write, tmp_path, monkeypatch):
    for name, text in ("docs/a.txt", A), ("docs/sub/b.txt", B), ("more/c.txt", C):
        write(f"project/{name}", text)
    monkeypatch.chdir(tmp_path / "project")


def test_files_that_are_not_named_need_a_choice(command):
    index("docs")
    assert command("index", "more", "-o", "ix").failed_with("a.txt", "--add", "--replace")
    assert command("index", "more", "-o", "ix", "--add", "--replace").status == 2
    assert texts_of("ix") == [A, B]
    assert "1 file read, 0 unchanged, 0 dropped, 2 kept" in command("index", "more", "-o", "ix", "--add").err
    assert texts_of("ix") == [A, B, C]
    assert "0 files read, 1 unchanged, 2 dropped" in command("index", "more", "-o", "ix", "--replace").err
    assert texts_of("ix") == [C]


def test_a_folder_deleted_inside_a_named_one_goes_unless_adding():
    index("docs")
    shutil.rmtree("docs/sub")
    assert index("docs", add=True).document_count == 2
    assert counts(index("docs")) == (0, 1, 1)


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_a_missing_folder_is_not_taken_for_deleted_files(leaves_mount_point):
    index("docs", "more")
    shutil.rmtree("more")
    if leaves_mount_point:
        Path("more").mkdir()
    with pytest.raises(cf.CompoundFinderError, match=r"c\.txt, whose folder is missing"):
        index("docs", *["more"] * leaves_mount_point)


def test_an_unreadable_file_or_member_keeps_its_earlier_text():
    def save(content):
        Path("more/d.jsonl").write_text(content)
        with zipfile.ZipFile("more/e.zip", "w") as archive:
            archive.writestr("e.jsonl", content)

    save('{"text": "Fine."}\n')
    index("more")
    save("{oops")
    for _ in range(2):
        with pytest.warns(cf.CompoundFinderWarning, match="kept the earlier text"):
            assert len(index("more").report.stale) == 2
        assert texts_of("ix") == [C, "Fine.", "Fine."]


def test_another_spelling_from_another_directory(monkeypatch, tmp_path):
    before = documents(index("docs"))
    monkeypatch.chdir("more")
    corpus = index("../docs/sub/..", index="../ix")
    assert (counts(corpus), documents(corpus)) == ((0, 2, 0), before)
    monkeypatch.chdir(tmp_path)
    expected = [tmp_path / "project/docs/a.txt", tmp_path / "project/docs/sub/b.txt"]
    assert corpus.source_paths == IndexFolder(Path("project/ix")).source_paths() == expected


@pytest.mark.parametrize("add", [False, True])
def test_a_moved_folder_with_an_edited_file(add):
    index("docs")
    Path("docs").rename("texts")
    Path("texts/a.txt").write_text(C)
    corpus = index("texts", add=add)
    assert (counts(corpus), documents(corpus)) == ((1, 1, 0), documents(index("texts", index=None)))


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
def test_an_index_that_went_along_with_its_files(transfer, tmp_path, monkeypatch):
    index("docs", "more")
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir(transfer(tmp_path / "project", tmp_path / "other"))
    assert tmp_path / "other/docs/a.txt" in IndexFolder(Path("ix")).source_paths()
    Path("docs/sub/b.txt").unlink()
    Path("more/c.txt").write_text(B)
    assert counts(index("docs", "more")) == (1, 1, 1)


def test_one_file_in_common_does_not_make_a_missing_folder_a_moved_one():
    index("docs")
    shutil.rmtree("docs")
    Path("more/a.txt").write_text(A)
    with pytest.raises(cf.CompoundFinderError, match=r"b\.txt, whose folder is missing"):
        index("more")


def test_a_copy_is_another_file():
    index("docs")
    shutil.copytree("docs", "copy")
    assert index("docs", "copy").document_count == 4


def test_batches_of_texts():
    for _ in range(2):
        cf.Corpus.from_texts(iter([A, B]), index="ix")
    for attempt in lambda: cf.Corpus.from_texts([A, C], index="ix"), lambda: index("docs"):
        with pytest.raises(cf.CompoundFinderError, match=r"texts given in Python.*`add=True`"):
            attempt()
    for _ in range(2):
        assert documents(cf.Corpus.from_texts([C], index="ix", add=True)) == [("0", A), ("1", B), ("2", C)]
    assert cf.Corpus.from_texts([A, B, C, A], index="ix").document_count == 4
    assert documents(cf.Corpus.from_texts([B], index="ix", replace=True)) == [("0", B)]


def test_the_same_docs_again_change_nothing():
    assert len({cf.Corpus.from_docs([doc("the oil/N pumps/Ns .")], index="ix").state for _ in range(2)}) == 1


def test_standard_input_is_known_by_its_content():
    def run(text):
        line = [sys.executable, "-m", "compound_finder", "index", "-", "-o", "ix"]
        return subprocess.run(line, input=text, text=True, capture_output=True).stderr

    run(A)
    assert "1 unchanged" in run(A)
    assert "text from a pipe" in run(B)


def test_adding_with_another_tagger_and_options_leaves_the_rest(monkeypatch):
    index("docs")
    tag = spreading.tag_text
    monkeypatch.setattr(indexing, "fingerprint", lambda model: "other")
    monkeypatch.setattr(spreading, "tag_text", lambda text, *_: tag(text))
    with pytest.warns(cf.CompoundFinderWarning, match="another tagger.*: 2"):
        assert [name[-5:] for name, _ in documents(index("more", add=True, lines=True))] == ["a.txt", "b.txt", "txt:1"]
    assert counts(index("docs", add=True)) == (2, 0, 0)


@pytest.mark.parametrize("part", ["derived/*/inputs.zip", "*.json"])
def test_mending_does_not_forget_what_was_held(part):
    cf.Corpus.from_texts([C], index="ix")
    next(Path("ix").glob(part)).write_text("damaged")
    with pytest.raises(cf.CompoundFinderError, match="only copy"):
        index("docs")
    index("docs", add=True)
    assert texts_of("ix") == [C, A, B]


def test_an_open_corpus_keeps_its_state_until_it_is_let_go():
    old = index("more")
    for text in A, B:
        Path("more/c.txt").write_text(text)
        index("more")
    assert [text for _, text in documents(old)] == [C]
    assert len(list(Path("ix").glob("*/*"))) == 4
    del old
    assert len(list(Path("ix").glob("*/*"))) == 2


def test_an_index_of_version_1_is_added_to():
    shutil.copytree(Path(__file__).parents[1] / "stored/version-1/index", "ix")
    with pytest.raises(cf.CompoundFinderError, match="only copy"):
        index("docs")
    with pytest.warns(cf.CompoundFinderWarning, match="outdated"):
        corpus = cf.Corpus.from_texts([A], index="ix", add=True)
    assert (corpus.document_count, documents(corpus)[-1]) == (402, ("401", A))
    with pytest.warns(cf.CompoundFinderWarning, match="same settings"):
        assert cf.space_of(corpus).vectors.matrix.shape[1] == 10
