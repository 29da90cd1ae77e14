"""Progress on standard error: a bar on a terminal, and in a log a plain line now and then."""

import sys
from typing import Self

from tqdm import tqdm


def report(line: str) -> None:
    tqdm.write(line, file=sys.stderr)


class _Log:
    """Gives each state of a bar a line of its own."""

    def write(self, text: str) -> None:
        if line := text.strip():
            print(line, file=sys.stderr, flush=True)


class Progress:
    def __init__(self, title: str, total: int) -> None:
        self.note = ""
        in_log = {} if sys.stderr.isatty() else {"file": _Log(), "mininterval": 30, "ncols": 0}
        self._bar = tqdm(desc=title, total=total, disable=not total, miniters=1, **in_log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.advance(0)
        self._bar.close()

    def advance(self, count: int = 1) -> None:
        self._bar.set_postfix_str(self.note, refresh=False)
        self._bar.update(count)
