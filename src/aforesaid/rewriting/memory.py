"""What the rewriter remembers of earlier turns. Every part is bounded, and all of it is JSON."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import Entity
from aforesaid.core.update import Merge
from aforesaid.rewriting.phrases import NounPhrase, Piece

MAX_ENTITIES = 1000  # the least recently mentioned is forgotten, and its pronouns are then left as they are
MAX_MENTIONS = 500  # how far back a bridge's anchor can be
MAX_TURNS = 50  # how far back it is known who spoke

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Known:
    """An entity's best phrase so far. A participant also has its `speaker` label and its `name`."""

    phrase: NounPhrase | None = None
    members: tuple[int, ...] = ()
    speaker: str | None = None
    name: str = ""


@dataclass(slots=True)
class Memory:
    """Each dict runs from the oldest entry to the newest. `speakers` has the latest turn's at its end."""

    entities: dict[int, Known] = field(default_factory=dict)
    merged: dict[int, int] = field(default_factory=dict)
    entity_of_mention: dict[int, int] = field(default_factory=dict)
    speakers: deque[str | None] = field(default_factory=lambda: deque(maxlen=MAX_TURNS))
    history: list[Turn] = field(default_factory=list)  # only while turns are completed
    lists: list[list[str]] = field(default_factory=list)  # the names in each that "they" may still mean
    given: Mapping[int, NounPhrase] = field(default_factory=dict)  # names from a person; a live conversation has none

    def current(self, entity: int) -> int:
        """The id that `entity` goes by since any merges."""
        return self.merged.get(entity, entity)

    def recall(self, entity: int | None) -> Known:
        if entity is None:
            return Known()
        known = self.entities.get(self.current(entity), Known())
        return replace(known, phrase=self.given[entity]) if entity in self.given else known

    def note_entity(self, entity: Entity) -> None:
        name = entity.name if entity.speaker is not None else ""
        known = Known(self.recall(entity.id).phrase, entity.members, entity.speaker, name)
        _keep(self.entities, self.current(entity.id), known, MAX_ENTITIES)

    def note_mention(self, mention: int, entity: int) -> None:
        _keep(self.entity_of_mention, mention, entity, MAX_MENTIONS)

    def note_phrase(self, entity: int, phrase: NounPhrase, *, sure: bool) -> None:
        """Keep the better phrase. One that is not `sure` to belong to the entity only fills a gap."""
        known = self.recall(entity)
        if known.phrase is None or (sure and _supersedes(phrase, known.phrase)):
            _keep(self.entities, self.current(entity), replace(known, phrase=phrase), MAX_ENTITIES)

    def note_merge(self, merge: Merge) -> None:
        source, into = self.current(merge.source), self.current(merge.into)
        if source == into:
            return
        gone = self.entities.pop(source, Known())
        if gone.phrase:
            self.note_phrase(into, gone.phrase, sure=True)
        self.merged = {old: into if new == source else new for old, new in self.merged.items()}
        _keep(self.merged, source, into, MAX_ENTITIES)

    def to_dict(self) -> dict[str, Any]:
        """Lists rather than objects, because order matters and a JSON store need not keep an object's."""
        return {
            "entities": [
                [entity, _phrase_to_list(known.phrase), list(known.members), known.speaker, known.name]
                for entity, known in self.entities.items()
            ],
            "merged": [list(pair) for pair in self.merged.items()],
            "entity_of_mention": [list(pair) for pair in self.entity_of_mention.items()],
            "speakers": list(self.speakers),
            "history": [[turn.speaker, turn.text] for turn in self.history],
            "lists": [list(names) for names in self.lists],
        }

    @classmethod
    def from_dict(cls, state: Mapping[str, Any]) -> Self:
        return cls(
            {
                entity: Known(_phrase_from_list(phrase), tuple(members), speaker, name)
                for entity, phrase, members, speaker, name in state["entities"]
            },
            dict(state["merged"]),
            dict(state["entity_of_mention"]),
            deque(state["speakers"], maxlen=MAX_TURNS),
            [Turn(*each) for each in state.get("history", ())],
            [list(names) for names in state.get("lists", ())],
        )


def _supersedes(new: NounPhrase, old: NounPhrase) -> bool:
    """A name beats a description, and a fuller phrase a part of itself. "The city" says nothing new about a place.

    Between two unrelated phrases the later wins: if the resolver joined them in error, it is what a pronoun means.
    """
    if new.content <= old.content:
        return new.content == old.content and new.rank < old.rank and new.rank > 0  # the capital was a sentence's
    if new.rank != old.rank:
        return new.rank > old.rank
    return new.content > old.content or not new.refers_back


def _keep(table: dict[int, Value], key: int, value: Value, limit: int) -> None:
    table.pop(key, None)
    table[key] = value
    if len(table) > limit:
        del table[next(iter(table))]


def _phrase_to_list(phrase: NounPhrase | None) -> list[Any] | None:
    if phrase is None:
        return None
    return [[list(piece) for piece in phrase.pieces], phrase.speaker, phrase.refers_back, phrase.plural]


def _phrase_from_list(stored: list[Any] | None) -> NounPhrase | None:
    """The first saved conversations have no word classes and no number, so there an ending stands in for it."""
    if stored is None:
        return None
    phrase = NounPhrase(tuple(Piece(*piece) for piece in stored[0]), *stored[1:])
    return phrase if len(stored) > 3 else replace(phrase, plural=phrase.core[-1].key.endswith(("s", "en", "people")))
