"""Telegram Desktop's JSON export, of one chat or of a whole account."""

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    record = source.first_record
    first = record.at("messages.0")
    has_its_fields = any(map(first.has, ("from_id", "actor_id", "text_entities", "date_unixtime")))
    return record.at("chats.list.0").has("messages") or (has_its_fields and first.has("type") and first.has("date"))


def read(source: Source) -> list[Dialogue]:
    chats = [chat for record in source.records for chat in _chats(record)]
    return source.dialogues(
        (turns_of(map(_post, filter(_is_message, chat.get("messages").each()))), chat.pick("name")) for chat in chats
    )


def _chats(record: Node) -> list[Node]:
    listed = [chat for key in ("chats", "left_chats") for chat in record.get(key).get("list").each(optional=True)]
    return listed or [record]


def _is_message(message: Node) -> bool:
    return bool(message.get("type").value != "service")


def _post(message: Node) -> Post:
    """A text with any formatting is a list of its stretches, each a string or an object."""
    text = message.get("text")
    parts = [part.at("text", "") for part in text.each()] if isinstance(text.value, list) else [text]
    return Post(message.get("from", "from_id").label(), "".join(map(Node.text, parts)), message.get("date").label())
