"""Putting doubts to the user, a line each."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, takewhile

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.errors import ReadingWarning
from aforesaid.transcripts.doubts.signs import Sign
from aforesaid.transcripts.source import Source

Warn = Callable[[str], None]


def warn(message: str) -> None:
    """Python shows the line of the caller's own code, however deep in the package the doubt arose."""
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in traceback.walk_stack(inspect.currentframe()))
    depth = sum(1 for _ in takewhile(lambda module: module.partition(".")[0] == "aforesaid", modules))
    warnings.warn(message, ReadingWarning, stacklevel=depth + 1)


def doubts_about(source: Source, dialogues: Sequence[Dialogue], signs: Iterable[Sign], format: str) -> list[str]:
    """The reader's own doubts and those that `signs` raise, but for any that the user's options have settled."""
    options, lines = source.options, []
    for doubt in chain(source.doubts, *(sign(source, dialogues) for sign in signs)):
        is_layout = doubt.option not in (None, "encoding")
        if doubt.option and (getattr(options, doubt.option) or (is_layout and options.format)):
            continue
        line = f"{', '.join(filter(None, [source.name, doubt.place]))}: {doubt.sign}"
        if doubt.option:
            line += f"; choose with {options.spelled(doubt.option, doubt.value)}"
        if is_layout:
            line += f", or give {options.spelled('format', format)} if this reading is right"
        lines.append(line)
    return list(dict.fromkeys(lines))
