"""Telling the title block of a typed log from its first turns."""

import re
from collections import Counter
from collections.abc import Sequence

from aforesaid.transcripts.speech.joining import ends_sentence
from aforesaid.transcripts.speech.labels import Label

MAX_WORDS = 14
MAX_LINES = 30

_FIELD = re.compile(r"[\w* ]{1,24}:")
_HEADING = re.compile(r"#{1,6}\s|(?:Transcript|Recorded|Recording|Minutes|Exported) (?:of|on|at|by|from)\b")
_OCCASION = re.compile(r"(?i)\b(?:call|meeting|sync|stand-?up|review|interview|session|podcast|minutes|transcript)$")
_CREDIT = re.compile(r"(?i)(?:host|guest|author|chair|facilitator|moderator|interviewe[re]|participant|transcriber)s?")


def title_length(lines: Sequence[str], labels: Sequence[Label | None]) -> int:
    """How many of the lines are a title block. In doubt a line is speech, so that none is lost."""
    counts = Counter(label.speaker for label in labels if label)
    turns = (index for index, label in enumerate(labels) if label and not _is_field(label, counts, lines, index))
    first = next(turns, 0)
    is_set_off = first > 0 and not lines[first - 1]
    for index, line in enumerate(lines[:first]):
        is_sentence = ends_sentence(line) or len(line.split()) > MAX_WORDS
        if is_sentence and not (_HEADING.match(line) or (is_set_off and _FIELD.match(line))):
            return index
    return first


def _is_field(label: Label, counts: Counter[str], lines: Sequence[str], index: int) -> bool:
    """Whether a label that is never used again is a title or a credit: "Team sync: Budget", "Host: Ana Lee"."""
    if counts[label.speaker] > 1 or ends_sentence(label.text) or "" not in lines[index:MAX_LINES]:
        return False
    words = label.text.split()
    is_name = label.text in counts or (len(words) > 1 and not any(map(str.islower, words)))
    return bool(_OCCASION.search(label.speaker) or (is_name and _CREDIT.fullmatch(label.speaker)))
