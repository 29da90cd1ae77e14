"""Progress as plain lines on standard error, which read as well in a log as on a terminal."""

import sys
import time
from typing import Self

_EVERY = 30.0  # seconds


def report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


class Progress:
    def __init__(self, title: str, total: int) -> None:
        self.title, self.total, self.done, self.note = title, total, 0, ""
        self._start = self._shown = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.done and (self.note or time.monotonic() - self._start > _EVERY):
            self._show()

    def advance(self, count: int = 1) -> None:
        self.done += count
        if time.monotonic() - self._shown > _EVERY and self.done < self.total:
            self._show()

    def _show(self) -> None:
        self._shown = time.monotonic()
        report(f"{self.title}: {self.done}/{self.total} in {self._shown - self._start:.0f} s  {self.note}".rstrip())
