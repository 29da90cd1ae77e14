"""The text that whisper.cpp prints when it tells speakers apart: "(speaker 0)" before a line, or a mark after it."""

import re
from collections.abc import Iterable, Iterator

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.labels import numbered_voice
from aforesaid.transcripts.speech.times import seconds
from aforesaid.transcripts.subtitles.cues import TIMING, Cue
from aforesaid.transcripts.subtitles.voices import TURN_MARK, turns_of

_LINE = re.compile(rf"\s*(?:\[{TIMING.pattern}\])?\s*(.*)")
_LOG = re.compile(r"(?:(?:whisper|ggml|output)_\w+|system_info|main): ")  # the program's own lines on the console


def matches(source: Source) -> bool:
    texts = [cue.lines[0] for cue in _cues(source.opening)]
    return 2 * sum(text[:1] == "(" and bool(numbered_voice(text)) for text in texts) > len(texts) or any(
        text.endswith(TURN_MARK) for text in texts
    )


def read(source: Source) -> list[Dialogue]:
    return source.dialogue(turns_of(_cues(source.lines())))


def _cues(lines: Iterable[str]) -> Iterator[Cue]:
    for line in lines:
        if (parts := _LINE.match(line)) and parts[3] and not _LOG.match(line):
            yield Cue("", seconds(parts[1]), seconds(parts[2]), [parts[3].strip()])
