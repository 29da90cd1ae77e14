"""Grok's export of an account's conversations."""

import re
from collections.abc import Iterator

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.assistants.branches import branch
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.times import from_epoch

_WIDGET = re.compile(r"(?s)<(grok:render|xai:tool_usage_card)\b.{0,2000}?</\1>|</?xaiArtifact\b[^<>]*>")


def matches(source: Source) -> bool:
    first = source.first_record.at("conversations.0")
    return first.has("conversation") and first.has("responses")


def read(source: Source) -> list[Dialogue]:
    chats = (chat for record in source.records for chat in record.get("conversations").each())
    return source.dialogues((turns_of(_posts(chat)), chat.get("conversation").pick("title", "id")) for chat in chats)


def _posts(chat: Node) -> Iterator[Post]:
    messages = [entry.get("response") for entry in chat.get("responses").each()]
    by_id = {message.get("_id").text(): message for message in messages}
    parents = {id: message.get("parent_response_id").label() for id, message in by_id.items()}
    if len(by_id) == len(messages) and sum(parent not in by_id for parent in parents.values()) == 1:
        messages = [by_id[id] for id in branch(parents, chat.at("conversation.leaf_response_id").label())]
    for message in messages:
        stamp = from_epoch(message.at("create_time.$date.$numberLong").number(per_unit=1000))
        yield Post(message.get("sender").label(), _WIDGET.sub("", message.get("message").text()), stamp)
