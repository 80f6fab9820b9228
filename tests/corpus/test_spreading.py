import os
import time
import zipfile
from collections import Counter

import joblib
import pytest
from distributed import LocalCluster
from helpers import SAMPLE
from reportlab.pdfgen.canvas import Canvas

from compound_finder.corpus import spreading
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.workers import Workers
from compound_finder.reading import parcels
from compound_finder.reading.documents import SourceReader
from compound_finder.reading.request import ReadOptions
from compound_finder.reading.sources import Source

UNLIKE = {".lock", "inputs.zip"}  # the second says where the index lies
needs_two_cores = pytest.mark.skipif(joblib.cpu_count() < 2, reason="one core starts no workers")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(spreading, "WEIGHT_WORTH_WORKERS", 1)
    monkeypatch.setattr(spreading, "SLICE_CHARACTERS", 500)
    monkeypatch.setattr(parcels, "TASK_WEIGHT", 1000)
    monkeypatch.setattr(parcels, "RANGE_PAGES", 2)
    folder = tmp_path / "files"
    folder.mkdir()
    for number, paragraph in enumerate(SAMPLE.read_text("utf-8").split("\n\n")[:30]):
        (folder / f"{number}.html").write_text(f"<p>{paragraph}</p><p>OIL PUMP {number} needs vitamin D.</p>", "utf-8")
    (folder / "15.txt").write_text("The fuel tank leaks.")
    (folder / "16.docx").write_text("not a package")
    (folder / "17.pdf").write_text("not a PDF")
    with zipfile.ZipFile(folder / "18.zip", "w") as archive:
        archive.writestr("a.html", "<p>The water pump failed.</p>")
        archive.writestr("a.png", "")
    canvas = Canvas(str(folder / "2.pdf"))
    for part in "oil pump", "fuel tank", "brake pad", "drive belt", "spark plug", "gear box", "door seal":
        canvas.drawString(72, 400, f"They said that the {part} had failed in the night.")
        canvas.showPage()
    canvas.save()
    return folder


@needs_two_cores
def test_files_parsed_by_workers_give_the_same_index_and_report(files, tmp_path, small_shards, command, monkeypatch):
    def outcome(jobs):
        index = tmp_path / str(jobs) / "index"
        index.parent.mkdir()
        monkeypatch.chdir(index.parent)
        done = command("index", files, "-o", "index", "--jobs", jobs)
        stored = {path.relative_to(index): path.read_bytes() for path in index.rglob("*.*") if path.name not in UNLIKE}
        return done.status, [line for line in done.err.splitlines() if str(files) in line or ".png" in line], stored

    alone = outcome(1)
    assert "16.docx" in str(alone[1]) and "17.pdf" in str(alone[1])
    read_here, iterate = [], SourceReader.__iter__
    monkeypatch.setattr(SourceReader, "__iter__", lambda file: read_here.append(file.source.path.name) or iterate(file))
    assert outcome(2) == alone
    assert read_here == ["15.txt", "18.zip"]


@pytest.mark.parametrize("lines", [False, True])
def test_parcels_are_parsed_without_their_files(files, lines):
    def readers():
        paths = [files / name for name in ("1.html", "16.docx", "2.pdf", "3.html")]
        return [SourceReader(Source(path, path.name), ReadOptions(lines=lines), Counter()) for path in paths]

    expected = [(list(file), file.problems) for file in readers()]
    sent = readers()
    tasks = list(parcels.tasks_for(sent))
    files.rename(files.with_name("gone"))
    ranges = [parcel.pages for task in tasks for parcel in task if parcel.pages]
    assert ranges == [slice(0, 2), slice(2, 4), slice(4, None)]
    parsed = parcels.by_file(map(parcels.parse, tasks))
    assert [(list(file.documents(next(parsed))), file.problems) for file in sent] == expected


@needs_two_cores
def test_a_worker_that_loads_much_is_not_restarted():
    def grow(_):
        if not hasattr(os, "ballast"):
            os.ballast = b"x" * 320_000_000
        time.sleep(0.6)
        return os.getpid()

    assert len(set(Workers(Processing(jobs=2)).in_processes(grow, range(8)))) <= 2


def test_a_cluster_gives_the_same_shards(files, tmp_path, command):
    def shards(name, *options):
        command("index", files, "-o", tmp_path / name, *options)
        return {path.name: path.read_bytes() for path in (tmp_path / name / "shards").iterdir()}

    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        assert shards("far", "--scheduler", cluster.scheduler_address) == shards("near", "--jobs", 1) != {}
