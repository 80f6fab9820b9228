"""Running shard tasks here, on all cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from typing import Any, TypeVar

import joblib
from joblib.externals.loky import ProcessPoolExecutor

from compound_finder.core.errors import CompoundFinderError
from compound_finder.corpus.cluster import on_cluster
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.worker_life import ctrl_c_held_back, start_worker

T = TypeVar("T")
R = TypeVar("R")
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
            yield from on_cluster(task, items, self.scheduler)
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
