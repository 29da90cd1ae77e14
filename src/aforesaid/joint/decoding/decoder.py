"""The one decoder of whole dialogues and live conversations. Its memory is bounded."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from aforesaid.core.resolution import Bridge, Deixis, Mention, Segment
from aforesaid.core.stopping import checkpoint
from aforesaid.core.update import Update
from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats, sigmoid
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.identity import antecedents, choose_entity, ranking
from aforesaid.joint.decoding.nesting import in_order_of_decision, must_differ, repeats
from aforesaid.joint.decoding.participants import Floor, Participants
from aforesaid.joint.decoding.phrase import Phrase, phrases_of
from aforesaid.joint.decoding.referents import Referent, Referents
from aforesaid.joint.decoding.relations import find_bridge, find_deixis, find_members
from aforesaid.joint.features import (
    IT,
    MentionFacts,
    UtteranceFacts,
    deixis_features,
    mention_facts,
    pair_features,
    utterance_facts,
)
from aforesaid.joint.passages import Passage
from aforesaid.joint.settings import DecodingSettings
from aforesaid.joint.workspace import HISTORY, Slot, Workspace

Spoken = tuple[Floats, Segment]  # an utterance's key and its text

_RELATIVES = (["who"], ["whom"], ["which"])


@dataclass(frozen=True)
class Scores:
    """One row for each mention of a passage. The rankings start with "none"."""

    candidates: Candidates
    antecedents: Floats
    anchors: Floats
    members: Floats
    endings: Floats
    reaches_back: Floats
    reachable: Flags
    segments: list[Segment]


class Decoder:
    """`add` passages in order, and `flush` to take what they gave. Keys are kept in half precision, as if saved."""

    def __init__(self, backend: Backend, settings: DecodingSettings, *, speakers: Iterable[str] = ()) -> None:
        self.backend = backend
        self.settings = settings
        self.workspace: Workspace[Floats, Spoken] = Workspace()
        self.referents = Referents()
        self.participants = Participants(self.referents, Floor())
        self.mention_count = 0
        self.turn = -1
        self.adopted: dict[int, int] = {}  # coordinations that were referred to, and their entities
        self._mentions: list[Mention] = []
        self._deixis: list[Deixis] = []
        self._bridging: list[Bridge] = []
        for speaker in speakers:
            self.participants.enrol(speaker)

    def add(self, passage: Passage) -> None:
        checkpoint()
        window, description = passage.window, passage.description
        facts = mention_facts(window, passage.spans, self.mention_count)
        slots: list[Slot[Floats]] = [
            Slot(each, None, key.astype(np.float16)) for each, key in zip(facts, description.keys, strict=False)
        ]
        spoken = list(zip(utterance_facts(window.utterances, self.workspace.rank), _spoken(passage), strict=True))
        scores = self._score(passage, facts, slots, spoken) if facts else None
        phrases = phrases_of(passage, facts, self.settings)
        by_utterance = {index: list(group) for index, group in groupby(phrases, lambda each: each.facts.utterance)}
        for utterance, place in zip(window.utterances, passage.places, strict=True):
            if utterance.turn != self.turn:
                self.turn = utterance.turn
                if self._begin_turn(place.turn.speaker, slots) and scores:
                    scores.candidates.regroup()
            if scores and utterance.index in by_utterance:
                self._decode(by_utterance[utterance.index], scores)
        self.mention_count += len(facts)
        self.workspace.add(slots, spoken)

    def flush(self, turn: int) -> Update:
        entities, merges = self.referents.flush()
        mentions = tuple(sorted(self._mentions, key=lambda mention: mention.id))
        update = Update(turn, mentions, entities, tuple(self._deixis), tuple(self._bridging), merges)
        self._mentions, self._deixis, self._bridging = [], [], []
        if len(self.referents.by_id) > HISTORY + 512 + len(self.participants.floor.entities):
            floor = self.participants.floor
            held = [
                *(slot.entity for slot in self.workspace.slots),
                *floor.entities.values(),
                floor.called,
                floor.awaited,
            ]
            self.referents.keep(entity for entity in held if entity is not None)
        return update

    def _score(
        self,
        passage: Passage,
        facts: list[MentionFacts],
        slots: list[Slot[Floats]],
        spoken: list[tuple[UtteranceFacts, Spoken]],
    ) -> Scores:
        description, traits = passage.description, passage.description.traits
        candidates = self.workspace.candidates(facts) + slots
        theirs = [slot.facts for slot in candidates]
        features, earlier = pair_features(facts, theirs)
        keys = np.array([slot.payload for slot in candidates]).astype(np.float32)
        links = self.backend.link(description.queries, keys, features, passage.attention, theirs)

        utterances = self.workspace.utterances + spoken
        features, reachable = deixis_features(facts, [each for each, _ in utterances])
        keys = np.array([key for _, (key, _) in utterances]).astype(np.float32)
        pointing = self.backend.point(description.deixis_queries, keys, features)
        return Scores(
            candidates=Candidates(candidates),
            antecedents=antecedents(traits, links, earlier, theirs, self.settings),
            anchors=ranking(traits[:, outputs.NO_ANCHOR], links[..., outputs.ANCHOR], earlier),
            members=sigmoid(links[..., outputs.MEMBER]) * earlier,
            endings=ranking(traits[:, outputs.NO_DEIXIS], pointing[..., outputs.LAST_UTTERANCE], reachable),
            reaches_back=pointing[..., outputs.REACHES_BACK],
            reachable=reachable,
            segments=[segment for _, (_, segment) in utterances],
        )

    def _begin_turn(self, speaker: str | None, slots: list[Slot[Floats]]) -> bool:
        """Whether the new speaker showed two entities to be one."""
        known = len(self.referents.merges)
        self.participants.begin_turn(speaker)
        for source, into in self.referents.merges[known:]:
            for slot in (*self.workspace.slots, *slots):
                if slot.entity == source:
                    slot.entity = into
        return len(self.referents.merges) > known

    def _decode(self, phrases: list[Phrase], scores: Scores) -> None:
        """One utterance."""
        settled = self.participants.identify(phrases)
        first = len(scores.candidates.slots) - len(scores.antecedents)
        whole: tuple[Phrase, Referent] | None = None  # the latest coordination
        reach = -1  # where its latest conjunct ends
        decided: list[tuple[Phrase, int]] = []
        for phrase in in_order_of_decision(phrases):
            if phrase.row not in settled and phrase.kind != "referring":
                self._report(phrase, None, 1 - phrase.referring)
                if phrase.kind == "coordination":  # it gets an entity in waiting
                    whole, reach = (phrase, self.referents.new()), -1
                    whole[1].take(phrase)
                    whole[1].coordination = phrase.facts.number
                    scores.candidates.assign(first + phrase.row, whole[1].id)
                continue
            barred = {entity for other, entity in decided if must_differ(phrase, other)}
            entity, confidence = settled.get(phrase.row) or self._resolve(phrase, scores, barred)
            if phrase.words in _RELATIVES and self.referents[entity].count and not phrase.given:
                continue  # it is a part of the phrase that it modifies, and the corpora seldom mark it
            scores.candidates.assign(first + phrase.row, entity)
            if outer := next((other for other, its in decided if its == entity and repeats(phrase, other)), None):
                slot = scores.candidates.slots[first + phrase.row]
                slot.facts = slot.facts._replace(number=outer.facts.number)  # a bridge to it leads there
                continue
            decided.append((phrase, entity))
            self.referents[entity].take(phrase)
            self.referents.touched[entity] = None
            self._report(phrase, entity, confidence)
            if (
                whole
                and reach < phrase.facts.end <= whole[0].facts.end
                and not phrase.owns
                and entity not in whole[1].members
            ):
                whole[1].members.append(entity)
                reach = phrase.facts.end

    def _report(self, phrase: Phrase, entity: int | None, confidence: float) -> None:
        kind = phrase.kind if entity is None else "referring"
        confidence = round(confidence * phrase.certainty, 4)
        self._mentions.append(Mention(phrase.facts.number, *phrase.span, phrase.text, kind, entity, confidence))

    def _resolve(self, phrase: Phrase, scores: Scores, barred: set[int]) -> tuple[int, float]:
        """The entity of a referring mention that no rule settles, and its probability."""
        row, settings, referents, candidates = phrase.row, self.settings, self.referents, scores.candidates
        entity, probability, new = choose_entity(
            phrase, scores.antecedents[row], candidates, referents, settings, self.participants.floor.speaker, barred
        )
        if 1 - scores.endings[row, 0] > settings.deixis:
            link = find_deixis(
                phrase, scores.endings[row], scores.reaches_back[row], scores.reachable[row], scores.segments, new
            )
            if link.confidence > settings.deixis and (entity is None or 1 - scores.endings[row, 0] > probability):
                self._deixis.append(link)
                return referents.new().id, max(new, link.confidence) * phrase.referring
        if entity is not None:
            referent = referents[entity]
            if referent.coordination is not None:
                self.adopted[referent.coordination] = entity
                referent.coordination = None
                if phrase.facts.form == IT or len(referent.members) < 2:
                    referent.members = []
            return entity, probability * phrase.referring
        referent = referents.new()
        referent.members = find_members(phrase, scores.members[row], candidates, referents, settings.member)
        if referent.members:
            *others, last = (referents[member].name for member in referent.members)
            referent.name, referent.quality = f"{', '.join(others)} and {last}", 1
        elif bridge := find_bridge(phrase, scores.anchors[row], candidates, referents, settings.bridging):
            self._bridging.append(bridge)
        return referent.id, probability * phrase.referring


def _spoken(passage: Passage) -> Iterable[Spoken]:
    for utterance, place, key in zip(
        passage.window.utterances, passage.places, passage.description.utterance_keys, strict=True
    ):
        start, end = place.words[0].start, place.words[-1].end
        yield key.astype(np.float16), Segment(utterance.turn, start, end, place.turn.text[start:end])
