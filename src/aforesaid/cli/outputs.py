"""Choosing how results are written: the format, and what suits a screen."""

import os
import shutil
from functools import partial
from pathlib import Path

from aforesaid.cli import console
from aforesaid.core.errors import UsageError
from aforesaid.render.escaping import visible
from aforesaid.writers import FORMATS, REWRITE_FORMATS, Writer


def format_of(output: Path | None) -> str | None:
    """The format that an output file's name implies."""
    return next((name for name, each in FORMATS.items() if output and output.suffix.lower() in each.suffixes), None)


def writer_for(format: str, output: Path | None) -> Writer:
    """On a screen, text is coloured and wrapped."""
    if format != "text" or not console.is_terminal(output):
        return _escaping(FORMATS[format].results, output)
    from aforesaid.render.terminal import to_text

    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return partial(to_text, colour=colour, width=shutil.get_terminal_size().columns)


def rewrites_writer_for(format: str, output: Path | None) -> Writer:
    if (write := FORMATS[format].rewrites) is None:
        choices = " or ".join(f"--to {name}" for name in REWRITE_FORMATS)
        raise UsageError(f"{output}: rewritten turns cannot be written as {format}; add {choices}")
    return _escaping(write, output)


def _escaping(write: Writer, output: Path | None) -> Writer:
    """No format passes the escapes in users' text on to a screen."""
    if not console.is_terminal(output):
        return write
    return lambda dialogues: visible(write(dialogues).replace("\r\n", "\n"))
