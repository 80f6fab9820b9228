"""Running shard tasks here, on all cores, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar

import joblib

from compound_finder.core.errors import CompoundFinderError, cause_of, import_extra
from compound_finder.corpus.settings import Processing

T = TypeVar("T")
R = TypeVar("R")
_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 60


class Workers:
    def __init__(self, processing: Processing) -> None:
        self.jobs, self.scheduler = processing.jobs, processing.scheduler

    def in_processes(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Results in order. Items are drawn only a little ahead of the work, which bounds memory."""
        if self.scheduler:
            yield from _on_cluster(task, items, self.scheduler)
            return
        items = iter(items)
        first = list(islice(items, 2))
        jobs = self.jobs if first[1:] else 1  # starting a process takes longer than one task does
        parallel = joblib.Parallel(jobs, backend="loky", batch_size=1, return_as="generator", max_nbytes=None)
        try:
            yield from parallel(map(joblib.delayed(task), chain(first, items)))
        except BrokenExecutor as error:
            raise CompoundFinderError("a worker was killed, perhaps for memory: try fewer `jobs`") from error

    def in_threads(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """For array work, which releases the interpreter's lock and shares large tables."""
        items = iter(items)
        jobs = joblib.effective_n_jobs(self.jobs)
        # In groups, since joblib would otherwise pile up results faster than they are used.
        with joblib.Parallel(jobs, backend="threading", batch_size=1) as parallel:
            while group := list(islice(items, 4 * jobs)):
                yield from parallel(map(joblib.delayed(task), group))


def _on_cluster(task: Callable[[T], R], items: Iterable[T], address: str) -> Iterator[R]:
    distributed = import_extra("distributed", extra="dask")
    try:
        distributed.comm.get_address_host_port(address)  # a Client that fails on its address hangs as it closes
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CompoundFinderError(f"cannot reach a Dask scheduler at {address}: {cause_of(error)}") from error

    def result(future: Any) -> R:
        while not future.done():
            try:
                client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
            except TimeoutError:
                raise CompoundFinderError(f"the Dask scheduler at {address} has no workers") from None
            with suppress(TimeoutError):
                future.exception(timeout=5)
        return future.result()

    # The text travels inside its task, so the scheduler can rerun the task if a worker is lost.
    pending: deque[Any] = deque()
    try:
        with client:
            for item in items:
                pending.append(client.submit(task, item, pure=False))
                while len(pending) > 2 * max(len(client.nthreads()), 1):
                    yield result(pending.popleft())
            while pending:
                yield result(pending.popleft())
    except (OSError, CancelledError, distributed.KilledWorker) as error:
        raise CompoundFinderError(f"the Dask cluster at {address} failed: {cause_of(error)}") from error
