"""Zoom's chat log: the tab-separated one of a cloud recording, and the "From A to B:" one that the app saves."""

import re

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats import Message, is_chat, read_chat
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import STAMP

_SAVED = re.compile(rf"({STAMP})\s{{1,9}}From\s{{1,9}}([^:]{{1,200}}):(.*)")
_RECORDED = re.compile(rf"({STAMP}) {{0,9}}\t([^\t]{{1,100}}?): {{0,9}}(?:\t|$)(.*)")
_RECIPIENT = re.compile(r"\s[Tt]o\s.*")
_REACTION = re.compile(r"""(?s)Reacted to ["“].*["”] with .{1,20}|Removed an? .{1,20} reaction from ["“].*["”]""")
_REPLY = re.compile(r"""(?s)Replying to ["“].{0,200}?["”]:?(?:\n|$)""")


def matches(source: Source) -> bool:
    return is_chat(source, _message)


def read(source: Source) -> list[Dialogue]:
    return read_chat(source, _message, _speech, time_of_day=False)


def _message(line: str) -> Message | None:
    if match := _SAVED.match(line):
        return Message(match[1], _RECIPIENT.sub("", match[2]).strip(), match[3])
    if match := _RECORDED.match(line):
        return Message(match[1], match[2].strip(), match[3])
    return None


def _speech(text: str) -> str:
    if reply := _REPLY.match(text):
        return text[reply.end() :].strip()
    return "" if _REACTION.fullmatch(text) else text
