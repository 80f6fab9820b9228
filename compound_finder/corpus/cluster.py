"""Running tasks on a Dask cluster, with one line for whatever goes wrong with it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from compound_finder.core.errors import CompoundFinderError, OptionError, cause_of, import_extra

T = TypeVar("T")
R = TypeVar("R")
_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 60


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def submit(self, task: Callable[..., object], *arguments: object) -> Any:
        """The arguments travel inside the task, so the scheduler can rerun it if a worker is lost."""
        return self._client.submit(task, *arguments, pure=False)

    def result(self, future: Any) -> Any:
        while not future.done():
            try:
                self._client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
            except TimeoutError:
                raise CompoundFinderError(f"the Dask scheduler at {self._address} has no workers") from None
            with suppress(TimeoutError):
                future.exception(timeout=5)
        return future.result()

    def map(self, task: Callable[..., R], items: Iterable[object], *shared: object) -> Iterator[R]:
        """Results in order. Items are drawn only a little ahead of the work."""
        pending: deque[Any] = deque()
        for item in items:
            pending.append(self.submit(task, item, *shared))
            while len(pending) > 2 * max(len(self._client.nthreads()), 1):
                yield self.result(pending.popleft())
        while pending:
            yield self.result(pending.popleft())


def on_cluster(task: Callable[[T], R], items: Iterable[T], address: str) -> Iterator[R]:
    with connected(address) as cluster:
        yield from cluster.map(task, items)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    distributed = import_extra("distributed", extra="dask")
    try:
        distributed.comm.get_address_host_port(address)  # a Client that fails on its address hangs as it closes
    except ValueError as error:
        raise OptionError(f"`scheduler` must be an address such as tcp://host:8786, not {address}") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CompoundFinderError(f"cannot reach a Dask scheduler at {address}: {cause_of(error)}") from error

    with client:
        try:
            yield Cluster(client, address)
        except Exception as error:
            # A client without its scheduler raises errors of any kind.
            if client.status != "running" or isinstance(error, distributed.comm.CommClosedError):
                raise CompoundFinderError(f"the Dask scheduler at {address} has gone away") from error
            if isinstance(error, OSError | CancelledError | distributed.KilledWorker):
                raise CompoundFinderError(f"the Dask cluster at {address} failed: {cause_of(error)}") from error
            raise
