"""CHAT, the format of CHILDES and TalkBank. A turn is what could be heard, without the transcriber's codes."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.linguistics.tiers import parsing
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    opening = source.opening[:20]
    return opening[0].startswith("@") and any(line.startswith(("@Begin", "@Participants:")) for line in opening)


def read(source: Source) -> list[Dialogue]:
    from rustling.chat import CHAT

    turns = []
    with parsing(source, "CHAT"):
        chat = CHAT.from_strs([source.text], parallel=False, strict=False, mor_tier=None, gra_tier=None)
        for utterance in chat.utterances():
            start, end = (time / 1000 for time in utterance.time_marks) if utterance.time_marks else (None, None)
            if utterance.participant and any(map(str.isalnum, text := utterance.audible or "")):
                turns.append(Turn(utterance.participant, text, start, end))
    return source.dialogue(turns)
