"""Meta's JSON export of a Messenger or Instagram thread, which lists the newest message first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.chats.posts import Post, turns_of
from aforesaid.transcripts.doubts.unread import Unread, parts_of
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.times import from_epoch
from aforesaid.transcripts.unpacking.archives import MESSENGER_PART

# The export gives notices as ordinary messages, in which the sender is "You" or has their own name.
_DEED = re.compile(
    r"(?:sent (?:an? |\d+ )(?:attachment|photo|video|sticker|GIF|link|voice message|live location)s?|unsent a message"
    r"|(?:left|joined|created|named) the (?:group|call|video (?:call|chat))\b.*|added .{1,200} to the group"
    r"|removed .{1,80} from the group|changed the (?:group photo|theme|chat theme)\b.*|pinned a message"
    r"|set (?:the (?:nickname|emoji|quick reaction)|\w+ (?:own )?nickname) .*|shared a (?:story|post|reel)"
    r"|started (?:a call|an? (?:video|audio) (?:call|chat)))\.?"
)
_NOTICE = re.compile(
    r"(?:.{1,60} )?(?:[Ll]iked a message|[Rr]eacted [^\x00-\x7f]{1,12} to your message)"
    r"|(?:The )?(?:[Vv]ideo|Audio) (?:call|chat) ended\.?|You are now connected on Messenger\.?"
)


def matches(source: Source) -> bool:
    record = source.first_record
    first = record.at("messages.0")
    is_encrypted_thread = record.has("threadName") and first.has("senderName")
    return is_encrypted_thread or (first.has("sender_name") and first.has("timestamp_ms"))


def read(source: Source) -> list[Dialogue]:
    unread = Unread()
    threads = [
        (_turns(record, unread), {"title": _mended(record.get("title", "threadName").text())})
        for record in source.records
    ]
    unread.report(source)
    if _has_other_parts(source):
        source.doubts.append(Doubt("it is one part of a thread; name its folder to read them as one", option=None))
    return source.dialogues(threads)


def joined(parts: Sequence[Dialogue]) -> Dialogue:
    """One thread from its files, in the order of their numbers. The first has the newest messages."""
    posts = [Post(turn.speaker, turn.text, turn.meta.get("time")) for part in reversed(parts) for turn in part.turns]
    return replace(parts[0], turns=tuple(turns_of(sorted(posts, key=lambda post: post.stamp or ""))))


def _has_other_parts(source: Source) -> bool:
    if not source.path or not MESSENGER_PART.fullmatch(source.path.name):
        return False
    return sum(bool(MESSENGER_PART.fullmatch(file.name)) for file in source.path.parent.glob("message_*.json")) > 1


def _turns(record: Node, unread: Unread) -> list[Turn]:
    messages = record.get("messages").elements()[:: 1 if record.has("threadName") else -1]
    messages.sort(key=lambda message: _moment(message) or 0.0)
    return turns_of(_post(message, unread) for message in messages)


def _moment(message: Node) -> float | None:
    return message.get("timestamp_ms", "timestamp").number(per_unit=1000)


def _post(message: Node, unread: Unread) -> Post:
    sender, text = (_mended(message.get(*keys).text()) for keys in (("sender_name", "senderName"), ("content", "text")))
    doers = (f"{name} " for name in (sender, *sender.split()[:1], "You"))
    is_notice = (
        message.get("type").value in ("Call", "Subscribe", "Unsubscribe", "placeholder")
        or message.has("call_duration")
        or message.get("is_unsent", "isUnsent").value
        or _NOTICE.fullmatch(text.strip())
        or any(text.startswith(doer) and _DEED.fullmatch(text, len(doer)) for doer in doers)
    )
    speech = "" if is_notice else text
    unread.see(parts_of(message, "share"), speech)
    return Post(sender or None, speech, from_epoch(_moment(message)))


def _mended(text: str) -> str:
    """Meta escapes each byte of UTF-8 as if it were a character. Its exports of encrypted threads do not."""
    try:
        return text if text.isascii() else text.encode("latin-1").decode()
    except UnicodeError:
        return text
