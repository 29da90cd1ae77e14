"""Choosing how results are written: the format, and what suits a screen."""

import os
import shutil
from functools import partial
from pathlib import Path

from aforesaid import writers
from aforesaid.cli import console
from aforesaid.render.escaping import visible


def format_of(output: Path | None) -> writers.Format | None:
    """The format that an output file's name implies."""
    return None if output is None else writers.SUFFIXES.get(output.suffix.lower())


def writer_for(format: writers.Format, output: Path | None) -> writers.Writer:
    """On a screen, text is coloured and wrapped, and no format passes on the escapes in users' text."""
    write = writers.writer(format)
    if not console.is_terminal(output):
        return write
    if format != "text":
        return lambda results: visible(write(results).replace("\r\n", "\n"))
    from aforesaid.render.terminal import to_text

    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return partial(to_text, colour=colour, width=shutil.get_terminal_size().columns)
