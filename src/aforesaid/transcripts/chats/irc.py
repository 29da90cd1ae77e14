"""IRC logs: `[12:18] <nick> text`, with or without the time."""

import re

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.chats.logs import Message, is_chat, read_chat
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.labels import DIRECTION_MARKS
from aforesaid.transcripts.speech.times import STAMP

_TIME = re.compile(rf"(?:[A-Z][a-z]{{2}} \d\d )?[\[(]?({STAMP})[\])]?\s+")
_SAID = re.compile(r"<(?:[ @%~&]|\+(?!\d))?([^<>\s/!?=][^<>=]{0,39})>:?(?:\s+|$)(.*)")
_ACTION = re.compile(r"\*\s+(\S+)\s+(.*)")
_NOTICE = re.compile(
    r"===|-\S+- |-- |\*\*\*|-!-|-->|<--|--- (?:Log|Day)|Session (?:Start|Close|Ident|Time):"
    r"|\* (?:\S+ (?:\(\S+\) )?(?:has (?:joined|left|quit)|is now known as|sets mode)"
    r"|Now talking|Topic|Joins|Parts|Quits)"
)
_COLOUR = re.compile(r"\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x16\x1d\x1f]")


def matches(source: Source) -> bool:
    found = [message for line in source.opening if (message := _message(line))]
    nicks = [said[1] for line in source.opening if (said := _SAID.match(_TIME.sub("", line, count=1)))]
    is_markup = any(f"</{nick}>".encode() in source.utf8 for nick in set(nicks))
    has_notices = any(_NOTICE.match(_TIME.sub("", line, count=1)) for line in source.opening)
    return bool(nicks) and (has_notices or 2 * len(nicks) >= len(found)) and not is_markup and is_chat(source, _message)


def read(source: Source) -> list[Dialogue]:
    return read_chat(source, _message)


def _message(line: str) -> Message | None:
    line = DIRECTION_MARKS.sub("", line[:100]) + line[100:]
    time = _TIME.match(line)
    stamp, rest = (time[1], line[time.end() :]) if time else (None, line)
    if said := _SAID.match(rest):
        return Message(stamp, said[1].strip(), _COLOUR.sub("", said[2]))
    if _NOTICE.match(rest):
        return Message()
    if time and (action := _ACTION.match(rest)):
        return Message(stamp, action[1], f"{action[1]} {action[2]}")  # "/me waves" is shown, and read, as "ana waves"
    return Message(text=rest) if time else None
