"""What the JSON exports of chats share: messages with a sender and a moment, some of them without a word."""

from collections.abc import Iterable
from typing import NamedTuple

from aforesaid.core.dialogue import Turn
from aforesaid.transcripts.speech.times import timed


class Post(NamedTuple):
    speaker: str | None
    text: str
    stamp: str | None = None


def turns_of(posts: Iterable[Post]) -> list[Turn]:
    """The posts that say something, timed from the first. A picture or a sticker alone is no turn."""
    turns, stamps = [], []
    for speaker, text, stamp in posts:
        if text := text.strip():
            turns.append(Turn(speaker, text))
            stamps.append(stamp)
    return timed(turns, stamps, time_of_day=True)
