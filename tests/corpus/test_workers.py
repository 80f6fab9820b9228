import multiprocessing
import os
import socket
import subprocess
import sys
from functools import partial

import joblib
import numpy as np
import pytest
from distributed import Client
from helpers import SAMPLE
from pandas.testing import assert_frame_equal

import compound_finder as cf
from compound_finder.core.errors import CompoundFinderWarning, OptionError, warn
from compound_finder.corpus.cluster_pass import ClusterPasses
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.workers import Workers
from compound_finder.discovery.phrases import Phrases
from compound_finder.semantics.cooccurrence import count_cooccurrences


def files_of(index):
    """Without the record of inputs, which says where the index lies."""
    return {
        path.relative_to(index): path.read_bytes()
        for path in index.rglob("*.*")
        if path.name not in (".lock", "inputs.zip")
    }


def test_any_number_of_jobs_gives_the_same_bytes(tmp_path, small_shards, command):
    for jobs in 1, 2:
        assert command("index", SAMPLE, "-o", tmp_path / str(jobs), "--jobs", jobs).status == 0
    assert files_of(tmp_path / "1") == files_of(tmp_path / "2")
    assert (
        command("extract", tmp_path / "1", "--jobs", 1).out == command("extract", tmp_path / "2", "--jobs", 2).out != ""
    )


def test_jobs_work_in_a_script_without_a_main_guard(write):
    script = """
import compound_finder as cf
from compound_finder.corpus import indexing
indexing.SHARD_CHARACTERS = 100
print(cf.Corpus.from_texts(["The oil pump failed."] * 6, jobs=2).word_count)
"""
    done = subprocess.run([sys.executable, write("script.py", script)], capture_output=True, text=True, check=True)
    assert done.stdout == "24\n"


@pytest.fixture
def cluster(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"

    def start(module, *arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        line = [sys.executable, "-m", f"distributed.cli.{module}", *arguments, *local]
        return subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.DEVNULL)

    processes = [start("dask_scheduler", "--port", str(port))]
    processes += [start("dask_worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[0], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_result_even_when_a_worker_is_lost(cluster, small_shards):
    address, _, workers = cluster
    texts = [f"Copy {number}. {SAMPLE.read_text('utf-8')}" for number in range(6)]
    expected = cf.discover(cf.Corpus.from_texts(texts)).to_frame()
    assert_frame_equal(cf.discover(cf.Corpus.from_texts(texts, scheduler=address)).to_frame(), expected)

    def texts_with_a_loss():
        yield from texts[:3]
        workers[0].kill()
        yield from texts[3:]

    assert_frame_equal(cf.discover(cf.Corpus.from_texts(texts_with_a_loss(), scheduler=address)).to_frame(), expected)
    assert workers[0].poll() is not None


def test_passes_over_an_index_run_on_the_workers(cluster, small_shards, tmp_path, command):
    address, _, workers = cluster
    index, here = tmp_path / "index", os.getpid()
    texts = [SAMPLE.read_text("utf-8")[:6000]] * 2
    local = cf.Corpus.from_texts(texts, metadata=[{"side": "a"}, {"side": "b"}], index=index)
    word = cf.discover(local).to_frame()["compound"][0]
    for line in ["extract", index, "--by", "side", "--reference", index], ["kwic", index, word]:
        assert command(*line, "--scheduler", address).out == command(*line).out != ""

    corpus = cf.Corpus.open(index, scheduler=address)
    words = np.flatnonzero(local.vocabulary.is_lexical)
    near, far = (count_cooccurrences(each, Phrases.of_words(words), words, 2).counts for each in (local, corpus))
    assert near.nnz and np.array_equal(near.toarray(), far.toarray())

    def process(view):
        if view.number == 1:
            warn("from shard 1")
        return os.getpid()

    with pytest.warns(CompoundFinderWarning, match="from shard 1"):
        assert set(corpus.map(process, "Testing")) <= {worker.pid for worker in workers}
    assert set(corpus.part("side=a").map(lambda _: os.getpid(), "Testing")) == {here}

    ended = tmp_path / "ended"

    def words_with_a_loss(view):
        if view.number == 2 and os.getpid() != here and not ended.exists():
            ended.touch()
            os._exit(1)
        return view.word.tobytes()

    expected = list(local.map(words_with_a_loss, "Testing"))
    cf.Corpus.from_texts(["The oil pump failed."], index=index, add=True)  # an open corpus keeps its own state
    assert list(corpus.map(words_with_a_loss, "Testing")) == expected
    assert ended.exists()

    # A file that goes stands for storage that a worker lacks: in the middle of a pass, and then from its start.
    shared = tmp_path / "shared"
    shared.touch()

    def process_then_unshare(number):
        shared.unlink(missing_ok=True)
        return number, os.getpid() == here

    for _ in range(2):
        passes = ClusterPasses(address, shared, tuple)
        with pytest.warns(CompoundFinderWarning, match="counting on this machine"):
            found = list(passes.map(process_then_unshare, [0, 1, 2], (), partial(map, process_then_unshare)))
        assert [number for number, _ in found] == [0, 1, 2]
        assert sum(is_here for _, is_here in found) >= 2 and not shared.exists()


@pytest.mark.parametrize("pause", [0, 2], ids=["unnoticed", "noticed"])
def test_a_scheduler_that_goes_away_gives_one_line(cluster, pause):
    address, scheduler, _ = cluster
    script = f"""
import os, time
from compound_finder.cli import main
from compound_finder.corpus import cluster, workers
from compound_finder.corpus.settings import Processing

def items():
    yield 1
    os.kill({scheduler.pid}, 9)
    time.sleep({pause})
    yield 2

cluster._CONNECT_SECONDS = 1
main.app = lambda *_, **__: list(workers.Workers(Processing(scheduler="{address}")).in_processes(abs, items()))
main.main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (1, f"compound-finder: the Dask scheduler at {address} has gone away\n")


def test_a_scheduler_at_no_valid_address_is_a_bad_option():
    with pytest.raises(OptionError, match="must be an address"):
        cf.Corpus.from_texts(["The oil pump failed."], scheduler="tcp://127.0.0.1:none")


def test_no_more_workers_start_than_there_are_cores():
    workers = Workers(Processing(jobs=joblib.cpu_count() + 1))
    assert list(workers.in_processes(abs, [-1, -2, -3])) == [1, 2, 3]
    assert len(multiprocessing.active_children()) <= joblib.cpu_count()
