"""Captions that show the same words in several cues: lines that roll up, grow, or have each word lit in turn."""

from dataclasses import replace
from itertools import pairwise

from aforesaid.transcripts.subtitles.cues import Cue, plain

MAX_GAP = 0.5  # seconds between two cues that show the same words without a break
MIN_SLIDE = 3  # words that stay in view where captions move by the word, and not by the line


def said_once(cues: list[Cue]) -> list[Cue]:
    """The cues with only their new words. People repeat themselves too, so it must be the file's habit."""
    shown = [0, *(_shown_before(before, cue) for before, cue in pairwise(cues))]
    if not cues or not _is_habit(cues, shown):
        return cues
    kept: list[Cue] = []
    for cue, count in zip(cues, shown, strict=True):
        lines = _after(cue.lines, count)
        if lines or not kept:
            kept.append(replace(cue, lines=lines))
        elif count:
            kept[-1].end = cue.end
    return kept


def _is_habit(cues: list[Cue], shown: list[int]) -> bool:
    repeats = [(before, cue, count) for (before, cue), count in zip(pairwise(cues), shown[1:], strict=True) if count]
    is_animated = any(before.lines != cue.lines for before, cue, _ in repeats)
    is_common = 3 * len(repeats) >= len(cues) - 1 and (len(repeats) > 1 or any(count > 3 for *_, count in repeats))
    return is_animated and (
        is_common or any("><c>" in line or "<u>" in line for _, cue, _ in repeats for line in cue.lines)
    )


def _shown_before(before: Cue, cue: Cue) -> int:
    """How many of the cue's first words were the last of the cue before. A line that has rolled up outlasts a pause."""
    has_rolled = len(cue.lines) > 1 and cue.lines[0] in before.lines and cue.lines != before.lines
    if _voice(before) != _voice(cue) or ((cue.start or 0.0) - (before.end or 0.0) > MAX_GAP and not has_rolled):
        return 0
    if before.lines == cue.lines and any("<u>" in line for line in cue.lines):
        return 0  # the highlight has not moved, so this was said again
    words = [word for line in cue.lines for word in plain(line).split()]
    old = [plain(line).split() for line in before.lines[-6:]]
    for first in range(len(old)):
        tail = [word for line in old[first:] for word in line]
        if tail and words[: len(tail)] == tail:
            return len(tail)
    last = [word for line in old for word in line][-40:]
    return next((count for count in range(len(last), MIN_SLIDE - 1, -1) if words[:count] == last[-count:]), 0)


def _voice(cue: Cue) -> str:
    return cue.lines[0].partition(">")[0] if cue.lines and cue.lines[0].startswith("<v") else ""


def _after(lines: list[str], count: int) -> list[str]:
    """The lines without their first `count` words."""
    kept = []
    for line in lines:
        words = plain(line).split()
        if len(words) > count:
            kept.append(" ".join(words[count:]) if count else line)
        count = max(0, count - len(words))
    return kept
