"""What rewriting answers: each turn, its new text, and the edits between the two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from aforesaid.core.dialogue import Turn
from aforesaid.core.records import Record
from aforesaid.core.resolution import SCHEMA, Resolution

Kind = Literal["pronoun", "speaker", "agreement", "deixis", "bridging", "topic", "pick"]


@dataclass(frozen=True, slots=True)
class Edit(Record):
    """`text` replaces a range of the original turn, on account of `entity`. A "topic" or a "pick" has none."""

    start: int
    end: int
    text: str
    entity: int | None
    kind: Kind = "pronoun"
    confidence: float = 1.0

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class RewrittenTurn(Record):
    """`rewritten` is `text` with `edits` applied. The edits are in order and do not overlap."""

    speaker: str | None
    text: str
    rewritten: str
    edits: tuple[Edit, ...] = ()
    needs_context: float = 0.0  # the probability that `rewritten` does not stand alone
    start_time: float | None = None
    end_time: float | None = None


def apply_edits(turn: Turn, edits: Iterable[Edit], needs_context: float = 0.0) -> RewrittenTurn:
    """Make the edits, which must not overlap, and leave every other character as typed."""
    ordered = tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))
    rewritten = edited(turn.text, ordered, range(len(turn.text)))
    return RewrittenTurn(turn.speaker, turn.text, rewritten, ordered, needs_context, turn.start_time, turn.end_time)


def edited(text: str, edits: Sequence[Edit], part: range) -> str:
    """A `part` of `text` with the edits that lie within it. They are in order."""
    pieces = []
    done = part.start
    for edit in edits:
        if part.start <= edit.start and edit.end <= part.stop:
            pieces += [text[done : edit.start], edit.text]
            done = edit.end
    return "".join(pieces) + text[done : part.stop]


def rewrites_to_dict(result: Resolution, turns: Sequence[RewrittenTurn]) -> dict[str, Any]:
    """The JSON form of one dialogue's rewritten turns."""
    return {"schema": SCHEMA, "id": result.id, "turns": [turn.to_dict() for turn in turns]}
