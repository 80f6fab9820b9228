import io
import json
import os
import subprocess
import sys

import pytest
from helpers import SAMPLE

from compound_finder.cli import main
from compound_finder.corpus import spreading

COLUMNS = """rank compound structure parts frequency standalone documents score pmi npmi llr log_dice forms example
    modifier head termhood contexts source abbreviation""".split()
COMMAND = [sys.executable, "-m", "compound_finder"]


def test_extract_on_the_sample(command):
    table = command("extract", SAMPLE).table
    assert list(table) == COLUMNS
    assert "[[water treatment] plant]" in table["structure"].tolist()
    assert table["termhood"].is_monotonic_decreasing


@pytest.mark.parametrize("name", [each.name or each.callback.__name__ for each in main.app.registered_commands])
def test_help_has_an_example(command, name):
    assert "Example" in command(name, "--help").out


def test_version(command):
    assert command("--version").out.startswith("compound-finder 0.")


@pytest.mark.parametrize(
    ("arguments", "absent"), [(["--help"], {"spacy", "pandas"}), (["extract", "INDEX"], {"spacy"})]
)
def test_heavy_libraries_wait_until_they_are_needed(sample_index, arguments, absent):
    line = [sys.executable, "-X", "importtime", *COMMAND[1:], *(sample_index if a == "INDEX" else a for a in arguments)]
    imported = {
        line.split()[-1]
        for line in subprocess.run(line, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "typer" in imported
    assert not imported & absent


@pytest.mark.parametrize("data", ["The oil pump failed.", '{"text": "The oil pump failed."}\n'])
def test_standard_input(command, monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data.encode())))
    assert command("mark", "-", "--all").out == "The oil_pump failed.\n"


def test_spans(command, write):
    path = write("a.jsonl", '{"id": "x", "text": "😀 Our oil pumps were old."}\n{"id": "y", "text": ""}')
    first, second = map(json.loads, command("mark", path, "--all", "--format", "spans").out.splitlines())
    assert first["spans"] == [{"start": 6, "end": 15, "text": "oil pumps", "compound": "oil pumps"}]
    assert second == {"id": "y", "text": "", "spans": []}


@pytest.mark.parametrize("text", ["", "Nothing is here."])
def test_an_empty_result_is_a_header_and_a_note(command, write, text):
    outcome = command("extract", write("a.txt", text))
    assert (list(outcome.table), len(outcome.table)) == (COLUMNS, 0)
    assert "no compounds among 0 candidates" in outcome.err
    assert "`" not in outcome.err


def test_exclude_and_score(command, write, sample_index):
    glossary = write("g.txt", "Wind Turbines\nno such thing\n")
    assert "wind turbine" not in command("extract", sample_index, "--exclude", glossary).table["compound"].tolist()
    scored = command("score", sample_index, "--candidates", glossary).table
    assert scored[["compound", "candidate"]].to_numpy().tolist() == [
        ["wind turbine", "Wind Turbines"],
        ["no such thing"] * 2,
    ]


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["--min-count", "0"], "--min-count"),
        (["--patern", "x"], "--pattern"),
        (["--rank-by", "colour"], "log_dice"),
        (["--encoding", "klingon"], "klingon"),
        (["--jobs", "0"], "--jobs"),
        (["-o", "out.docx"], ".xlsx"),
        (["-o", "no/folder/out.tsv"], "cannot write no/folder/out.tsv"),
        (["-o", "in.txt"], "also an input"),
        ([".", "-o", "other.csv"], "also an input"),
    ],
)
def test_mistakes_get_one_line_before_any_work(command, write, tmp_path, monkeypatch, arguments, fragment):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(spreading, "tag_text", None)
    write("other.csv", "text\nThe user's own words.\n")
    assert command("extract", write("in.txt", "Some text."), *arguments).failed_with(fragment)


def test_a_failed_run_leaves_the_output_as_it_was(command, write):
    output = write("out.tsv", "earlier")
    assert command("extract", write("a.jsonl", '{"text": "a"}\n{"text": \n'), "-o", output, "--force").failed_with(
        "a.jsonl: line 2"
    )
    assert output.read_text() == "earlier"


def test_a_folder_as_it_is(command, write, tmp_path):
    folder = write("docs/a.txt", SAMPLE.read_bytes()).parent
    expected = command("extract", folder).out
    for name in ".hidden.txt", "~$lock.docx", "photo.JPG", ".git/config":
        write(f"docs/{name}", "The oil pump. " * 9)
    outputs = [
        ["index"],
        ["extract"],
        ["mark"],
        ["export", "--format", "label-studio"],
        ["export", "--format", "doccano"],
    ]
    for (verb, *more), name in zip(outputs, ["index", "list.csv", "marked.txt", "tasks.json", "d.jsonl"], strict=True):
        assert command(verb, folder, *more, "-o", folder / name).status == 0
    for name in "list.xlsx", "list.html", "list.json", "list.jsonl", "list.tsv", "list.parquet", "list.csv":
        assert command("extract", folder, "-o", folder / name).status == 0
    write("docs/broken.docx", "not a Word file")
    outcome = command("extract", folder)
    assert (outcome.status, outcome.out) == (1, expected)
    assert "broken.docx" in outcome.err
    assert "passed over 16: 12 compound-finder's own, 2 hidden" in outcome.err


def test_a_closed_pipe_is_no_error_message(sample_index):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "extract", sample_index], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk(command, sample_index):
    assert command("extract", sample_index, "-o", "/dev/full").failed_with("No space left")


def test_a_terminal_gets_a_readable_table(command, sample_index, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    outcome = command("extract", sample_index)
    assert "\t" not in outcome.out
    assert len(outcome.out.splitlines()) == 26
    assert "The first 25 of" in outcome.err
