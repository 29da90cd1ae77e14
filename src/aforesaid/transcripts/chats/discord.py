"""Discord: the JSON of DiscordChatExporter, and the messages that Discord's API lists, newest first."""

import re

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.doubts.unread import Unread, parts_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source

# Plain messages, replies and bots' answers to commands. All the other types are notices.
_SPOKEN = (None, "Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23")
_MENTION = re.compile(r"<@!?(\d+)>")
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")


def matches(source: Source) -> bool:
    record = source.first_record
    is_listed = record.first().has("channel_id") and record.at("0.author").has("username")
    return is_listed or all(map(record.has, ("guild", "channel", "messages")))


def read(source: Source) -> list[Dialogue]:
    unread = Unread()
    chats = [(_turns(record, unread), record.get("channel").pick("name", "topic")) for record in source.records]
    unread.report(source)
    return source.dialogues(chats)


def _turns(record: Node, unread: Unread) -> list[Turn]:
    messages = record.at("messages", "").elements()
    if not record.has("messages"):
        messages.sort(key=lambda message: message.get("timestamp").text())
    return turns_of(_post(message, unread) for message in messages if message.get("type").label() in _SPOKEN)


def _post(message: Node, unread: Unread) -> Post:
    names = {user.get("id").label(): _name(user) for user in message.get("mentions").each(optional=True)}
    text = _MENTION.sub(lambda mention: f"@{names.get(mention[1]) or mention[1]}", message.get("content").text())
    unread.see(parts_of(message, "embeds", "poll", "components", "message_snapshots", "forwardedMessage"), text)
    return Post(_name(message.get("author")), _EMOJI.sub(r"\1", text), message.get("timestamp").label())


def _name(user: Node) -> str | None:
    return user.get("nickname", "global_name", "name", "username").label()
