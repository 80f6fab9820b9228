import os
import subprocess
import sys
import tempfile

import pytest

from compound_finder.core.scratch import ScratchFolder

HOLDER = "from compound_finder.core.scratch import ScratchFolder as S; s = S(); print(s.path.name, flush=True); input()"


@pytest.fixture
def other_run(tmp_path, monkeypatch):
    """A living run, and its temporary folder."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process, tmp_path / process.stdout.readline().decode().strip()
        process.kill()


def test_a_folder_is_cleared_once_its_run_is_dead_and_not_before(other_run, tmp_path):
    process, folder = other_run
    with ScratchFolder() as own, ScratchFolder() as second:
        assert set(tmp_path.iterdir()) == {folder, own, second}
    process.kill()
    process.wait()
    ScratchFolder().remove()
    assert list(tmp_path.iterdir()) == []


def test_the_folder_of_another_user_stays(other_run, monkeypatch):
    process, folder = other_run
    process.kill()
    process.wait()
    monkeypatch.setattr(os, "getuid", lambda: folder.stat().st_uid + 1)
    ScratchFolder().remove()
    assert folder.exists()


def test_what_only_has_a_name_like_ours_stays(tmp_path, monkeypatch, write):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    write("compound-finder-notes/notes.txt", "mine")
    write("elsewhere/.claimed", "")
    (tmp_path / "compound-finder-link").symlink_to(tmp_path / "elsewhere")
    before = set(tmp_path.rglob("*"))
    ScratchFolder().remove()
    assert set(tmp_path.rglob("*")) == before
