"""What chunking answers."""

from dataclasses import dataclass
from typing import Any

from aforesaid.core.dialogue import Span
from aforesaid.core.records import Record
from aforesaid.core.resolution import SCHEMA


@dataclass(frozen=True, slots=True)
class Chunk(Record):
    """Passage number `index` of the dialogue `id`. `text` is rewritten and `original` is not; both are "Name: text".

    `spans` has the range that it takes of each turn. The times are the earliest and latest that those turns give.
    """

    id: str
    index: int
    text: str
    original: str
    speakers: tuple[str, ...] = ()
    start_time: float | None = None
    end_time: float | None = None
    entities: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **Record.to_dict(self), "spans": [span._asdict() for span in self.spans]}
