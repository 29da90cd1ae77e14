"""Telegram Desktop's JSON export, of one chat or of a whole account."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.doubts.unread import Unread, parts_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    record = source.first_record
    first = record.at("messages.0")
    has_its_fields = any(map(first.has, ("from_id", "actor_id", "text_entities", "date_unixtime")))
    has_type = first.has("type") or record.has("type")
    return record.at("chats.list.0").has("messages") or (has_its_fields and has_type and first.has("date"))


def read(source: Source) -> list[Dialogue]:
    unread = Unread()
    chats = [(_turns(chat, unread), chat.pick("name")) for record in source.records for chat in _chats(record)]
    unread.report(source)
    return source.dialogues(chats)


def _chats(record: Node) -> list[Node]:
    listed = [chat for key in ("chats", "left_chats") for chat in record.get(key).get("list").each(optional=True)]
    return listed or [record]


def _turns(chat: Node, unread: Unread) -> list[Turn]:
    messages = chat.get("messages").each()
    return turns_of(_post(message, unread) for message in messages if message.get("type").value != "service")


def _post(message: Node, unread: Unread) -> Post:
    """A text with any formatting is a list of its stretches, each a string or an object."""
    text = message.get("text") if message.get("text").value else message.get("text_entities")
    parts = [part.at("text", "") for part in text.each()] if isinstance(text.value, list) else [text]
    speech = "".join(map(Node.text, parts))
    unread.see(parts_of(message, "poll", "todo_list", "invoice_information", "game_description"), speech)
    return Post(message.get("from", "from_id").label(), speech, message.get("date").label())
