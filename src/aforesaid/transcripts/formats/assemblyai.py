"""AssemblyAI's transcript: utterances if speakers were asked for, and otherwise words. Times are in milliseconds."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import join_cues, join_words
from aforesaid.transcripts.nodes import Node, excerpt
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    record = source.first_record
    first = record.get("utterances", "words").first()
    has_status = record.has("status") and record.has("text") and (record.has("utterances") or record.has("words"))
    has_its_fields = all(map(first.has, ("text", "confidence", "words"))) and type(first.get("end").value) is int
    return has_status or has_its_fields or (record.has("audio_url") and record.has("status"))


def read(source: Source) -> list[Dialogue]:
    return source.dialogues((_turns(record), record.pick("id", "audio_url")) for record in source.records)


def _turns(record: Node) -> list[Turn]:
    if (status := record.get("status").value) in ("queued", "processing", "error"):
        raise record.error(f"the transcription's status is {excerpt(status)}; fetch it again once it has completed")
    if utterances := record.get("utterances").elements(optional=True):
        return join_cues(map(_piece, utterances))
    if words := record.get("words").elements(optional=True):
        return join_words(map(_piece, words))
    return join_cues([Turn(None, record.get("text").string())])


def _piece(node: Node) -> Turn:
    start, end = (node.get(key).number(per_unit=1000) for key in ("start", "end"))
    return Turn(node.get("speaker", "channel").label(), node.get("text").string(), start, end)
