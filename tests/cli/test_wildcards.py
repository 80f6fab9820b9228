import pytest

from compound_finder.cli import wildcards


@pytest.fixture(autouse=True)
def as_on_windows(monkeypatch, tmp_path, write):
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", False)
    monkeypatch.chdir(tmp_path)
    for name in "a.txt", "b.txt", "c.md", "old [1]/d.txt":
        write(name, "The oil pump failed.")


def test_wildcards_name_the_files_of_a_corpus(command):
    found = command("kwic", "*.txt", "old [1]/?.txt", "pump").table["document"]
    assert found.tolist() == ["a.txt", "b.txt", "old [1]/d.txt"]
    assert "in 2 documents" in command("index", "*.txt", "-o", "index").err
    assert command("extract", "*.pdf").failed_with("*.pdf: no such file")


def test_queries_and_the_values_of_options_stay_as_typed(command):
    assert "'*.md' does not occur" in command("kwic", "a.txt", "*.md").err
    assert "oil*pump" in command("mark", "a.txt", "--all", "--delimiter", "*").out
    assert "in 2 documents" in command("neighbours", "*.txt", "*.txt").err
    assert "in 1 document" in command("neighbours", "c.md", "*.txt").err


def test_what_a_shell_left_alone_is_not_expanded(command, monkeypatch):
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", True)
    assert command("extract", "*.txt").failed_with("*.txt: no such file")
