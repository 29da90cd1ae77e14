"""A prompt saved by Google AI Studio: chunks, of which some are files or the model's thoughts."""

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.records.messages import text_of
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    return source.first_record.has("chunkedPrompt")


def read(source: Source) -> list[Dialogue]:
    return source.dialogues(
        (turns_of(map(_post, record.at("chunkedPrompt.chunks").each())), record.get("runSettings").pick("model"))
        for record in source.records
    )


def _post(chunk: Node) -> Post:
    content = chunk.get("text", "parts")
    text = "" if chunk.get("isThought").value or content.value is None else text_of(content) or ""
    return Post(chunk.get("role").label(), text, chunk.get("createTime").label())
