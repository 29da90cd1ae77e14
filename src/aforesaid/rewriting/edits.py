"""What rewriting answers: each turn, its new text, and the edits between the two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import SCHEMA, Resolution


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` replaces a range of the original turn, on account of a mention of `entity`."""

    start: int
    end: int
    text: str
    entity: int

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end

    def to_dict(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "text": self.text, "entity": self.entity}


@dataclass(frozen=True, slots=True)
class RewrittenTurn:
    """`rewritten` is `text` with `edits` applied. The edits are in order and do not overlap."""

    speaker: str | None
    text: str
    rewritten: str
    edits: tuple[Edit, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "speaker": self.speaker,
            "text": self.text,
            "rewritten": self.rewritten,
            "edits": [edit.to_dict() for edit in self.edits],
        }


def apply_edits(turn: Turn, edits: Iterable[Edit]) -> RewrittenTurn:
    """Make the edits, which must not overlap, and leave every other character as typed."""
    ordered = tuple(sorted(edits, key=lambda edit: edit.start))
    pieces = []
    done = 0
    for edit in ordered:
        pieces += [turn.text[done : edit.start], edit.text]
        done = edit.end
    return RewrittenTurn(turn.speaker, turn.text, "".join(pieces) + turn.text[done:], ordered)


def rewrites_to_dict(result: Resolution, turns: Sequence[RewrittenTurn]) -> dict[str, Any]:
    """The JSON form of one dialogue's rewritten turns."""
    return {"schema": SCHEMA, "id": result.id, "turns": [turn.to_dict() for turn in turns]}
