"""The entities of a conversation so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import add, countOf

from aforesaid.core.resolution import ENTITY_TYPES, Entity
from aforesaid.core.update import Merge
from aforesaid.english.nouns import informativeness
from aforesaid.joint.decoding.descriptions import Description
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.features import ME, MentionFacts

NAMED_THINGS = 512  # that are kept for their names alone
SETTLED = 9  # the quality of a name that no mention replaces: a label, or a self-introduction

_MOST_HEADS = 6
_MOST_NOTES = 8  # of one entity's names, of its marks, and of its modifiers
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
    names: dict[str, bool] = field(default_factory=dict)  # the keys that lead to it, and whether each is a proper name
    marks: dict[str, str] = field(default_factory=dict)  # as in a Description
    nouns: list[str] = field(default_factory=list)
    modifiers: list[str] = field(default_factory=list)
    voices: list[int] = field(default_factory=list)  # the participants who have said "we" of it
    stations: list[str] = field(default_factory=list)  # that have spoken of it on the radio, in order
    latest_stations: list[str] = field(default_factory=list)  # between which it was last spoken of
    is_team: bool = False  # of one station on the radio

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
        if (exchange := phrase.exchange) and exchange.speaker is not None:
            self.stations = list(dict.fromkeys([*self.stations, exchange.speaker]))[:_MOST_NOTES]
            self.latest_stations = [exchange.speaker, *exchange.addressees]
        self._count(1, phrase.types if is_full else [0.3 * share for share in phrase.types], phrase.agreement)

    def mark(self, marks: Iterable[tuple[str, str]], description: Description) -> None:
        for name, value in marks:
            if len(self.marks) < _MOST_NOTES:
                self.marks.setdefault(name, value)
        if description.head not in self.nouns:
            self.nouns = [*self.nouns[1 - _MOST_NOTES :], description.head]
        if description.modifiers:
            self.modifiers = list(dict.fromkeys([*self.modifiers, *description.modifiers]))[-_MOST_NOTES:]

    def hear_from(self, participant: int) -> None:
        if self.speaker is None and participant not in self.voices and len(self.voices) < _MOST_NOTES:
            self.voices.append(participant)

    @property
    def parts(self) -> list[int]:
        """Its members. A team, or a "we" that several have said and nothing describes, includes those who said it."""
        is_shared = len(self.voices) > 1 and not self.heads
        return self.members or (self.voices if is_shared or self.is_team else [])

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
        self.types = list(map(add, self.types, types))
        self.agreement = list(map(add, self.agreement, agreement))

    def to_entity(self) -> Entity:
        likeliest = ENTITY_TYPES[self.types.index(max(self.types))]
        likeliest = "person" if self.speaker is not None else "organization" if self.is_team else likeliest
        return Entity(self.id, self.name, likeliest, self.speaker, (), tuple(self.parts))


@dataclass
class Referents:
    by_id: dict[int, Referent] = field(default_factory=dict)
    next_id: int = 0
    touched: dict[int, None] = field(default_factory=dict)  # since the last update, in order
    merges: list[Merge] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.by_name = {name: referent.id for referent in self.by_id.values() for name in referent.names}

    def __getitem__(self, entity: int) -> Referent:
        return self.by_id[entity]

    def new(self) -> Referent:
        referent = self.by_id[self.next_id] = Referent(self.next_id)
        self.next_id += 1
        return referent

    def group(self, members: Iterable[int]) -> Referent:
        """A new plural of two or more."""
        referent = self.new()
        referent.members = list(members)
        *others, last = (self[member].name for member in referent.members)
        referent.name, referent.quality = f"{', '.join(others)} and {last}", 1
        return referent

    def bind(self, key: str, referent: Referent, *, is_name: bool) -> None:
        """A name stays with the bearer that it was twice said of, and a description goes with its latest."""
        bearer = self.by_id.get(self.by_name.get(key, -1))
        if bearer is not None and bearer.names[key] and (bearer is referent or bearer.count > 1 or not is_name):
            return
        if bearer is not None:
            del bearer.names[key], self.by_name[key]
        if countOf(referent.names.values(), is_name) < _MOST_NOTES:
            referent.names[key], self.by_name[key] = is_name, referent.id

    def merge(self, source: int, into: int) -> None:
        gone = self.by_id.pop(source)
        self[into].absorb(gone)
        for key, is_name in sorted(gone.names.items()):
            del self.by_name[key]
            self.bind(key, self[into], is_name=is_name)
        for referent in self.by_id.values():
            if source in referent.members:
                referent.members = list(dict.fromkeys(into if each == source else each for each in referent.members))
        self.touched.pop(source, None)
        self.touched[into] = None
        self.merges.append(Merge(source, into))

    def flush(self) -> tuple[tuple[Entity, ...], tuple[Merge, ...]]:
        """The entities that changed since the last call, with their members, and the merges."""
        listed = dict.fromkeys([*self.touched, *(each for entity in self.touched for each in self[entity].parts)])
        result = tuple(self[entity].to_entity() for entity in listed), tuple(self.merges)
        self.touched, self.merges = {}, []
        return result

    def keep(self, entities: Iterable[int]) -> None:
        """Forget all but these, the latest things with names, and their members."""
        named = [referent for referent in self.by_id.values() if any(referent.names.values())]
        kept = {*entities, *(each.id for each in sorted(named, key=lambda each: each.latest)[-NAMED_THINGS:])}
        waiting = list(kept)
        while waiting:
            found = set(self[waiting.pop()].members) - kept
            kept |= found
            waiting += found
        self.by_id = {entity: referent for entity, referent in self.by_id.items() if entity in kept}
        self.__post_init__()
