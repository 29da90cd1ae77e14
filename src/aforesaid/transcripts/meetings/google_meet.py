"""Google Meet's transcript, saved from Docs as text, Markdown or Word, with or without Gemini's notes above it."""

import re
from itertools import islice

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.typed import logs

_END = re.compile(r"[#*\s]*(?:Transcription|Meeting)\sended\safter\s\d+\\?:\d\d")
_DISCLAIMER = re.compile(r"[*_ ]*This editable transcript was computer generated")
_TITLE = re.compile(r"[#* ]*(?:(?:.{1,200} \\?[-–] |📖 ?)?Transcript)[* ]*(?:\{#.*\})?")
_TIME = re.compile(r"[#*\s]*(\d\d:\d\d:\d\d)[* ]*(?:\{#.*\})?")


def matches(source: Source) -> bool:
    ending = source.utf8[-1000:].decode(errors="ignore").splitlines()
    return any(_END.match(line) or _DISCLAIMER.match(line) for line in [*ending, *source.opening[:10]])


def read(source: Source) -> list[Dialogue]:
    start, end, is_timed = 0, None, False
    for index, line in enumerate(map(str.strip, source.lines())):
        if _END.match(line) or (index > max(start, 20) and _DISCLAIMER.match(line)):
            end = index
            break
        is_timed = is_timed or bool(_TIME.fullmatch(line))
        if not is_timed and ": " not in line.replace(":*", ": ") and _TITLE.fullmatch(line):
            start = index + 1
    body = (line for line in islice(source.lines(), start, end) if not _DISCLAIMER.match(line))
    footer = islice(source.lines(), end, None) if end is not None else ()
    return logs.read_lines(source, map(_with_plain_time, body), islice(source.lines(), start), footer)


def _with_plain_time(line: str) -> str:
    """A time is a heading above the turns that follow it."""
    time = _TIME.fullmatch(line.strip())
    return f"[{time[1]}]" if time else line
