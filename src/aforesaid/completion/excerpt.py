"""A turn and the parts of its history that it may lean on, short enough for one pass of the encoder.

What the same speaker asked before sets the topic, however long the answers between were. The last answer has the things
to pick from, and of earlier ones the opening is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from aforesaid.core.dialogue import Turn, Word
from aforesaid.core.tokenising import split_sentences
from aforesaid.joint.settings import Inputs
from aforesaid.joint.windows import Cursor, Subwords, Window
from aforesaid.rewriting.markdown import code_blocks

_MOST_SUBWORDS = 420
_OWN = 40  # words that are kept of the first turn, and of each of the same speaker's
_OTHERS = (170, 80, 40, 25)  # and of other speakers' turns, from the latest back
_LEAST_OF_A_LINE = 7


class Line(NamedTuple):
    """A sentence, or the start of one. `back` is 0 in the turn itself, and 1 in the turn before."""

    turn: Turn
    back: int
    words: Sequence[Word]

    @property
    def opens_line(self) -> bool:
        return self.turn.text[: self.words[0].start].rstrip(" \t")[-1:] in ("", "\n")

    @property
    def texts(self) -> list[str]:
        return [self.turn.text[start:end] for start, end in self.words]


@dataclass(frozen=True)
class Excerpt:
    """`lines` are the window's utterances, and end with those of the turn."""

    lines: list[Line]
    window: Window

    @cached_property
    def words(self) -> list[tuple[Line, Word]]:
        return [(line, word) for line in self.lines for word in line.words]

    @cached_property
    def keys(self) -> list[str]:
        """The words in lower case."""
        return [word.lower().replace("’", "'") for line in self.lines for word in line.texts]

    @cached_property
    def start(self) -> int:
        """The position of the turn's first word."""
        return sum(len(line.words) for line in self.lines if line.back)

    def text_of(self, first: int, last: int) -> str:
        (line, word), (_, end) = self.words[first], self.words[last]
        return line.turn.text[word.start : end.end]


def excerpt_of(history: Sequence[Turn], turn: Turn, subwords: Subwords) -> Excerpt | None:
    """None if the turn or its history has no words, or the turn leaves no room for any."""
    lines = [*_kept(history, turn.speaker), *(Line(turn, 0, each.words) for each in split_sentences(turn.text))]
    while lines and lines[0].back and not lines[-1].back:
        cursor, utterances = Cursor(), []
        for line in lines:
            utterances += cursor.read(str(line.turn.speaker), [line.texts], subwords)
        excess = sum(len(each.subwords) for each in utterances) - _MOST_SUBWORDS
        if excess <= 0:
            [window] = cursor.windows(utterances, subwords, Inputs(window=_MOST_SUBWORDS, context=0))
            return Excerpt(lines, window)
        needless = sorted(
            (at for at, line in enumerate(lines) if line.back),
            key=lambda at: (lines[at].turn.speaker == turn.speaker, -lines[at].back, -at),
        )
        dropped = set()
        for at in needless:
            if excess > 0:
                excess -= len(utterances[at].subwords)
                dropped.add(at)
        lines = [line for at, line in enumerate(lines) if at not in dropped]
    return None


def _kept(history: Sequence[Turn], speaker: str | None) -> Iterator[Line]:
    others = [at for at, turn in enumerate(history) if turn.speaker != speaker]
    budgets = dict(zip(reversed(others), _OTHERS, strict=False))
    for at, turn in enumerate(history):
        if budget := budgets.get(at, _OWN if at == 0 or turn.speaker == speaker else 0):
            code = code_blocks(turn.text)
            sentences = (each.words for each in split_sentences(turn.text))
            lines = [Line(turn, len(history) - at, each) for each in sentences if not _is_in(each[0], code)]
            yield from _within(lines, budget, keep_all_lines=budget > _OWN)


def _is_in(word: Word, ranges: Sequence[range]) -> bool:
    return any(word.start in each for each in ranges)


def _within(lines: list[Line], budget: int, *, keep_all_lines: bool) -> Iterator[Line]:
    """From the top. The start of each printed line may be kept first, and so may the end, where an offer stands."""
    lengths = [0] * len(lines)
    if keep_all_lines and lines:
        openings = [at for at, line in enumerate(lines) if line.opens_line][: budget // _LEAST_OF_A_LINE]
        for at in openings:
            lengths[at] = min(len(lines[at].words), _LEAST_OF_A_LINE)
        lengths[-1] = min(len(lines[-1].words), _OWN)
    for at, line in enumerate(lines):
        room = budget - sum(lengths)
        if room >= min(len(line.words), _LEAST_OF_A_LINE) or (lengths[at] and room > 0):
            lengths[at] = min(len(line.words), lengths[at] + room)
    return (line._replace(words=line.words[:length]) for line, length in zip(lines, lengths, strict=True) if length)
