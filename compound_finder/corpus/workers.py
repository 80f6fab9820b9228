"""Running shard tasks here, on all cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar

import joblib
from joblib.externals.loky import ProcessPoolExecutor

from compound_finder.core.errors import CompoundFinderError, OptionError, cause_of, import_extra
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.worker_life import ctrl_c_held_back, start_worker

T = TypeVar("T")
R = TypeVar("R")
_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 60
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Workers:
    def __init__(self, processing: Processing) -> None:
        self.jobs, self.scheduler = processing.jobs, processing.scheduler
        self._pool: ProcessPoolExecutor | None = None
        self._is_in_use = False

    @property
    def _cores(self) -> int:
        """More workers than cores would only take memory."""
        return min(joblib.effective_n_jobs(self.jobs), joblib.cpu_count())

    @property
    def at_once(self) -> int:
        """How many tasks to keep busy with. A cluster's size can change, so it is taken to be at least two."""
        return max(self._cores, 2) if self.scheduler else self._cores

    @property
    def are_running(self) -> bool:
        return bool(self.scheduler or self._pool)

    def in_processes(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Results in order. Items are drawn only a little ahead of the work, which bounds memory.

        The items may come from another call of this method. The two then share their processes.
        """
        if self.scheduler:
            yield from _on_cluster(task, items, self.scheduler)
            return
        is_outermost, self._is_in_use = not self._is_in_use, True
        try:
            items = iter(items)
            first = list(islice(items, 2))
            if self._pool or (self._cores > 1 and first[1:]):
                yield from self._on_cores(task, chain(first, items))
            else:  # starting a process takes longer than one task does
                yield from map(task, chain(first, items))
        finally:
            if is_outermost:
                pool, self._pool, self._is_in_use = self._pool, None, False
                if pool:
                    pool.shutdown(kill_workers=True)

    def _on_cores(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        cores = self._cores
        pending: deque[Any] = deque()
        try:
            if not self._pool:
                with ctrl_c_held_back():
                    self._pool = ProcessPoolExecutor(
                        cores, initializer=start_worker, initargs=(os.getpid(),), env=_ONE_THREAD
                    )
                    self._pool.submit(os.getpid)  # any first task starts all the workers
            for item in items:
                pending.append(self._pool.submit(task, item))
                while pending and (len(pending) > 3 * cores or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise CompoundFinderError("a worker was killed, perhaps for memory: try fewer `jobs`") from error

    def in_threads(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """For array work, which releases the interpreter's lock and shares large tables."""
        items = iter(items)
        jobs = self._cores
        # In groups, since joblib would otherwise pile up results faster than they are used.
        with joblib.Parallel(jobs, backend="threading", batch_size=1) as parallel:
            while group := list(islice(items, 4 * jobs)):
                yield from parallel(map(joblib.delayed(task), group))


def _on_cluster(task: Callable[[T], R], items: Iterable[T], address: str) -> Iterator[R]:
    distributed = import_extra("distributed", extra="dask")
    try:
        distributed.comm.get_address_host_port(address)  # a Client that fails on its address hangs as it closes
    except ValueError as error:
        raise OptionError(f"`scheduler` must be an address such as tcp://host:8786, not {address}") from error
    try:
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
    with client:
        try:
            for item in items:
                pending.append(client.submit(task, item, pure=False))
                while len(pending) > 2 * max(len(client.nthreads()), 1):
                    yield result(pending.popleft())
            while pending:
                yield result(pending.popleft())
        except Exception as error:
            # A client without its scheduler raises errors of any kind.
            if client.status != "running" or isinstance(error, distributed.comm.CommClosedError):
                raise CompoundFinderError(f"the Dask scheduler at {address} has gone away") from error
            if isinstance(error, OSError | CancelledError | distributed.KilledWorker):
                raise CompoundFinderError(f"the Dask cluster at {address} failed: {cause_of(error)}") from error
            raise
