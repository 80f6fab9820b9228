"""Long work says how far it is; whoever listens decides what to show."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Listener = Callable[[str, float, float | None], None]
"""Takes the name of the stage, the work done, and all the work if that is known."""

T = TypeVar("T")
_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def progress_to(listener: Listener) -> Iterator[None]:
    """Send the progress of everything inside the block to a listener.

    Args:
        listener: Called with the name of the stage, the work done, and all the work or None.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(stage: str, done: float = 0, total: float | None = None) -> None:
    if listener := _listener.get():
        listener(stage, done, total)


def track(items: Iterable[T], stage: str, total: int | None = None) -> Iterator[T]:
    total = len(items) if isinstance(items, Sized) else total
    report(stage, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        report(stage, done, total)
