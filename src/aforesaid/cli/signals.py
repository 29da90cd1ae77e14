"""Putting off Ctrl-C, SIGTERM and SIGHUP until the work is at a place where it can stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from aforesaid.core.stopping import Stopped

SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Signals:
    """A signal is only noted in `received`, but for one that comes within `interruptible`."""

    def __init__(self) -> None:
        self.received: int | None = None
        self._interruptible = False

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """For a read or write that may block for ever."""
        self._interruptible = True
        try:
            yield
        finally:
            self._interruptible = False

    def handle(self, number: int, _: object) -> None:
        self.received = self.received or number
        if self._interruptible:
            self._interruptible = False
            raise Stopped


@contextmanager
def deferred() -> Iterator[Signals]:
    """A signal has its usual effect once the block has ended. One that was ignored, as under nohup, stays so."""
    signals = Signals()
    wanted = SIGNALS if threading.current_thread() is threading.main_thread() else []
    heeded = [number for number in wanted if signal.getsignal(number) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, signals.handle) for number in heeded}
    try:
        with suppress(Stopped):
            yield signals
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if signals.received:
        signal.raise_signal(signals.received)
        raise typer.Exit(128 + signals.received)  # a container's first process survives its own signal
