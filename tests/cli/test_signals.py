import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import joblib
import psutil
import pytest

START = "from compound_finder.cli.entry import start\nstart()"
# The command, with a task for its workers that lasts until they are stopped.
BUSY = f"""
import time
from compound_finder.cli import main
from compound_finder.core.scratch import ScratchFolder
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.workers import Workers

def app(*_, **__):
    with ScratchFolder():
        for _ in Workers(Processing(jobs=2)).in_processes(time.sleep, [0, 600, 600]):
            print("working", flush=True)

main.app = app
{START}
"""
needs_two_cores = pytest.mark.skipif(joblib.cpu_count() < 2, reason="one core starts no workers")


@contextmanager
def running(script, temporary, *arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A test run in the background would pass on that it ignores these.
    heed = "import signal\nfor each in signal.SIGINT, signal.SIGHUP: signal.signal(each, signal.SIG_DFL)\n"
    line, environment = [sys.executable, "-c", heed + script, *arguments], os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(line, env=environment, text=True, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def errors_once_all_have_ended(process):
    """Workers share the run's standard error, so it ends only when the last of them has."""
    return process.communicate(timeout=60)[1]


@needs_two_cores
def test_no_worker_outlives_a_killed_run(tmp_path):
    with running(BUSY, tmp_path) as process:
        assert process.stdout.readline() == "working\n"
        assert len(psutil.Process(process.pid).children()) >= 2
        process.kill()
        errors_once_all_have_ended(process)


@needs_two_cores
def test_a_hang_up_stops_the_workers_and_leaves_no_folder(tmp_path):
    with running(BUSY, tmp_path) as process:
        assert process.stdout.readline() == "working\n"
        process.send_signal(signal.SIGHUP)
        assert errors_once_all_have_ended(process) == "compound-finder: interrupted\n"
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


@needs_two_cores
def test_ctrl_c_as_the_workers_start_gives_one_line(tmp_path):
    with running(BUSY, tmp_path) as process:
        while process.poll() is None and len(psutil.Process(process.pid).children()) < 4:  # two are trackers
            time.sleep(0.01)
        time.sleep(0.1)  # into their imports
        os.killpg(process.pid, signal.SIGINT)
        assert errors_once_all_have_ended(process) == "compound-finder: interrupted\n"


def stopped_in_import(module, number):
    """A script in which the import gets a signal and, as NumPy's does, turns it into an error of its own."""
    return f"""
import sys

class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            try:
                signal.raise_signal({number:d})
            except KeyboardInterrupt:
                raise ImportError from None

sys.meta_path.insert(0, Finder())
{START}
"""


@pytest.mark.parametrize("module", ["typer", "pandas"])
def test_ctrl_c_during_an_import_gives_one_line(tmp_path, module):
    with running(stopped_in_import(module, signal.SIGINT), tmp_path, "kwic", "-", "pump") as process:
        assert errors_once_all_have_ended(process) == "compound-finder: interrupted\n"
    assert process.returncode == 130


def test_a_run_under_nohup_goes_on(tmp_path, sample_index):
    script = "signal.signal(signal.SIGHUP, signal.SIG_IGN)" + stopped_in_import("pandas", signal.SIGHUP)
    with running(script, tmp_path, "kwic", sample_index, "water") as process:
        errors_once_all_have_ended(process)
    assert process.returncode == 0
