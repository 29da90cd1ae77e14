"""Amazon Transcribe Call Analytics, and Contact Lens, which shares its layout. Times are in milliseconds."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import join_cues
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    first = source.first_record.get("Transcript").first()
    return first.has("Content") and (first.has("ParticipantRole") or first.has("ParticipantId"))


def read(source: Source) -> list[Dialogue]:
    return source.dialogues(
        (join_cues(map(_cue, filter(_is_speech, record.get("Transcript").elements()))), record.pick("JobName"))
        for record in source.records
    )


def _is_speech(entry: Node) -> bool:
    return entry.get("Type").value not in ("EVENT", "ATTACHMENT")


def _cue(entry: Node) -> Turn:
    start, end = (entry.get(key).number(per_unit=1000) for key in ("BeginOffsetMillis", "EndOffsetMillis"))
    speaker = entry.get("ParticipantRole", "ParticipantId").label()
    return Turn(speaker, entry.get("Content").string(), start, end, entry.pick("Id", "Sentiment"))
