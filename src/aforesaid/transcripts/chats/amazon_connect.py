"""Amazon Connect's chat transcripts, and Contact Lens's analyses of them."""

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    first = source.first_record.at("Transcript.0")
    return first.has("AbsoluteTime") and first.has("Type")


def read(source: Source) -> list[Dialogue]:
    return source.dialogues(
        (turns_of(map(_post, filter(_is_speech, record.get("Transcript").each()))), record.pick("ContactId"))
        for record in source.records
    )


def _is_speech(entry: Node) -> bool:
    """Events and attachments are not, and nor are menus, whose content is JSON."""
    is_text = (entry.get("ContentType").text() or "text/").startswith("text/")
    return is_text and entry.get("Type").value not in ("EVENT", "ATTACHMENT")


def _post(entry: Node) -> Post:
    speaker = entry.get("DisplayName").label() or entry.get("ParticipantRole", "ParticipantId").label()
    return Post(speaker, entry.get("Content").text(), entry.get("AbsoluteTime").label())
