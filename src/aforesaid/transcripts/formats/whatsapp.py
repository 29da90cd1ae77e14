"""WhatsApp's chat export, from Android (`date, time - Name: text`) and iOS (`[date, time] Name: text`)."""

import re

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats import Message, is_chat, read_chat
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import DATE, MERIDIEM

_MOMENT = rf"{DATE},?\s(?:at\s)?\d\d?[:.]\d\d(?:[:.]\d\d)?{MERIDIEM}?"
_DATED = re.compile(rf"[\u200e\u200f]*(?:\[({_MOMENT})\]|({_MOMENT})\s[-–](?=\s|$))\s*(.*)")
_SAID = re.compile(r"([^:]{1,80}):(?!//|\d\d)(.*)")
_NOTICE = re.compile(r"""\s(?:created|changed|added|removed|deleted|pinned|joined|started|turned)\s|\s["“]\S*$""")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# On iOS, what the app wrote and not the sender starts with U+200E.
_ADDED_BY_APP = re.compile(
    r"(?m)\A\u200e.*|\u200e?<(?:Media omitted|This message was edited|attached: [^<>\n]{1,200})>"
    r"|\u200e(?:image|video|audio|sticker|GIF|document) omitted|\A.{1,200}\(file attached\)$"
    r"|\A(?:This message was deleted|You deleted this message|Missed (?:voice|video) call)\.?\Z"
)


def matches(source: Source) -> bool:
    return is_chat(source, _message)


def read(source: Source) -> list[Dialogue]:
    return read_chat(source, _message, _speech)


def _message(line: str) -> Message | None:
    if not (dated := _DATED.match(line)):
        return None
    said = _SAID.match(dated[3])
    if not said or _NOTICE.search(said[1]):
        return Message()
    speaker = " ".join(_DIRECTION_MARKS.sub("", said[1]).lstrip("~").split())
    return Message(dated[1] or dated[2], speaker, said[2])


def _speech(text: str) -> str:
    return _DIRECTION_MARKS.sub("", _ADDED_BY_APP.sub("", text)).strip()
