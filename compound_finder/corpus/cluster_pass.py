"""A pass over an index's shards on a Dask cluster, whose workers read the shards themselves."""

import io
import os
import pickle
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from compound_finder.core.errors import import_extra, warn
from compound_finder.corpus.cluster import Cluster, connected

R = TypeVar("R")
# Warnings are caught for a whole process, and Dask workers may have several threads.
_one_at_a_time = threading.Lock()


class ClusterPasses:
    """`reopen` gives a worker its own copies of what the index stores, so that those need not travel."""

    def __init__(self, address: str, needed: Path, reopen: Callable[[], Sequence[object]]) -> None:
        self._address, self._needed, self._reopen = address, needed, reopen
        self._is_reachable = True

    def map(
        self,
        task: Callable[[int], R],
        numbers: list[int],
        stored: Sequence[object],
        locally: Callable[[list[int]], Iterator[R]],
    ) -> Iterator[R]:
        """Results in order. From the first shard whose worker cannot read the needed file, the rest is done here."""
        done = 0
        if self._is_reachable and numbers:
            with connected(self._address) as cluster:
                if cluster.result(cluster.submit(_can_read, self._needed)):
                    for result in self._on_workers(cluster, task, numbers, stored):
                        done += 1
                        yield result
            if done < len(numbers):
                self._is_reachable = False
                warn(f"counting on this machine, since a worker at {self._address} cannot read {self._needed}")
        yield from locally(numbers[done:])

    def _on_workers(
        self, cluster: Cluster, task: Callable[[int], R], numbers: list[int], stored: Sequence[object]
    ) -> Iterator[R]:
        parcel = _Parcel(_packed(task, stored), self._needed, self._reopen)
        # As a task's result, which the scheduler can make again. Scattered data would be lost with its worker.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            sent = cluster.submit(_delivered, parcel)
        for answer in cluster.map(_run, numbers, sent):
            if answer is None:
                return
            result, caught = _unpacked(answer, stored)
            for message in caught:
                warnings.warn(message, stacklevel=1)
            yield result


class _Parcel:
    """A pass's task, which each worker unpacks once."""

    def __init__(self, data: bytes, needed: Path, reopen: Callable[[], Sequence[object]]) -> None:
        self.needed, self._data, self._reopen = needed, data, reopen
        self._opened: tuple[Callable[[int], object], Sequence[object]] | None = None

    def __reduce__(self) -> tuple:
        return _Parcel, (self._data, self.needed, self._reopen)

    def opened(self) -> tuple[Callable[[int], object], Sequence[object]]:
        if self._opened is None:
            stored = self._reopen()
            self._opened = _unpacked(self._data, stored), stored
        return self._opened


def _can_read(path: Path) -> bool:
    return os.access(path, os.R_OK)


def _delivered(parcel: _Parcel) -> _Parcel:
    return parcel


def _run(number: int, parcel: _Parcel) -> bytes | None:
    if not _can_read(parcel.needed):
        return None
    with _one_at_a_time:
        task, stored = parcel.opened()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")  # the user's own filters decide
            result = task(number)
    return _packed((result, [each.message for each in caught]), stored)


def _packed(value: object, stored: Sequence[object]) -> bytes:
    """For the journey only, with a number in place of each of the stored objects."""
    number_of = {id(each): number for number, each in enumerate(stored)}

    class Packer(import_extra("cloudpickle", extra="dask").Pickler):  # type: ignore[misc]
        def persistent_id(self, part: object) -> int | None:
            return number_of.get(id(part))

    data = io.BytesIO()
    Packer(data).dump(value)
    return data.getvalue()


def _unpacked(data: bytes, stored: Sequence[object]) -> Any:
    return _Unpacker(data, stored).load()


class _Unpacker(pickle.Unpickler):
    def __init__(self, data: bytes, stored: Sequence[object]) -> None:
        super().__init__(io.BytesIO(data))
        self._stored = stored

    def persistent_load(self, number: int) -> object:
        return self._stored[number]
