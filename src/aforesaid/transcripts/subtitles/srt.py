"""SubRip subtitles: a number, a timing line and the text."""

from aforesaid.transcripts.source import Source
from aforesaid.transcripts.subtitles.cues import TIMING
from aforesaid.transcripts.subtitles.webvtt import read

__all__ = ["matches", "read"]


def matches(source: Source) -> bool:
    return any((timing := TIMING.match(line)) and _is_settings(line[timing.end() :]) for line in source.opening[:8])


def _is_settings(rest: str) -> bool:
    """A position may follow the times, as in "X1:40 X2:600". If speech does, this is a typed log."""
    return all(":" in word.strip(":") for word in rest.split())
