"""WebVTT, as Zoom, Teams, YouTube and subtitle editors write it."""

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.subtitles.cues import parse_cues
from aforesaid.transcripts.subtitles.voices import turns_of


def matches(source: Source) -> bool:
    return source.opening[0].startswith("WEBVTT")


def read(source: Source) -> list[Dialogue]:
    return source.dialogue(turns_of(parse_cues(source)))
