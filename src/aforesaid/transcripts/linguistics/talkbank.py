"""CHAT, the format of CHILDES and TalkBank. A turn is what could be heard, without the transcriber's codes."""

import re
import sys
from collections.abc import Iterator

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.linguistics.tiers import parsing
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.pieces import in_pieces

_UTTERANCE = re.compile(r"(?m)^\*.*(?:\n[\t ].*)*")  # a main tier, with its continuation lines
# Events, kinds of break, what could not be made out, pitch and drawl.
_CODE = re.compile(r"(?<!\S)(?:&=\S+|\+[^\w\s.?!]*|(?:xxx|yyy|www)(?!\S))|[↑↓]|(?<=\w):+(?!\d)")
_UNSAID_LETTERS = re.compile(r"\(([a-z']+)\)")  # as in "(be)cause", which is read whole


def matches(source: Source) -> bool:
    opening = source.opening[:20]
    return opening[0].startswith("@") and any(line.startswith(("@Begin", "@Participants:")) for line in opening)


def read(source: Source) -> list[Dialogue]:
    with parsing(source, "CHAT"):
        return source.dialogue(_turns(source))


def _turns(source: Source) -> Iterator[Turn]:
    """The parser takes over a hundred times the size of its input, so it gets the main tiers a piece at a time."""
    from rustling.chat import CHAT

    for piece in in_pieces(utterance[0] for utterance in _UTTERANCE.finditer(source.text)):
        text = _UNSAID_LETTERS.sub(r"\1", "\n".join(["@UTF8", "@Begin", *piece, "@End", ""]))
        for utterance in CHAT.from_strs([text], parallel=False, strict=False).utterances():
            start, end = (time / 1000 for time in utterance.time_marks) if utterance.time_marks else (None, None)
            if utterance.participant and any(map(str.isalnum, said := _as_written(utterance.audible or ""))):
                yield Turn(sys.intern(utterance.participant), said, start, end)


def _as_written(audible: str) -> str:
    """Without the codes that the parser leaves, and with spaces in compounds such as "ice+cream" and "Mr_Lee"."""
    return " ".join(re.sub(r"(?<=\w)[+_](?=\w)", " ", _CODE.sub("", audible)).split())
