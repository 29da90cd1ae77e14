"""DiscordChatExporter's plain text: a line with the time and the sender above each message."""

import re

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats.logs import Message, read_chat
from aforesaid.transcripts.doubts.unread import Unread
from aforesaid.transcripts.source import Source

_HEADING = re.compile(r"\[(\d[^\[\]]{5,30}\d[:.]\d\d[^\[\]]{0,10})\] (.{1,80}?)(?: \(pinned\))?")
_CLOSING = re.compile(r"={62}|Exported [\d,.\s]+ message\(s\)")
_EMBEDDED = re.compile(r"(?m)^\{Embed\}\n(?:https?://.*\n)*+([^{=\n].*)")
_ADDED_BY_APP = re.compile(
    r"(?ms)^\{(?:Attachments|Embed|Stickers|Reactions)\}$.*"
    r"|\A(?:Joined the server|Pinned a message|Started a (?:thread|call[^\n]*)|Changed the channel [^\n]*"
    r"|(?:Added|Removed) [^\n]{1,80} (?:to|from) the group|Left the group)\.$"
)


def matches(source: Source) -> bool:
    return source.opening[0].startswith("=====") and any(line.startswith("Guild: ") for line in source.opening[:2])


def read(source: Source) -> list[Dialogue]:
    unread = Unread()

    def speech_of(text: str) -> str:
        speech = _speech(text)
        if "://" not in speech and (embedded := _EMBEDDED.search(text)):  # beside a link, it is a preview
            unread.add("under {Embed}", embedded[1])
        return speech

    chat = read_chat(source, _message, speech_of)
    unread.report(source)
    return chat


def _message(line: str) -> Message | None:
    heading = _HEADING.fullmatch(line)
    return Message(heading[1], heading[2]) if heading else None


def _speech(text: str) -> str:
    lines = _ADDED_BY_APP.sub("", text).split("\n")
    return "\n".join(line for line in lines if not _CLOSING.fullmatch(line)).strip()
