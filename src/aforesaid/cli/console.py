"""Results go to standard output or a file. Errors, warnings and progress go to standard error, a line each."""

import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from aforesaid.core.errors import UsageError
from aforesaid.core.files import write_text, writing
from aforesaid.failures import describe
from aforesaid.render.escaping import one_line

FAILED = 2


def prepare_streams() -> None:
    """Pipes and files get UTF-8. A terminal keeps its encoding, and shows what it lacks as an escape."""
    if (own := sys.__stdout__) and sys.stdout is own and isinstance(own.buffer, io.FileIO):
        # Under PYTHONUNBUFFERED, what a filling disk leaves of a write would be dropped with no error.
        sys.stdout = os.fdopen(own.fileno(), "w", buffering=1, encoding=own.encoding, closefd=False)
    if isinstance(sys.stdout, io.TextIOWrapper):
        if sys.stdout.isatty():
            sys.stdout.reconfigure(errors="backslashreplace")
        else:
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def say(message: str) -> None:
    print(f"aforesaid: {one_line(message)}", file=sys.stderr, flush=True)


def warn(message: str) -> None:
    say(f"warning: {message}")


def report(error: Exception, place: str | None = None) -> None:
    """Say what went wrong. With AFORESAID_TRACEBACK set, a fault of our own is raised instead."""
    say(describe(error, place))


def is_terminal(output: Path | None) -> bool:
    """Whether results sent to `output` appear on a screen."""
    return _is_standard(output) and sys.stdout.isatty()


def check_output(output: Path | None, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse an output that cannot be written, or that would replace an input, before the work is done."""
    if output is None or _is_standard(output):
        return
    if output.is_dir():
        raise UsageError(f"{output}: it is a folder; name a file to write")
    if not output.parent.is_dir():
        raise UsageError(f"{output}: there is no folder {output.parent}; make it, or choose another path")
    if output.is_file() and any(Path(path).is_file() and output.samefile(path) for path in inputs):
        raise UsageError(f"{output}: it is also an input, which would be lost; choose another path")


def emit(text: str, output: Path | None = None) -> None:
    """Write results to standard output, or to a file whole or not at all."""
    if output is None or _is_standard(output):
        with writing("standard output"):
            try:
                sys.stdout.write(text)
                sys.stdout.flush()
            except OSError:
                discard_output()
                raise
    elif output.exists() and not output.is_file():  # a device or a named pipe must not be replaced
        with writing(output):
            output.write_bytes(text.encode(errors="replace"))
    else:
        write_text(output, text)


def discard_output() -> None:
    """Python flushes standard output as it exits, and would complain of a closed pipe or a full disk a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_standard(output: Path | None) -> bool:
    return output is None or os.fspath(output) in ("-", "/dev/stdout")
