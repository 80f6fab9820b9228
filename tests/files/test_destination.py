import os
import shutil
import subprocess
import sys

import openpyxl
import pytest
from helpers import FILLER

import compound_finder as cf
from compound_finder.corpus import spreading
from compound_finder.files import record
from compound_finder.files.destination import Destination
from compound_finder.files.own_outputs import is_own_output

TEXT = "They repaired the oil pump. The sand filter was dirty.\n\n" * 3 + FILLER


@pytest.fixture(autouse=True)
def folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("docs/a.txt", TEXT)


def put(path, data, **options):
    with Destination(path, **options).open() as file:
        file.write(data)


def test_only_an_untouched_output_or_an_empty_file_is_replaced(write):
    path = write("out.csv", "")
    put(path, b"first")
    put(path, b"again")
    path.write_bytes(b"AGAIN")
    with pytest.raises(cf.CompoundFinderError, match=r"out\.csv was changed.*`force=True`"):
        put(path, b"third")
    assert path.read_bytes() == b"AGAIN"
    put(path, b"third", force=True)
    put(path, b"fourth")
    assert path.read_bytes() == b"fourth"


def test_a_copy_of_an_output_belongs_to_whoever_made_it():
    put("out.csv", b"ours")
    with pytest.raises(cf.CompoundFinderError, match="backup"):
        put(shutil.copy("out.csv", "backup.csv"), b"new")


def test_a_file_saved_during_the_work_is_kept(write):
    destination = Destination("out.csv")
    path = write("out.csv", "mine")
    with pytest.raises(cf.CompoundFinderError, match="force"), destination.open() as file:
        file.write(b"ours")
    assert path.read_text() == "mine"


def test_the_record_outlives_damage_and_stays_small(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "_TIDY_FROM_BYTES", 500)
    (tmp_path / record.RECORD).write_bytes(b"\xff{\n[1]\n")
    put("other.csv", b"kept")
    for number in range(30):
        put("out.csv", b"%d" % number)
    put("other.csv", b"still ours")
    assert (tmp_path / record.RECORD).stat().st_size < 700


@pytest.mark.parametrize(
    "line",
    [
        "extract docs -o mine.csv",
        "extract docs -o mine.json",
        "extract docs -o mine.html",
        "mark docs -o mine.txt",
        "kwic docs pump -o mine.csv",
        "collocates docs pump -o mine.csv",
        "export docs --format tbx -o mine.tbx",
        "score docs --candidates v.csv -o mine.csv",
        "review docs --verdicts v.csv --disputed mine.csv",
    ],
)
def test_a_command_refuses_before_the_work_and_obeys_force(command, write, monkeypatch, line):
    write("v.csv", "compound,verdict\noil pump,yes\n")
    mine = write(line.split()[-1], "a person's work")
    with monkeypatch.context() as patch:
        patch.setattr(spreading, "tag_text", None)
        assert command(*line.split()).failed_with(mine.name, "--force")
    assert mine.read_text() == "a person's work"
    assert command(*line.split(), "--force").status == 0
    assert mine.read_text() != "a person's work"


def test_a_judged_sheet_is_kept(command, tmp_path):
    assert command("export", "docs", "--format", "sheet", "-o", "s.xlsx").status == 0
    book = openpyxl.load_workbook("s.xlsx")
    book.active["C2"] = "yes"
    book.save("s.xlsx")
    assert command("export", "docs", "--format", "sheet", "-o", "s.xlsx").failed_with("s.xlsx", "--force")


def test_a_side_file_replaces_only_a_side_file(command):
    assert command("export", "docs", "--format", "tbx", "-o", "terms.xml").status == 0
    assert command("export", "docs", "--format", "label-studio", "-o", "terms.json").failed_with("terms.xml")
    for _ in range(2):
        assert command("export", "docs", "--format", "label-studio", "-o", "tasks.json").status == 0


@pytest.mark.parametrize(
    "line",
    [
        "mark docs -o docs/a.txt",
        "mark index -o docs/a.txt",
        "mark docs -o link.txt",
        "mark linked -o docs/a.txt",
        "extract docs --exclude list.txt -o list.txt",
        "extract list.txt --reference index -o docs/a.txt",
    ],
)
def test_an_input_is_never_replaced(command, write, tmp_path, line):
    write("list.txt", "oil pump")
    cf.Corpus.from_paths("docs", index="index")
    os.link("docs/a.txt", "link.txt")
    (tmp_path / "linked").mkdir()
    (tmp_path / "linked/b.txt").symlink_to(tmp_path / "docs/a.txt")
    assert command(*line.split(), "--force").failed_with("also an input")


def test_redirected_input_is_never_replaced(tmp_path):
    with (tmp_path / "docs/a.txt").open() as file:
        line = [sys.executable, "-m", "compound_finder", "mark", "-", "-o", "docs/a.txt", "--force"]
        assert "also an input" in subprocess.run(line, stdin=file, capture_output=True, text=True).stderr


def test_two_outputs_cannot_share_a_file_but_may_share_a_device(command, write):
    line = ["review", "docs", "--verdicts", write("v.csv", "compound,verdict\noil pump,yes\n")]
    assert command(*line, "-o", "x.csv", "--disputed", "docs/../x.csv").failed_with("two outputs")
    assert command(*line, "-o", os.devnull, "--disputed", os.devnull).status == 0


def test_the_library_keeps_files_too(write, space):
    corpus, mine = cf.Corpus.from_paths("docs"), write("mine.csv", "mine")
    writers = [cf.discover(corpus).save, lambda path, **force: cf.write_report(corpus, path, **force)]
    writers.append(lambda path, **force: cf.export(corpus, path, "sheet", **force))
    for save in writers:
        with pytest.raises(cf.CompoundFinderError, match="also an input"):
            save("docs/a.txt", force=True)
    for save in *writers, space.save:
        with pytest.raises(cf.CompoundFinderError, match="`force=True`"):
            save(mine)
    assert mine.read_text() == "mine"


def test_a_text_that_speaks_of_our_columns_is_read(write):
    write("docs/law.txt", "They reached what is called a\ncompound verdict, and left.\nleft, match, right\n")
    write("docs/notes.md", "The page starts with <!-- Written by compound-finder -->.")
    assert cf.Corpus.from_paths("docs").document_count == 3


@pytest.mark.parametrize(
    "line",
    [
        *(f"extract INDEX -o out.{suffix}" for suffix in ("csv", "txt", "xlsx", "jsonl", "json", "html", "parquet")),
        "kwic INDEX pump -o out.tsv",
        "kwic INDEX pump --by file -o out.csv",
        "collocates INDEX pump -o out.jsonl",
        "export INDEX --format sheet -o out.csv",
        "export INDEX --format tbx -o out.xml",
        "export INDEX --format label-studio -o out.json",
        "export INDEX --format doccano -o out.jsonl",
        "export INDEX --format spacy-patterns -o out.jsonl",
    ],
)
def test_a_copy_of_an_output_is_no_part_of_a_corpus(command, sample_index, tmp_path, line):
    assert command(*line.replace("INDEX", str(sample_index)).split()).status == 0
    for output in tmp_path.glob("out.*"):
        shutil.copy(output, "docs")
        assert is_own_output(tmp_path / "docs" / output.name, record.Record(tmp_path / "docs"))
