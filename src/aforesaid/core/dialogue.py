"""What a resolver reads: turns of text, and for corpora their sentences and words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aforesaid.core.records import INTERNAL, Record


class Word(NamedTuple):
    """A range of characters in a turn's text, end exclusive."""

    start: int
    end: int


class Span(NamedTuple):
    """A range of characters in one turn of a dialogue, end exclusive."""

    turn: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """One or more words. `meta` holds what a corpus adds, such as an id or columns of syntax."""

    words: tuple[Word, ...]
    meta: Mapping[str, Any] = field(default_factory=dict)

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


@dataclass(frozen=True, slots=True)
class Turn(Record):
    """What one speaker said. Times are in seconds.

    `sentences` is None unless the source fixes the words.
    """

    speaker: str | None
    text: str
    start_time: float | None = None
    end_time: float | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    sentences: tuple[Sentence, ...] | None = field(default=None, metadata=INTERNAL)


@dataclass(frozen=True, slots=True)
class Dialogue:
    """One conversation. `meta` carries the source's own ids and extra columns."""

    id: str
    turns: tuple[Turn, ...]
    meta: Mapping[str, Any] = field(default_factory=dict)

    @property
    def speakers(self) -> tuple[str, ...]:
        """The speakers' labels, in order of first appearance."""
        return tuple(dict.fromkeys(turn.speaker for turn in self.turns if turn.speaker is not None))
