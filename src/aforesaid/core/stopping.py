"""Stopping long work from another thread. The work calls `checkpoint` between its steps."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

Product = TypeVar("Product")

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Stopped(BaseException):
    """Nobody waits for the work any more. It is no Exception, so that no handler takes it for a failure."""


def run_until(stop: Event, work: Callable[[], Product]) -> Product:
    """Do `work` on this thread. Once `stop` is set, its next checkpoint raises Stopped."""
    token = _stop.set(stop)
    try:
        return work()
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    """It does nothing outside `run_until`."""
    if (stop := _stop.get()) is not None and stop.is_set():
        raise Stopped
