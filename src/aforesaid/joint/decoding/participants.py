"""Who "I" and "you" are. The grammar is certain enough here for rules; the network says when "you" is impersonal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aforesaid.joint.decoding import names
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Claim
from aforesaid.joint.decoding.referents import SETTLED, Referent, Referents, without_possessive
from aforesaid.joint.features import ME, YOU


@dataclass
class Floor:
    """Who is talking to whom, in JSON values. Participants are labels, and the rest are entities."""

    entities: dict[str, int] = field(default_factory=dict)
    turns: dict[str, int] = field(default_factory=dict)  # that each has had
    speaker: str | None = None
    previous: str | None = None  # the latest other speaker
    called: int | None = None  # by this speaker's latest vocative
    awaited: int | None = None  # a listener who is unknown until someone answers


class Participants:
    def __init__(self, referents: Referents, floor: Floor) -> None:
        self.referents = referents
        self.floor = floor
        self._by_word: dict[str, set[str]] = {}  # the labels in whose names a word occurs
        for label, entity in floor.entities.items():
            self._index(label, referents[entity])

    def enrol(self, label: str) -> None:
        """Know a participant from now on, who may have been named before."""
        if label in self.floor.entities:
            return
        known = [
            each for each in self.referents.by_id.values() if each.speaker is None and each.count and each.quality > 1
        ]
        referent = self.referents.new()
        referent.name, referent.speaker = label, label
        referent.quality = 2 if names.is_anonymous(label) else SETTLED
        self.floor.entities[label] = referent.id
        self._index(label, referent)
        for other in known:
            is_person = other.types[0] == max(other.types) or other.name.lower() == label.lower()
            if is_person and other.coordination is None and self._label_of(other.name, anonymous=False) == label:
                self._merge(other.id, referent.id)

    def begin_turn(self, label: str | None) -> None:
        floor = self.floor
        if label is not None:
            self.enrol(label)
            floor.turns[label] = floor.turns.get(label, 0) + 1
        if label == floor.speaker:
            return
        if label is not None and floor.awaited is not None:
            is_other_name = self.referents[floor.awaited].quality > 2 and names.is_personal(label)
            if not is_other_name:
                self._merge(floor.awaited, floor.entities[label])
                self._index(label, self.referents[floor.entities[label]])
        floor.previous = floor.speaker
        floor.speaker, floor.called, floor.awaited = label, None, None

    def identify(self, utterance: Sequence[Phrase]) -> dict[int, tuple[int, Claim]]:
        """The entity and the claim of each row that a rule settles. Names go first: one may follow "you"."""
        found = {phrase.row: named for phrase in utterance if (named := self._named(phrase))}
        if self.floor.speaker is None:
            return found
        for phrase in utterance:
            if phrase.facts.quoted or phrase.kind != "referring":
                continue
            if phrase.facts.form == ME:
                found[phrase.row] = (
                    self.floor.entities[self.floor.speaker],
                    Claim("speaker", referring=phrase.referring),
                )
            elif phrase.facts.form == YOU and phrase.listener > 0.5:
                entity, rule = self._listener(names.asks_for_answer(phrase))
                found[phrase.row] = entity, Claim(rule, phrase.listener, phrase.referring)
        return found

    def _named(self, phrase: Phrase) -> tuple[int, Claim] | None:
        """A participant's name, a self-introduction or a vocative."""
        floor = self.floor
        if phrase.facts.form >= ME or not floor.entities:
            return None
        is_apart = names.stands_apart(phrase) and not phrase.facts.quoted
        label = self._label_in(phrase, is_apart)
        if label is not None:
            if is_apart and floor.speaker not in (None, label):
                floor.called = floor.entities[label]
            return floor.entities[label], Claim("name")
        if floor.speaker is None:
            return None
        own = self.referents[floor.entities[floor.speaker]]
        if own.quality < SETTLED and (name := names.introduced_name(phrase, opening=floor.turns[floor.speaker] <= 2)):
            own.name, own.quality = name, SETTLED
            self._index(floor.speaker, own)
            return own.id, Claim("name")
        if is_apart and phrase.listener > 0.5:
            floor.called = self._vocative(phrase)
            return floor.called, Claim("vocative", phrase.listener)
        return None

    def _label_in(self, phrase: Phrase, is_apart: bool) -> str | None:
        if not names.may_be_name(phrase):
            return None
        name = without_possessive(phrase.text)
        label = self._label_of(name, anonymous=is_apart)
        if label is None:
            return None
        is_whole = names.name_parts(name) == names.name_parts(label)
        is_modifier = phrase.nested and name == phrase.text and not name[0].isupper() and phrase.person < 0.9
        return label if (is_whole or is_apart or phrase.person > 0.5) and not is_modifier else None

    def _label_of(self, name: str, *, anonymous: bool) -> str | None:
        """The one participant whom a name fits. A label such as "Doctor" fits only if `anonymous` ones may."""
        parts = names.name_parts(name)
        fitting = []
        for label in sorted(self._by_word.get(parts[0], ())) if parts else ():
            known = self.referents[self.floor.entities[label]].name
            for whole in {known, label}:
                theirs = names.name_parts(whole)
                is_longer = len(theirs) == 1 and theirs[0] == parts[0] and len(parts) == 2 and name.istitle()
                is_part = set(parts) <= set(theirs) and (len(parts[0]) > 1 or parts == theirs)
                if (is_part or is_longer) and (not names.is_anonymous(whole) or (anonymous and parts == theirs)):
                    fitting.append((parts == theirs, label))
        labels = {label for is_exact, label in fitting if is_exact} or {label for _, label in fitting}
        return labels.pop() if len(labels) == 1 else None

    def _vocative(self, phrase: Phrase) -> int:
        """Who is called by a word that fits no label."""
        others = self._others()
        if not names.is_proper(phrase) or (len(others) == 1 and not names.is_personal(others[0])):
            return self._listener(asks=True)[0]
        namesakes = (each for each in reversed(self.referents.by_id.values()) if each.name == phrase.text)
        referent = next(namesakes, None) or self.referents.new()
        if referent.speaker is None:
            self.floor.awaited = referent.id
        return referent.id

    def _listener(self, asks: bool) -> tuple[int, str]:
        """The one who was called, or the only other, or who answers a question, or else who spoke last."""
        floor, others = self.floor, self._others()
        if floor.called is not None:
            return floor.called, "called listener"
        if len(others) == 1:
            return floor.entities[others[0]], "only listener"
        if floor.previous is not None and floor.awaited is None and not asks:
            return floor.entities[floor.previous], "guessed listener"
        if floor.awaited is None:
            floor.awaited = self.referents.new().id
        return floor.awaited, "guessed listener" if others else "called listener"

    def _others(self) -> list[str]:
        return [label for label in self.floor.entities if label != self.floor.speaker]

    def _merge(self, source: int, into: int) -> None:
        self.referents.merge(source, into)
        if self.floor.awaited == source:
            self.floor.awaited = None
        if self.floor.called == source:
            self.floor.called = into

    def _index(self, label: str, referent: Referent) -> None:
        for word in (*names.name_parts(label), *names.name_parts(referent.name)):
            self._by_word.setdefault(word, set()).add(label)
