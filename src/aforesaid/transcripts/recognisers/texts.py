"""The plain text that Rev, Speechmatics and ElevenLabs give in place of JSON."""

import re
import sys
from collections.abc import Iterator

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.joining import join_cues
from aforesaid.transcripts.speech.times import CLOCK, seconds

# What opens a turn. Its speech is the rest of that line, and the lines below.
_OPENINGS = (
    re.compile(rf"(?P<speaker>\S[^\t:]{{0,60}}?)\s{{3,9}}(?P<start>{CLOCK})\s{{3,9}}(?=\S)(?!{CLOCK}\s)"),  # Rev
    re.compile(r"(?:SPEAKER|CHANNEL): (?P<speaker>\S+(?: \S+){0,2}(?<![.?!]))$"),  # Speechmatics
    re.compile(rf"(?P<start>{CLOCK}) --> (?P<end>{CLOCK}) \[(?P<speaker>[^\[\]]{{1,80}})\]$"),  # ElevenLabs
)
_UNKNOWN_SPEAKER = "UU"


def matches(source: Source) -> bool:
    return _opening(source) is not None


def read(source: Source) -> list[Dialogue]:
    if (opening := _opening(source)) is None:
        raise source.error("it does not open as the text of Rev, Speechmatics or ElevenLabs does; name another format")
    return source.dialogue(join_cues(_lines(source, opening)))


def _opening(source: Source) -> re.Pattern[str] | None:
    return next((opening for opening in _OPENINGS if opening.match(source.opening[0])), None)


def _lines(source: Source, opening: re.Pattern[str]) -> Iterator[Turn]:
    speaker, start, end = None, None, None
    for line in map(str.strip, source.lines()):
        if match := opening.match(line):
            speaker = None if match["speaker"] == _UNKNOWN_SPEAKER else sys.intern(match["speaker"])
            start, end = (seconds(match.groupdict().get(name)) for name in ("start", "end"))
        yield Turn(speaker, line[match.end() :] if match else line, start, end)
