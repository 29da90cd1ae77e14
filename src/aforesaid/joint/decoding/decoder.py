"""The one decoder of whole dialogues and live conversations. Its memory is bounded."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from math import prod
from typing import Any, NamedTuple

import numpy as np

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Bridge, Deixis, Mention, Segment
from aforesaid.core.roster import Roster
from aforesaid.core.stopping import checkpoint
from aforesaid.core.syntax import SYNTAX
from aforesaid.core.update import Update
from aforesaid.joint.arrays import Floats
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.agreement import may_join
from aforesaid.joint.decoding.coordination import Coordination, take_up
from aforesaid.joint.decoding.floor import Floor, Register
from aforesaid.joint.decoding.hand_set import HandSetPolicy
from aforesaid.joint.decoding.learned import LearnedPolicy, family
from aforesaid.joint.decoding.nesting import in_order_of_decision, must_differ, repeats
from aforesaid.joint.decoding.participants import Participants
from aforesaid.joint.decoding.phrase import Exchange, Phrase, phrases_of
from aforesaid.joint.decoding.policy import Choice, Claim, Policy
from aforesaid.joint.decoding.referents import NAMED_THINGS, Referent, Referents
from aforesaid.joint.decoding.relations import find_bridge, find_deixis, find_members
from aforesaid.joint.decoding.scores import PassageScores, Spoken, score
from aforesaid.joint.decoding.things import Thing, namesake, reconsidered, remember, thing_of
from aforesaid.joint.features import HE, US, mention_facts, utterance_facts
from aforesaid.joint.passages import Passage
from aforesaid.joint.people.addressing import Addressing
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.settings import Decisions, Settings
from aforesaid.joint.workspace import HISTORY, Slot, Workspace

_RELATIVES = (["who"], ["whom"], ["which"])
_MOST_TOLD = 4  # addressees that count as parties to an exchange
_BELIEFS = 3  # entities that a pronoun keeps in mind besides its own


class _Decision(NamedTuple):
    entity: int
    claim: Claim
    belief: tuple[tuple[int, float], ...] = ()


class Decoder:
    """`add` passages in order, and `flush` to take what they gave. Keys are kept in half precision, as if saved."""

    def __init__(
        self,
        backend: Backend,
        settings: Settings[Any],
        *,
        dialogue: Dialogue | None = None,
        roster: Roster | None = None,
        policy: Policy | None = None,
    ) -> None:
        self.backend = backend
        self.inputs, self.thresholds = settings.inputs, settings.decoding
        self.policy = policy or _policy_of(settings.decoding)
        self.workspace: Workspace[Floats, Spoken] = Workspace(settings.inputs.recent)
        self.referents = Referents()
        directory = Directory.of(None, dialogue.speakers if dialogue else ())
        addressing = Addressing(directory, turns=dialogue.turns if dialogue else None)
        self.participants = Participants(Register(self.referents, Floor(), addressing))
        self.mention_count = 0
        self.turn = -1
        self.adopted: dict[int, int] = {}  # coordinations that were referred to, and their entities
        self.addressees: dict[int, tuple[str, ...]] = {}  # by turn
        self._mentions: list[Mention] = []
        self._deixis: list[Deixis] = []
        self._bridging: list[Bridge] = []
        self.extend(roster or {})

    def extend(self, roster: Roster) -> None:
        """Know these participants too."""
        register = self.participants.register
        register.addressing.directory.extend(roster)
        for label in register.addressing.directory.names:
            register.admit(label)
        self._follow_merges(0, [])

    def enrol(self, speaker: str) -> None:
        """Know a live turn's speaker, before the turn is added."""
        self.participants.register.enrol(speaker)
        self._follow_merges(0, [])

    def add(self, passage: Passage) -> None:
        checkpoint()
        window, workspace = passage.window, self.workspace
        facts = mention_facts(window, passage.spans, self.mention_count)
        keys = passage.description.keys.astype(np.float16)
        slots: list[Slot[Floats]] = [Slot(each, None, key.copy()) for each, key in zip(facts, keys, strict=False)]
        spoken = list(zip(utterance_facts(window.utterances, workspace.rank), _spoken(passage), strict=True))
        scores = None
        if facts:
            candidates, utterances = workspace.candidates(facts) + slots, workspace.utterances + spoken
            scores = score(passage, candidates, utterances, self.backend, self.inputs, self.policy)
        phrases = phrases_of(passage, facts, self.thresholds)
        by_utterance = {index: list(group) for index, group in groupby(phrases, lambda each: each.facts.utterance)}
        for utterance, place in zip(window.utterances, passage.places, strict=True):
            if utterance.turn != self.turn:
                self.turn = utterance.turn
                if self._begin_turn(place.turn, slots) and scores:
                    scores.candidates.regroup()
            if scores and utterance.index in by_utterance:
                self._decode(by_utterance[utterance.index], scores)
        self.mention_count += len(facts)
        workspace.add(slots, spoken)

    def flush(self, turn: int) -> Update:
        entities, merges = self.referents.flush()
        mentions = tuple(sorted(self._mentions, key=lambda mention: mention.id))
        update = Update(turn, mentions, entities, tuple(self._deixis), tuple(self._bridging), merges)
        self._mentions, self._deixis, self._bridging = [], [], []
        held = self.participants.floor.held()
        if len(self.referents.by_id) > HISTORY + NAMED_THINGS + 512 + len(held):
            self.referents.keep([*held, *(slot.entity for slot in self.workspace.slots if slot.entity is not None)])
        return update

    def _begin_turn(self, turn: Turn, slots: list[Slot[Floats]]) -> bool:
        """Whether the new speaker showed two entities to be one."""
        known = len(self.referents.merges)
        self.participants.begin_turn(self.turn, turn)
        self.addressees[self.turn] = self.participants.addressing.addressees()
        self._follow_merges(known, slots)
        return len(self.referents.merges) > known

    def _follow_merges(self, first: int, slots: list[Slot[Floats]]) -> None:
        for source, into in self.referents.merges[first:]:
            for slot in (*self.workspace.slots, *slots):
                if slot.entity == source:
                    slot.entity, slot.belief = into, ()

    def _decode(self, phrases: list[Phrase], scores: PassageScores) -> None:
        """One utterance."""
        participants = self.participants
        procedure = {phrase.row for phrase in phrases if participants.is_procedure(phrase)}
        settled = participants.identify([phrase for phrase in phrases if phrase.row not in procedure])
        coordination = None
        decided: list[tuple[Phrase, int]] = []
        for phrase in in_order_of_decision(phrases):
            if phrase.row in procedure:
                if phrase.given:
                    self._report(replace(phrase, kind="other"), None, Claim("procedure"))
                continue
            owner = self._owner(phrase, decided)
            if participants.addressing.on_air:
                phrase.exchange = Exchange(participants.floor.speaker, self.addressees[self.turn][:_MOST_TOLD], owner)
            thing = thing_of(phrase, owner)
            if phrase.row in settled:
                decision = _Decision(*settled[phrase.row])
            elif phrase.kind == "referring":
                barred = {entity for other, entity in decided if must_differ(phrase, other)}
                barred |= participants.addressed(phrase)
                decision = self._decide(thing, scores, barred)
            else:
                coordination = self._leave_out(phrase, scores) or coordination
                continue
            if self._join(phrase, decision, decided, scores):
                decided.append((phrase, decision.entity))
                self._note(thing, self.referents[decision.entity], is_settled=phrase.row in settled)
                if coordination:
                    coordination.offer(phrase, decision.entity)

    def _owner(self, phrase: Phrase, decided: list[tuple[Phrase, int]]) -> str | None:
        """The participant whose "my", "our" or "your" opens the phrase."""
        if not (decided and decided[-1][0].owns and decided[-1][0].facts.start == phrase.facts.start):
            return None
        owner = self.referents[decided[-1][1]]
        return self.participants.floor.speaker if owner.is_team else owner.speaker

    def _note(self, thing: Thing, referent: Referent, *, is_settled: bool) -> None:
        floor, facts = self.participants.floor, thing.phrase.facts
        if facts.form == US and floor.speaker is not None and not facts.quoted:
            self.participants.register.hear_we(referent, floor.speaker)
        if not is_settled and referent.speaker is None:
            remember(thing, referent, self.referents)

    def _leave_out(self, phrase: Phrase, scores: PassageScores) -> Coordination | None:
        """Report a mention that does not refer."""
        self._report(phrase, None, Claim("non-referring", 1 - phrase.referring))
        if phrase.kind != "coordination":
            return None
        coordination = Coordination(phrase, self.referents.new())
        scores.candidates.assign(scores.place_of(phrase.row), coordination.referent.id)
        return coordination

    def _join(
        self, phrase: Phrase, decision: _Decision, decided: list[tuple[Phrase, int]], scores: PassageScores
    ) -> bool:
        """Add a mention to its entity and report it, unless it is only a part of another mention of that entity."""
        entity, referent, place = decision.entity, self.referents[decision.entity], scores.place_of(phrase.row)
        if phrase.words in _RELATIVES and referent.count and not phrase.given:
            return False  # it is a part of the phrase that it modifies, and the corpora seldom mark it
        scores.candidates.assign(place, entity, decision.belief)
        if outer := next((other for other, its in decided if its == entity and repeats(phrase, other)), None):
            slot = scores.candidates.slots[place]
            slot.facts = slot.facts._replace(number=outer.facts.number)  # a bridge to it leads there
            return False
        referent.take(phrase)
        self.referents.touched[entity] = None
        self._report(phrase, entity, decision.claim)
        return True

    def _report(self, phrase: Phrase, entity: int | None, claim: Claim) -> None:
        kind = phrase.kind if entity is None else "referring"
        confidence = self._confidence(claim._replace(mention=phrase.certainty))
        notes = {} if phrase.syntax is None else {SYNTAX: phrase.syntax}
        self._mentions.append(Mention(phrase.facts.number, *phrase.span, phrase.text, kind, entity, confidence, notes))

    def _confidence(self, claim: Claim) -> float:
        return round(self.policy.confidence(claim), 4)

    def _decide(self, thing: Thing, scores: PassageScores, barred: set[int]) -> _Decision:
        """A referring mention that no rule settles: it stands for something said, joins an entity or starts one."""
        phrase, referents, speaker = thing.phrase, self.referents, self.participants.floor.speaker

        def may(entity: int) -> bool:
            referent = referents[entity]
            return entity not in barred and may_join(phrase, referent, speaker) and not thing.differs_from(referent)

        choice = self.policy.choose(phrase, scores.antecedents[phrase.row], scores.candidates, referents, may)
        known = namesake(thing, referents)
        if overruling := reconsidered(thing, known if known and may(known.id) else None, choice, referents):
            if overruling.entity is not None:
                return _Decision(overruling.entity, Claim("said again", overruling.probability, phrase.referring))
            choice = overruling
        if deictic := self._as_deixis(phrase, scores, choice):
            return deictic
        if choice.entity is None:
            entity, claim = self._start_entity(phrase, scores, choice)
        else:
            entity, referent = choice.entity, referents[choice.entity]
            if referent.coordination is not None:
                self.adopted[referent.coordination] = entity
                take_up(referent, phrase)
            kind = family(phrase) if referent.is_named else "unnamed"
            claim = Claim(kind, choice.probability, phrase.referring)
        if phrase.facts.form < HE or not choice.others:
            return _Decision(entity, claim)
        belief = ((entity, choice.probability), *choice.others[:_BELIEFS])
        return _Decision(entity, claim, tuple((each, round(share, 4)) for each, share in belief))

    def _as_deixis(self, phrase: Phrase, scores: PassageScores, choice: Choice) -> _Decision | None:
        deictic = 1 - scores.endings[phrase.row, 0]
        if deictic <= self.thresholds.deixis or (choice.entity is not None and deictic <= choice.probability):
            return None
        antecedent, claim = find_deixis(phrase, scores, choice.new)
        if claim.product <= self.thresholds.deixis:
            return None
        self._deixis.append(Deixis(phrase.facts.number, antecedent, self._confidence(claim)))
        return _Decision(self.referents.new().id, Claim("first", max(choice.new, claim.product), phrase.referring))

    def _start_entity(self, phrase: Phrase, scores: PassageScores, choice: Choice) -> tuple[int, Claim]:
        """With its members or its anchor, if it has any."""
        referents = self.referents
        if members := find_members(phrase, scores, referents, self.policy, self.thresholds):
            claim = Claim("plural", choice.probability * prod(members.values()), phrase.referring)
            return referents.group(members).id, claim
        if found := find_bridge(phrase, scores, referents, self.thresholds.bridging):
            self._bridging.append(Bridge(phrase.facts.number, found[0], None, self._confidence(found[1])))
        return referents.new().id, Claim("first", choice.probability, phrase.referring)


def _policy_of(decisions: Decisions) -> Policy:
    if decisions.hand_set is None:
        return LearnedPolicy(decisions)
    return HandSetPolicy(decisions.hand_set, decisions)


def _spoken(passage: Passage) -> Iterable[Spoken]:
    for utterance, place, key in zip(
        passage.window.utterances, passage.places, passage.description.utterance_keys, strict=True
    ):
        start, end = place.words[0].start, place.words[-1].end
        yield key.astype(np.float16), Segment(utterance.turn, start, end, place.turn.text[start:end])
