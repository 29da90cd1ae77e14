"""What chat logs share: a stamped line starts a message or is a notice, and other lines continue the message."""

from collections.abc import Callable
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import timed

MAX_TITLE_LINES = 5


class Message(NamedTuple):
    """The first line of a message. A notice has no speaker."""

    stamp: str | None = None
    speaker: str | None = None
    text: str = ""


def is_chat(source: Source, parse: Callable[[str], Message | None]) -> bool:
    """Whether the file opens with a message, or has several below a short title."""
    found = [parse(line) for line in source.opening]
    spoken = sum(1 for message in found if message and message.speaker)
    return spoken > 0 if found[0] else any(found[:MAX_TITLE_LINES]) and spoken >= max(2, len(found) / 4)


def read_chat(
    source: Source,
    parse: Callable[[str], Message | None],
    speech_of: Callable[[str], str] = str.strip,
    *,
    time_of_day: bool = True,
) -> list[Dialogue]:
    """Read a log with `parse`, which knows a message's first line. `speech_of` removes what the program added."""
    header: list[str] = []
    messages: list[tuple[Message, list[str]]] = []
    for line in source.lines:
        if message := parse(line.strip()):
            messages.append((message, [message.text]))
        else:
            (messages[-1][1] if messages else header).append(line.strip())
    said = [(message, speech_of("\n".join(lines).strip())) for message, lines in messages if message.speaker]
    turns = [Turn(message.speaker, text) for message, text in said if text]
    stamps = [message.stamp for message, text in said if text]
    return source.dialogue(timed(turns, stamps, time_of_day=time_of_day), header)
