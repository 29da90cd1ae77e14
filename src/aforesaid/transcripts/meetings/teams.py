"""The text of a Microsoft Teams .docx transcript.

In the older layout a paragraph is a timing line, a name and the speech. In the newer one it is a name and a time,
then the speech, as in Otter, with notices of who started and stopped the transcription.
"""

import re
from itertools import chain, pairwise

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.meetings import otter
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.joining import ends_sentence, join_cues
from aforesaid.transcripts.speech.labels import is_name
from aforesaid.transcripts.subtitles.cues import TIMING, Cue, parse_cues

_NOTICE = re.compile(r"(.{1,80}) (?:started|stopped) transcription")


def matches(source: Source) -> bool:
    return _is_older_layout(source) or (any(map(otter.heading, source.opening)) and bool(_notices(source)))


def read(source: Source) -> list[Dialogue]:
    if not any(TIMING.fullmatch(line) for line in source.opening[:8]):
        notices = _notices(source)
        return otter.read_lines(source, [line for index, line in enumerate(source.lines()) if index not in notices])
    names = {cue.lines[0] for cue in parse_cues(source) if len(cue.lines) > 1}

    def turn(cue: Cue) -> Turn:
        named = bool(cue.lines) and cue.lines[0] in names
        return Turn(cue.lines[0] if named else None, " ".join(cue.lines[named:]), cue.start, cue.end)

    return source.dialogue(join_cues(map(turn, parse_cues(source))))


def _notices(source: Source) -> set[int]:
    """The numbers of the lines that are notices. What stands right below a name and a time is speech."""
    found = {
        index: match[1]
        for index, (above, line) in enumerate(pairwise(chain([""], source.lines())))
        if (match := _NOTICE.fullmatch(line.strip())) and not otter.heading(above)
    }
    speakers = {head[0] for line in source.lines() if (head := otter.heading(line))} if found else set()
    return {index for index, name in found.items() if name in speakers or is_name(name)}


def _is_older_layout(source: Source) -> bool:
    """Unlike subtitles, it has no cue numbers, and a name stands alone below each timing line."""
    lines = source.opening
    timings = [index for index, line in enumerate(lines[:-1]) if TIMING.fullmatch(line)]
    if not timings or timings[0] >= 8 or (timings[0] and lines[timings[0] - 1].isdigit()):
        return False
    below = [lines[index + 1] for index in timings]
    names = sum(is_name(line) and ":" not in line and not ends_sentence(line) for line in below)
    return 2 * names > len(below) or (source.is_word_file and not any("<v " in line or ": " in line for line in below))
