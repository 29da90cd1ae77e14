"""The bounded memory of earlier mentions and utterances. Training and decoding take their candidates from it alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Generic, TypeVar

from aforesaid.joint.features import DEIXIS_REACH, ME, MentionFacts, UtteranceFacts

SALIENT = 64  # before the recent mentions, the latest of each wording of each entity
RECALLED = 64  # before those, phrases that share their head with a new mention
HISTORY = 2048  # wordings that are kept at all: about two hours of a meeting

M = TypeVar("M")
U = TypeVar("U")


@dataclass(slots=True)
class Slot(Generic[M]):
    """An earlier mention. `entity` is None if it does not refer. A pronoun's `belief` has its likeliest entities."""

    facts: MentionFacts
    entity: int | None
    payload: M
    belief: tuple[tuple[int, float], ...] = ()


@dataclass
class Workspace(Generic[M, U]):
    size: int  # of `recent`
    recent: list[Slot[M]] = field(default_factory=list)
    history: dict[tuple[int, int], Slot[M]] = field(default_factory=dict)  # by entity and wording, the oldest first
    utterances: list[tuple[UtteranceFacts, U]] = field(default_factory=list)  # the latest that say something

    @property
    def slots(self) -> list[Slot[M]]:
        return [*self.history.values(), *self.recent]

    @property
    def rank(self) -> int:
        return self.utterances[-1][0].rank if self.utterances else 0

    def candidates(self, mentions: Sequence[MentionFacts]) -> list[Slot[M]]:
        """The earlier mentions that the new ones are compared with, in text order."""
        heads = {mention.head for mention in mentions if mention.form < ME}
        older = reversed(self.history.values())
        salient = list(islice(older, SALIENT))
        recalled = list(islice((slot for slot in older if slot.facts.head in heads), RECALLED))
        return [*reversed(recalled), *reversed(salient), *self.recent]

    def add(self, slots: Sequence[Slot[M]], utterances: Sequence[tuple[UtteranceFacts, U]]) -> None:
        self.recent += slots
        for slot in self.recent[: -self.size]:
            self._retire(slot)
        del self.recent[: -self.size]
        self.utterances += [utterance for utterance in utterances if not utterance[0].filler]
        del self.utterances[:-DEIXIS_REACH]

    def _retire(self, slot: Slot[M]) -> None:
        """Move a mention to the history, in place of an earlier one in the same words."""
        if slot.entity is None:
            return
        self.history.pop((slot.entity, slot.facts.text), None)
        self.history[slot.entity, slot.facts.text] = slot
        if len(self.history) > HISTORY:
            del self.history[next(iter(self.history))]
