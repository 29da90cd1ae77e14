"""Otter's text export, and others like it: a line with a name and a time, or the time alone, above each paragraph."""

import re
from collections.abc import Iterable, Iterator

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.doubts.strays import Strays
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.joining import join_cues, join_lines
from aforesaid.transcripts.speech.labels import DIRECTION_MARKS, Line, find_labels, is_name, is_phrase
from aforesaid.transcripts.speech.pieces import in_pieces
from aforesaid.transcripts.speech.times import CLOCK, MERIDIEM, timed

_HEADING = re.compile(rf"(?:([^:\t]{{0,79}}[^:\s])(\s{{1,20}}))??[(\[]?({CLOCK}{MERIDIEM}?)[)\]]?")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\d/\d")
_BEFORE_TIME = re.compile(r"(?:,|\s[-–—])(?:\s(?:Today|Yesterday) at)?$")
_FOOTER = re.compile(r"Transcribed by \S+\.\w+/?")

_Block = tuple[str | None, str, list[str]]  # the speaker, the time and the lines


def heading(line: str) -> tuple[str | None, str] | None:
    """The speaker and the time, if the line is only those. "See you at 10:30" is speech."""
    if not (match := _HEADING.fullmatch(DIRECTION_MARKS.sub("", line).strip())):
        return None
    name, gap, time = match.groups()
    if name is None:
        return None, time
    name = _BEFORE_TIME.sub("", name).strip("*# ")
    if name.startswith("[") and name.endswith("]") and name[1:-1].strip():
        return name[1:-1], time  # Zoom's saved captions, where a name is whatever its owner typed
    is_speaker = is_name(name) or (gap != " " and 0 < len(name.split()) <= 6)
    if time.count(":") == 2 and not is_speaker:  # people seldom say the seconds
        is_speaker = is_name(name.title()) and not is_phrase(name) and name.lower() not in ("at", "by", "until")
    return (name, time) if is_speaker and not _DATE.search(name) else None


def matches(source: Source) -> bool:
    headings = [heading(line) for line in source.opening]
    count = sum(map(bool, headings))
    above = [None, *headings][:-1]
    unnamed = [line for line, head in zip(source.opening, above, strict=True) if not (head and head[0])]
    labelled = sum(map(bool, find_labels([Line(line) for line in unnamed])))
    return count > 2 * labelled and any(headings[:12]) and (count > 1 or bool(headings[0]))


def read(source: Source) -> list[Dialogue]:
    return read_lines(source, source.lines())


def read_lines(source: Source, lines: Iterable[str]) -> list[Dialogue]:
    header: list[str] = []
    width = max(map(len, source.lines()))
    turns, stamps, strays = [], [], Strays()
    for speaker, time, speech in _blocks(lines, header):
        turns.append(Turn(speaker, join_lines(speech, width)))
        stamps.append(time)
        if speaker is None:
            for line in _possible_names(speech):
                strays.see(line)
    source.doubts.extend(strays.doubts(source, turns))
    timed(turns, stamps).reverse()
    return source.dialogue(join_cues(turns.pop() for _ in stamps), header)  # each is freed as it is joined


def _possible_names(lines: Iterable[str]) -> list[str]:
    """A time that stands alone may have its speaker on the line below it, or on the one above the next."""
    filled = list(filter(None, map(str.strip, lines)))
    return [line for line in (filled[0], filled[-1]) if is_name(line)] if len(filled) > 1 else []


def _blocks(lines: Iterable[str], header: list[str]) -> Iterator[_Block]:
    """Each heading with the lines below it. Those above the first go to `header`."""
    block: _Block | None = None
    for piece in in_pieces(lines):
        # Where headings have two spaces before the time, a line with one, such as "Monday 10:30", is speech.
        found = [heading(line) for line in piece]
        pairs = list(zip(piece, found, strict=True))
        speakers = {head[0] for line, head in pairs if head and re.search(r"\s\s|\t", line.strip())}
        for index, (line, head) in enumerate(pairs):
            opens_paragraph = index == 0 or not piece[index - 1].strip()
            is_speech = block and not block[2] and piece[index + 1 : index + 2] in ([], [""])  # its only line
            if head and not is_speech and (not speakers or head[0] in speakers or (not head[0] and opens_paragraph)):
                yield from filter(None, [block])
                block = (*head, [])
            elif not _FOOTER.fullmatch(line.strip()):
                (block[2] if block else header).append(line)
    yield from filter(None, [block])
