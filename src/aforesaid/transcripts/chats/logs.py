"""What chat logs share: a stamped line starts a message or is a notice, and other lines continue the message."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.times import timed

MAX_TITLE_LINES = 5


class Message(NamedTuple):
    """The first line of a message. A notice has no speaker, and has text only if it is of no kind that we know."""

    stamp: str | None = None
    speaker: str | None = None
    text: str = ""


Parser = Callable[[str], Message | None]


def is_chat(source: Source, parse: Parser) -> bool:
    """Whether the file opens with a message, or has several below a short title."""
    found = [parse(line) for line in source.opening]
    spoken = sum(1 for message in found if message and message.speaker)
    return spoken > 0 if found[0] else any(found[:MAX_TITLE_LINES]) and spoken >= max(2, len(found) / 4)


def read_chat(
    source: Source,
    parse: Parser,
    speech_of: Callable[[str], str] = str.strip,
    *,
    unquote: Callable[[str], str] = str,
    time_of_day: bool = True,
    notices_per_turn: float = 0,
) -> list[Dialogue]:
    """Read a log with `parse`, which knows a message's first line. `speech_of` removes what the program added.

    Each line goes through `unquote` first.
    Notices of no known kind may be speech, so there is a doubt if they are more than `notices_per_turn`.
    """
    header: list[str] = []
    stamps: list[str | None] = []
    turns, unknown, first_unknown = [], 0, (0, "")
    for number, message, lines in _messages(map(unquote, source.lines()), parse, header):
        text = "\n".join(lines).strip()
        if not message.speaker and text:
            unknown, first_unknown = unknown + 1, first_unknown if unknown else (number, text)
        elif message.speaker and (speech := speech_of(text)):
            turns.append(Turn(sys.intern(message.speaker), speech))
            stamps.append(stamps[-1] if stamps[-1:] == [message.stamp] else message.stamp)  # kept once
    if unknown > notices_per_turn * (len(turns) + 3):
        number, text = first_unknown
        sign = f"lines that name no speaker were left out as notices, {unknown} in all, such as {excerpt(text)}"
        source.doubts.append(Doubt(sign, f"line {number}"))
    return source.dialogue(timed(turns, stamps, time_of_day=time_of_day), header)


def _messages(lines: Iterable[str], parse: Parser, header: list[str]) -> Iterator[tuple[int, Message, list[str]]]:
    """Each message with the number of its first line, and its text. Lines above the first go to `header`."""
    last = None
    for number, line in enumerate(map(str.strip, lines), start=1):
        if message := parse(line):
            yield from filter(None, [last])
            last = number, message, [message.text]
        else:
            (last[2] if last else header).append(line)
    yield from filter(None, [last])
