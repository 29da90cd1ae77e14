"""What a resolver answers. A corpus's gold annotation has the same form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.records import INTERNAL, Record

SCHEMA = 1

Kind = Literal["referring", "expletive", "predicate", "quantifier", "coordination", "idiom", "other"]
EntityType = Literal["person", "organization", "place", "time", "object", "abstract"]
KINDS: tuple[Kind, ...] = get_args(Kind)
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)


@dataclass(frozen=True, slots=True)
class Mention(Record):
    """A phrase. `entity` is None unless `kind` is "referring".

    `confidence` is the probability that it belongs to that entity, or starts it if it is the first.
    `annotation` holds what only corpora have, such as heads, and is not part of the JSON.
    `checked` is true where a person confirmed or set its `entity`.
    """

    id: int
    turn: int
    start: int
    end: int
    text: str
    kind: Kind = "referring"
    entity: int | None = None
    confidence: float = 1.0
    annotation: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False, metadata=INTERNAL)
    checked: bool = False

    @property
    def span(self) -> Span:
        return Span(self.turn, self.start, self.end)


@dataclass(frozen=True, slots=True)
class Entity(Record):
    """A thing that is talked about. `speaker` is the participant that it is; `members` make up a plural."""

    id: int
    name: str
    type: EntityType | None = None
    speaker: str | None = None
    mentions: tuple[int, ...] = ()
    members: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Segment(Record):
    """A stretch of one turn, usually a sentence."""

    turn: int
    start: int
    end: int
    text: str

    @property
    def span(self) -> Span:
        return Span(self.turn, self.start, self.end)


@dataclass(frozen=True, slots=True)
class Deixis(Record):
    """A mention that stands for something said: "Who told you *that*?"."""

    mention: int
    antecedent: tuple[Segment, ...]
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Bridge(Record):
    """A mention that is understood through another, its anchor: "a used car ... *the engine*"."""

    mention: int
    anchor: int
    relation: str | None = None
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Resolution(Record):
    """A dialogue and what its phrases refer to.

    Ids are positions in `mentions` and `entities`. Mentions are in text order, the outer before the inner, and
    entities in order of first mention. `model` is None where no resolver made it. `addressees` has the labels of
    those whom each turn is said to, and none where they are unknown.
    """

    dialogue: Dialogue = field(metadata=INTERNAL)  # its own fields are written in its place
    model: str | None = None
    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    deixis: tuple[Deixis, ...] = ()
    bridging: tuple[Bridge, ...] = ()
    addressees: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        if not any(self.addressees):
            object.__setattr__(self, "addressees", ((),) * len(self.turns))

    @property
    def id(self) -> str:
        return self.dialogue.id

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.dialogue.turns

    @property
    def meta(self) -> Mapping[str, Any]:
        return self.dialogue.meta

    def mentions_of(self, name: str, *, min_confidence: float = 0.0) -> list[Mention]:
        """Each phrase that has `name` in it, or that refers to the same thing, in text order.

        Where no mention holds the name, its words stand as one whose `id` is -1.
        """
        from aforesaid.core.finding.following import mentions_of

        return mentions_of(self, name, min_confidence)

    def to_dict(self) -> dict[str, Any]:
        head = {"schema": SCHEMA, "id": self.id, "model": self.model, "meta": dict(self.meta)}
        return {**head, "turns": [turn.to_dict() for turn in self.turns], **Record.to_dict(self)}
