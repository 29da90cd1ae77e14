"""What one turn of a live conversation adds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from aforesaid.core.records import Record
from aforesaid.core.resolution import SCHEMA, Bridge, Deixis, Entity, Mention


class Merge(NamedTuple):
    """Entity `source` turned out to be entity `into`, and its id is not used again."""

    source: int
    into: int


@dataclass(frozen=True, slots=True)
class Update(Record):
    """The mentions of turn number `turn`, and the entities that they touch, without their mention lists."""

    turn: int
    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    deixis: tuple[Deixis, ...] = ()
    bridging: tuple[Bridge, ...] = ()
    merges: tuple[Merge, ...] = ()
    rewritten: str = ""
    needs_context: float = 0.0  # the probability that `rewritten` does not stand alone
    addressees: tuple[str, ...] = ()  # the labels of those whom the turn is said to

    def to_dict(self) -> dict[str, Any]:
        content: dict[str, Any] = {"schema": SCHEMA, **Record.to_dict(self)}
        for entity in content["entities"]:
            del entity["mentions"]
        return content | {"merges": [{"from": merge.source, "into": merge.into} for merge in self.merges]}


def skipped() -> dict[str, Any]:
    """The answer to a message that is not speech: an empty update of no turn, so that every message gets one."""
    return {**Update(0).to_dict(), "turn": None}
