"""SubViewer, as YouTube writes captions and Google Meet a recording's chat: two times parted by a comma, then text."""

import re

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.subtitles.cues import parse_cues
from aforesaid.transcripts.subtitles.voices import turns_of

_TIMING = re.compile(r"(\d{1,3}:\d\d:\d\d\.\d{1,3}), ?(\d{1,3}:\d\d:\d\d\.\d{1,3})$")


def matches(source: Source) -> bool:
    return bool(_TIMING.match(source.opening[0]))


def read(source: Source) -> list[Dialogue]:
    return source.dialogue(turns_of(parse_cues(source, _TIMING)))
