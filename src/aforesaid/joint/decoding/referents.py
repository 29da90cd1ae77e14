"""The entities of a conversation so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from aforesaid.core.pronouns import informativeness
from aforesaid.core.resolution import ENTITY_TYPES, Entity
from aforesaid.core.update import Merge
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.features import ME, MentionFacts

SETTLED = 9  # the quality of a name that no mention replaces: a label, or a self-introduction

_MOST_HEADS = 6
_POSSESSIVE = re.compile(r"\s?['’][sS]$| s$|(?<=s)\s?['’]$")


def without_possessive(text: str) -> str:
    return _POSSESSIVE.sub("", text) or text


@dataclass(slots=True)
class Referent:
    """It holds JSON values only. `types` and `agreement` are sums of its mentions' probabilities."""

    id: int
    name: str = ""
    quality: int = -1  # of the name
    speaker: str | None = None
    count: int = 0
    types: list[float] = field(default_factory=lambda: [0.0] * len(ENTITY_TYPES))
    agreement: list[float] = field(default_factory=lambda: [0.0] * 4)
    heads: list[int] = field(default_factory=list)  # hashes, of its latest full phrases
    members: list[int] = field(default_factory=list)
    coordination: int | None = None  # the mention that it stands for, until something refers to it
    latest: int = 0  # the word at which it was last mentioned
    latest_phrase: int | None = None  # the same for a full phrase

    @property
    def is_named(self) -> bool:
        """Whether more than pronouns has been said of it."""
        return bool(self.heads or self.members) or self.speaker is not None

    def take(self, phrase: Phrase) -> None:
        """Count one more mention."""
        is_full = phrase.facts.form < ME
        text = without_possessive(phrase.text) if is_full else phrase.text
        quality = informativeness(text) if is_full and self.quality < 3 else 0
        if quality > self.quality or (self.speaker is None and self.name in ("'s", "’s")):  # of "let's"
            self.name, self.quality = text, quality
        if is_full and phrase.facts.head not in self.heads:
            self.heads = [*self.heads[1 - _MOST_HEADS :], phrase.facts.head]
        self.note_place(phrase.facts)
        self._count(1, [share * (1.0 if is_full else 0.3) for share in phrase.types], phrase.agreement)

    def note_place(self, mention: MentionFacts) -> None:
        self.latest = mention.start
        if mention.form < ME:
            self.latest_phrase = mention.start

    def absorb(self, other: "Referent") -> None:
        if other.quality > self.quality:
            self.name, self.quality = other.name, other.quality
        self._count(other.count, other.types, other.agreement)

    def _count(self, count: int, types: list[float], agreement: list[float]) -> None:
        self.count += count
        self.types = [a + b for a, b in zip(self.types, types, strict=True)]
        self.agreement = [a + b for a, b in zip(self.agreement, agreement, strict=True)]

    def to_entity(self) -> Entity:
        likeliest = ENTITY_TYPES[self.types.index(max(self.types))]
        return Entity(
            self.id, self.name, likeliest if self.speaker is None else "person", self.speaker, (), tuple(self.members)
        )


@dataclass
class Referents:
    by_id: dict[int, Referent] = field(default_factory=dict)
    next_id: int = 0
    touched: dict[int, None] = field(default_factory=dict)  # since the last update, in order
    merges: list[Merge] = field(default_factory=list)

    def __getitem__(self, entity: int) -> Referent:
        return self.by_id[entity]

    def new(self) -> Referent:
        referent = self.by_id[self.next_id] = Referent(self.next_id)
        self.next_id += 1
        return referent

    def merge(self, source: int, into: int) -> None:
        self[into].absorb(self.by_id.pop(source))
        for referent in self.by_id.values():
            if source in referent.members:
                referent.members = list(dict.fromkeys(into if each == source else each for each in referent.members))
        self.touched.pop(source, None)
        self.touched[into] = None
        self.merges.append(Merge(source, into))

    def flush(self) -> tuple[tuple[Entity, ...], tuple[Merge, ...]]:
        """The entities that changed since the last call, with their members, and the merges."""
        listed = dict.fromkeys([*self.touched, *(each for entity in self.touched for each in self[entity].members)])
        result = tuple(self[entity].to_entity() for entity in listed), tuple(self.merges)
        self.touched, self.merges = {}, []
        return result

    def keep(self, entities: Iterable[int]) -> None:
        """Forget all but these and their members."""
        kept = set(entities)
        waiting = list(kept)
        while waiting:
            found = set(self[waiting.pop()].members) - kept
            kept |= found
            waiting += found
        self.by_id = {entity: referent for entity, referent in self.by_id.items() if entity in kept}
