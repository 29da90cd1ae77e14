"""Whisper's JSON, and that of WhisperX, whisper.cpp and the Transformers pipeline. Times are in seconds."""

from collections import Counter

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import join_cues
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import seconds

_SEGMENTS = ("segments", "chunks", "transcription")


def matches(source: Source) -> bool:
    first = source.first_record.get(*_SEGMENTS).first()
    other_speaker_key = any(map(first.has, ("speaker_id", "speaker_name", "speaker_label", "name", "role")))
    return first.has("text") and any(map(first.has, ("start", "timestamp", "offsets"))) and not other_speaker_key


def read(source: Source) -> list[Dialogue]:
    return source.dialogues(
        (join_cues(map(_cue, record.get(*_SEGMENTS).elements())), record.pick("language")) for record in source.records
    )


def _cue(segment: Node) -> Turn:
    if segment.has("offsets"):
        start, end = (segment.get("offsets").get(key).number(per_unit=1000) for key in ("from", "to"))
    elif isinstance(segment.get("timestamp").value, list):
        start, end, *_ = [time.number() for time in segment.get("timestamp").elements()] + [None, None]
    else:
        start, end = (seconds(segment.get(*keys).label()) for keys in (("start", "timestamp"), ("end",)))
    return Turn(segment.get("speaker").label() or _speaker_of_words(segment), segment.get("text").string(), start, end)


def _speaker_of_words(segment: Node) -> str | None:
    """WhisperX leaves a segment's speaker out where none overlaps it, though some of its words may have one."""
    votes = Counter(word.get("speaker").label() for word in segment.get("words").elements(optional=True))
    return next((speaker for speaker, _ in votes.most_common() if speaker), None)
