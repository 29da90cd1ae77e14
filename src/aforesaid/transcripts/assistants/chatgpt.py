"""ChatGPT's conversations.json, in which each conversation is a tree of messages."""

import re
from collections.abc import Iterator

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.assistants.branches import branch
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.doubts.unread import Unread, parts_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.times import from_epoch

# Private-use characters fence what the app draws in place of text: a named thing, or a citation or other widget.
_NAMED_THING = re.compile('\ue200(?:entity|product_entity)\ue202\\["[^"]*", ?"([^"]*)"[^\ue200\ue201]*\ue201')
_WIDGET = re.compile(" ?(?:\ue200[^\ue200\ue201]*\ue201|【[^【】†]{0,40}†[^【】]{0,200}】)|[\ue203\ue204\ue206]")

_SPOKEN = (None, "text", "multimodal_text")
_UNSPOKEN = ("thoughts", "reasoning_recap", "user_editable_context", "model_editable_context")


def matches(source: Source) -> bool:
    mapping = source.first_record.at("0.mapping", "conversations.0.mapping", "mapping")
    return any(node.has("parent") or node.has("message") for _, node in mapping.fields())


def read(source: Source) -> list[Dialogue]:
    chats = (
        chat
        for record in source.records
        for chat in ([record] if record.has("mapping") else record.at("conversations", "").each())
    )
    unread = Unread()
    found = [(turns_of(_posts(chat, unread)), chat.pick("title", "conversation_id")) for chat in chats]
    unread.report(source)
    return source.dialogues(found)


def _posts(chat: Node, unread: Unread) -> Iterator[Post]:
    nodes = dict(chat.get("mapping").fields())
    for id in branch({id: node.get("parent").label() for id, node in nodes.items()}, chat.get("current_node").label()):
        message = nodes[id].get("message")
        if _is_speech(message):
            text = _WIDGET.sub("", _NAMED_THING.sub(r"\1", _said(message.get("content"), unread)))
            yield Post(message.at("author.role").label(), text, from_epoch(message.get("create_time").number() or None))


def _is_speech(message: Node) -> bool:
    """Instructions, reasoning, and what passes between the model and its tools are not."""
    return (
        message.at("author.role").value in ("user", "assistant")
        and message.get("recipient").value in (None, "all")
        and message.at("content.content_type").value not in _UNSPOKEN
        and not message.at("metadata.is_visually_hidden_from_conversation").value
    )


def _said(content: Node, unread: Unread) -> str:
    if content.get("content_type").value not in _SPOKEN:
        unread.see([content], "")
        return ""
    parts = list(parts_of(content, "parts")) or [content]
    unread.see((part for part in parts if not _text(part)), "")
    return "\n".join(filter(None, map(_text, parts)))


def _text(part: Node) -> str:
    """A part is text, a picture, or the transcription of something said aloud."""
    return part.string() if isinstance(part.value, str) else part.get("text").text()
