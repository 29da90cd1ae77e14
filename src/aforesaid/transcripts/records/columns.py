"""What the columns of a table, or the keys of JSON turns, are called in the wild."""

import re
from collections.abc import Iterable
from functools import lru_cache

NO_COLUMN = "none"


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Each list is in order of preference, and spelled as `spelling` leaves it.
SPEAKER = _names("""
    speaker speakername speakerlabel speakers speakerid speakertag spk participant participantname author authorname
    sender sendername from fromname who character charactername person name displayname username nick nickname user
    actor talker interlocutor saidby spokenby role speakerrole participantrole participantid authorid senderid userid
    party agent
""")
TEXT = _names("""
    text utterance message content transcript transcription body speech sentence utterancetext messagetext
    messagebody messagecontent transcripttext textcontent spokentext displaytext msg utt said
""")
TEXT_IF_NO_OTHER = _names("dialogue dialog line lines parts value words comment caption quote statement turn response")
DIALOGUE = tuple(
    f"{unit}{ending}"
    for ending in ("id", "no", "number", "")
    for unit in _names("dialogue dialog conversation conv convo call chat session meeting interview transcript")
)
START = _names("""
    starttime start begin begintime startseconds startsec starts starttimes starttimeseconds startms starttimems
    startmillis beginoffsetmillis onset timecode timestamp time datetime seconds sentat createdat
""")
END = _names("""
    endtime end stop stoptime endseconds endsec ends endtimes endtimeseconds endms endtimems endmillis endoffsetmillis
""")


def letters(text: str) -> str:
    """The text without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


@lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """What "Speaker Name" and "speaker_name" have in common."""
    return letters(name)


def named(names: Iterable[str], vocabulary: tuple[str, ...]) -> list[str]:
    """Those of `names` that are in the vocabulary, best first."""
    ranks = _ranks(vocabulary)
    known = [name for name in names if spelling(name) in ranks]
    return sorted(known, key=lambda name: ranks[spelling(name)]) if len(known) > 1 else known


@lru_cache(maxsize=64)
def _ranks(vocabulary: tuple[str, ...]) -> dict[str, int]:
    return {name: rank for rank, name in reversed(list(enumerate(vocabulary)))}


def in_milliseconds(name: str) -> bool:
    return spelling(name).endswith(("ms", "millis"))


def could_be_speakers(values: Iterable[object]) -> bool:
    """Whether a column that we do not know holds what look like the names of several people."""
    distinct = {value if isinstance(value, str) else "?" for value in values if value}
    return len(distinct) > 1 and all(re.fullmatch(r"[^\W\d][^\d]{0,40}\d{0,3}", value) for value in distinct)
