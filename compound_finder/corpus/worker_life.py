"""Tying the life of worker processes to that of the run that started them."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker

import psutil
from joblib.externals.loky import process_executor

_POLL_SECONDS = 0.5


def start_worker(owner_id: int) -> None:
    # loky restarts a worker that has grown since its first task, so it would take a loaded tagger for a leak.
    # It has no public setting for this.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    gc.set_threshold(100_000)  # or the collector walks the tables of words again and again
    _end_with(owner_id)


def _end_with(owner_id: int) -> None:
    """A run that is killed cannot stop its workers."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            owner = psutil.Process(owner_id)
            while owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_POLL_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Workers started in here never see Ctrl-C, so they print no tracebacks. The run gets it, and stops them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # or it would start with the first worker, and lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
