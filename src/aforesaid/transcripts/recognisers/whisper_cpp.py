"""What whisper.cpp prints: lines among its own log, or with "(speaker 0)" before them or a mark after them."""

import re
from collections.abc import Iterable, Iterator

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.labels import numbered_voice
from aforesaid.transcripts.speech.times import seconds
from aforesaid.transcripts.subtitles.cues import TIMING, Cue
from aforesaid.transcripts.subtitles.voices import SILENCE_MARK, TURN_MARK, turns_of

_LINE = re.compile(rf"\s*(?:\[{TIMING.pattern}\])?\s*(.*)")
_LOG = re.compile(r"(?:(?:whisper|ggml|output)_\w+|system_info|main): ")  # the program's own lines on the console


def matches(source: Source) -> bool:
    texts = [cue.lines[0] for cue in _cues(source.opening)]
    voiced = sum(text[:1] == "(" and bool(numbered_voice(text)) for text in texts)
    has_marks = any(text.endswith((TURN_MARK, SILENCE_MARK)) for text in texts)
    return 2 * voiced > len(texts) or has_marks or source.opening[0].startswith("whisper_init")


def read(source: Source) -> list[Dialogue]:
    return source.dialogue(turns_of(_cues(source.lines())))


def _cues(lines: Iterable[str]) -> Iterator[Cue]:
    for line in lines:
        if (parts := _LINE.match(line)) and parts[3] and not _LOG.match(line):
            yield Cue("", seconds(parts[1]), seconds(parts[2]), [parts[3].strip()])
