"""Finding the timed cues of a subtitle file, and their text without its tags."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.times import CLOCK, seconds

TIMING = re.compile(rf"({CLOCK})\s{{0,9}}-->\s{{0,9}}({CLOCK})")
TEAMS_ID = re.compile(r"(.{1,80}/\d+)-\d+")

_RUBY_TEXT = re.compile(r"(?i)<(r[tp])(?:\.[^<>]{0,80})?>[^<]{0,200}(?:</\1>)?")  # a gloss printed above the words
_TAG = re.compile(r"</?(?i:[biucv]|font|lang|ruby|r[btp])(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{4,12}>|\{\\[^{}]{0,80}\}")
_BREAK = re.compile(r"(?i)<br ?/?>|\[br\]|\n")
_ENTITY = re.compile(r"&#?\w{1,8};")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")


@dataclass(slots=True)
class Cue:
    id: str
    start: float | None
    end: float | None
    lines: list[str] = field(default_factory=list)


def plain(text: str) -> str:
    """The text as a viewer reads it."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", _RUBY_TEXT.sub("", text)))
    return _BREAK.sub(" ", text).strip()


def parse_cues(source: Source, timings: re.Pattern[str] = TIMING) -> Iterator[Cue]:
    """The cues, found by their timing lines, since exports disagree on ids, padding and blank lines."""
    cue, above, in_comment = None, "", False
    for number, (line, following) in enumerate(pairwise(chain(map(str.strip, source.lines()), [""])), start=1):
        if timing := timings.match(line):
            yield from filter(None, [cue])
            cue, in_comment = Cue(above, seconds(timing[1]), seconds(timing[2])), False
        elif not line:
            in_comment = False
        elif in_comment or (not above and _NOT_A_CUE.match(line)):
            in_comment = True
        elif "-->" in line and re.match(r"(?:\d+:\S*\s*|[\d.,\s]*)-->", line):
            raise source.error("this cue's times cannot be read; write 00:01:02.000 --> 00:01:04.500", line=number)
        elif TIMING.match(following) and (not above or line.isdigit() or TEAMS_ID.fullmatch(line)):
            pass  # the next cue's id
        elif cue and not above and cue.lines and line.isdigit() and "-->" not in following:
            raise source.error("this cue has no times; the file may be cut off, so export it again", line=number)
        elif cue:
            cue.lines.append(line)
        above = line
    if cue is None:
        remedy = f"export it again, or use {source.options.spelled('format', 'text')}"
        raise source.error(f"it has no cues such as 00:01:02.000 --> 00:01:04.500; {remedy}")
    yield cue
