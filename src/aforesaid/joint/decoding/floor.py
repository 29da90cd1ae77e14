"""The participants' entities, and who has the floor."""

from dataclasses import dataclass, field

from aforesaid.joint.decoding.descriptions import description_of
from aforesaid.joint.decoding.referents import SETTLED, Referent, Referents
from aforesaid.joint.people.addressing import Addressing
from aforesaid.joint.people.labels import PART, SHORT, is_anonymous, kind_of, name_words, wordings

_MOST_LEARNED = 3  # names of one participant
_COMPANY = 3  # speakers; two may well share more than one "we"


@dataclass
class Floor:
    """In JSON values. Participants are labels, and the rest are entities."""

    entities: dict[str, int] = field(default_factory=dict)
    turns: dict[str, int] = field(default_factory=dict)  # that each has had
    teams: dict[str, int] = field(default_factory=dict)  # the "we" of each person on the radio
    companies: list[int] = field(default_factory=list)  # the latest "we" that several have said
    speaker: str | None = None
    called: int | None = None  # by the latest vocative
    group: int | None = None  # the latest "you" that was several participants
    awaited: int | None = None  # a listener who is unknown until someone answers
    awaited_names: int = 0  # how many strangers this speaker has called by name
    learned: list[list[str]] = field(default_factory=list)  # labels, each with a name that this turn gave it

    def held(self) -> list[int]:
        """The entities that must not be forgotten."""
        rest = (each for each in (self.called, self.group, self.awaited) if each is not None)
        return [*self.entities.values(), *self.teams.values(), *self.companies, *rest]


@dataclass
class Register:
    """Gives each participant an entity, and joins to it what turns out to be that participant."""

    referents: Referents
    floor: Floor
    addressing: Addressing

    def referent(self, label: str) -> Referent:
        return self.referents[self.floor.entities[label]]

    def enrol(self, label: str) -> None:
        """Know a speaker from now on, who may be on the roster, or have been named before."""
        if label in self.floor.entities and label not in self.addressing.directory.silent:
            return
        if (listed := self.addressing.enrol(label)) is not None:
            referent = self.referents[self.floor.entities.pop(listed)]
            referent.speaker, self.floor.entities[label] = label, referent.id
            referent.name = referent.name if is_anonymous(label) else label
            if referent.count:
                self.referents.touched[referent.id] = None
        self.admit(label)

    def admit(self, label: str) -> None:
        """Give an entity to someone in the directory. A label that says nothing gives way to their first other name."""
        if label not in self.floor.entities:
            self._start(label)
        referent, aliases = self.referent(label), self.addressing.directory.names[label]
        if aliases and is_anonymous(referent.name):
            referent.name, referent.quality = aliases[0], SETTLED

    def _start(self, label: str) -> None:
        has_things = len(self.referents.by_id) > len(self.floor.entities)
        things = [each for each in self.referents.by_id.values() if each.speaker is None] if has_things else []
        referent = self.referents.new()
        referent.name, referent.speaker, referent.marks = label, label, dict(description_of(label).marks)
        referent.quality = 2 if kind_of(label) in ("voice", "role", "code") else SETTLED
        self.floor.entities[label] = referent.id
        for other in things:
            if other.count and other.quality > 1 and other.coordination is None and self._was_named(other, label):
                self.merge(other.id, referent.id)

    def _was_named(self, other: Referent, label: str) -> bool:
        words = name_words(other.name)
        entry = self.addressing.directory.entry(words)
        if entry is None or entry.labels != (label,) or (is_anonymous(label) and words == name_words(label)):
            return False
        is_person = other.types[0] == max(other.types) and kind_of(label) not in ("team", "numbered")
        return entry.fit <= SHORT or (entry.fit == PART and is_person)

    def learn(self, label: str, name: str) -> None:
        if len(self.addressing.directory.names[label]) < _MOST_LEARNED:
            self.addressing.learn(label, name)
            self.floor.learned.append([label, name])

    def hear_we(self, referent: Referent, speaker: str) -> None:
        referent.hear_from(self.floor.entities[speaker])
        if len(referent.voices) >= _COMPANY and referent.id not in self.floor.companies:
            self.floor.companies = [*self.floor.companies[-1:], referent.id]

    def gather(self) -> None:
        """Between turns, join the entities that have turned out to be one."""
        self._join_names()
        self._join_companies()

    def _join_companies(self) -> None:
        """A "we" is the one that the same people said before, unless each is a particular group."""
        if len(self.floor.companies) == 2:
            both = (self.referents[each] for each in self.floor.companies)
            kept, other = sorted(both, key=lambda each: (not _is_particular(each), each.id))
            if not _is_particular(other) and len({*kept.voices} & {*other.voices}) >= _COMPANY:
                self.merge(other.id, kept.id)
                for voice in other.voices:
                    kept.hear_from(voice)

    def _join_names(self) -> None:
        """What was said of a name before it was known whose it is."""
        for label, name in self.floor.learned:
            for words in sorted({words for words, fit in wordings(name) if fit <= PART}):
                other = self.referents.by_id.get(self.referents.by_name.get(" ".join(words), -1))
                if other is None or other.speaker is not None or not other.names[" ".join(words)]:
                    continue
                if words[0] == name_words(name)[0] and (self.addressing.on_air or other.types[0] == max(other.types)):
                    self.merge(other.id, self.floor.entities[label])
        self.floor.learned = []

    def merge(self, source: int, into: int) -> None:
        self.referents.merge(source, into)
        floor = self.floor
        floor.teams = {label: into if each == source else each for label, each in floor.teams.items()}
        floor.companies = [each for each in floor.companies if each != source]
        floor.called = into if floor.called == source else floor.called
        floor.awaited = None if floor.awaited == source else floor.awaited
        floor.group = None if floor.group == source else floor.group


def _is_particular(group: Referent) -> bool:
    return bool(group.members) or group.coordination is not None or any(group.names.values())
