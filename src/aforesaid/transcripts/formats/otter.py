"""Otter's text export, and others like it: a line with a name and a time, or the time alone, above each paragraph."""

import re
from collections.abc import Sequence

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import join_cues, join_lines
from aforesaid.transcripts.labels import Line, find_labels, is_name
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import CLOCK, MERIDIEM, timed

_HEADING = re.compile(rf"(?:([^:\t]{{0,79}}[^:\s])(\s{{1,20}}))??[(\[]?({CLOCK}{MERIDIEM}?)[)\]]?")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\d/\d")
_BEFORE_TIME = re.compile(r"(?:,|\s[-–—])(?:\s(?:Today|Yesterday) at)?$")
_FOOTER = re.compile(r"Transcribed by \S+\.\w+/?")


def heading(line: str) -> tuple[str | None, str] | None:
    """The speaker and the time, if the line is only those. "See you at 10:30" is speech."""
    if not (match := _HEADING.fullmatch(line.strip())):
        return None
    name, gap, time = match.groups()
    if name is None:
        return None, time
    name = _BEFORE_TIME.sub("", name).strip("*# ")
    name = name[1:-1] if name.startswith("[") and name.endswith("]") else name  # Zoom's saved captions
    is_speaker = is_name(name) or (gap != " " and 0 < len(name.split()) <= 6)
    return (name, time) if is_speaker and not _DATE.search(name) else None


def matches(source: Source) -> bool:
    headings = [heading(line) for line in source.opening]
    count = sum(map(bool, headings))
    above = [None, *headings][:-1]
    unnamed = [line for line, head in zip(source.opening, above, strict=True) if not (head and head[0])]
    labelled = sum(map(bool, find_labels([Line(line) for line in unnamed])))
    return count > 2 * labelled and any(headings[:12]) and (count > 1 or bool(headings[0]))


def read(source: Source) -> list[Dialogue]:
    return read_lines(source, source.lines)


def read_lines(source: Source, lines: Sequence[str]) -> list[Dialogue]:
    header: list[str] = []
    blocks: list[tuple[str | None, str, list[str]]] = []
    # Where headings have two spaces before the time, a line with one, such as "Monday 10:30", is speech.
    found = [heading(line) for line in lines]
    spaced = [bool(head) and bool(re.search(r"\s\s|\t", line.strip())) for head, line in zip(found, lines, strict=True)]
    speakers = {head[0] for head, is_spaced in zip(found, spaced, strict=True) if head and is_spaced}
    for index, (line, head) in enumerate(zip(lines, found, strict=True)):
        opens_paragraph = index == 0 or not lines[index - 1].strip()
        is_speech = bool(blocks) and not blocks[-1][2] and not any(lines[index + 1 : index + 2])  # its only line
        if head and not is_speech and (not speakers or head[0] in speakers or (head[0] is None and opens_paragraph)):
            blocks.append((*head, []))
        elif not _FOOTER.fullmatch(line.strip()):
            (blocks[-1][2] if blocks else header).append(line)
    width = max(map(len, lines), default=0)
    turns = [Turn(speaker, join_lines(speech, width)) for speaker, _, speech in blocks]
    return source.dialogue(join_cues(timed(turns, [time for _, time, _ in blocks])), header)
