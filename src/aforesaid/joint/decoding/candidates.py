"""The earlier mentions that a window is compared with, and the scores of those pairs, gathered by entity."""

from collections.abc import Iterator, Sequence

import numpy as np

from aforesaid.joint.arrays import Floats
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.workspace import Slot


class Candidates:
    """`slots` are in text order, and end with the window's own mentions, which get their entities one by one."""

    def __init__(self, slots: Sequence[Slot[Floats]]) -> None:
        self.slots = slots
        self._by_text: dict[int, list[Slot[Floats]]] = {}
        for slot in slots:
            self._by_text.setdefault(slot.facts.text, []).append(slot)
        self.regroup()

    def regroup(self) -> None:
        """Call this after a merge has changed the slots' entities."""
        self._entities: list[int | None] = [None]
        self._group_of: dict[int | None, int] = {None: 0}
        self._groups = np.array([self._group(slot.entity) for slot in self.slots])

    def _group(self, entity: int | None) -> int:
        if entity not in self._group_of:
            self._group_of[entity] = len(self._entities)
            self._entities.append(entity)
        return self._group_of[entity]

    def assign(self, index: int, entity: int, belief: tuple[tuple[int, float], ...] = ()) -> None:
        self.slots[index].entity, self.slots[index].belief = entity, belief
        self._groups[index] = self._group(entity)

    def likeliest(self, probabilities: Floats, count: int) -> list[tuple[int, float]]:
        """The entities whose mentions hold the most probability, with that sum, the greatest first."""
        sums = np.bincount(self._groups, probabilities)
        best = np.argsort(-sums, kind="stable")[: count + 1].tolist()
        return [(entity, float(sums[group])) for group in best if (entity := self._entities[group]) is not None]

    def carried(self, probabilities: Floats, least: float) -> dict[int, float]:
        """The probability that reaches each entity, through its own mentions and those that may be its."""
        votes: dict[int, float] = {}
        likely = (probabilities > least).nonzero()[0]
        for index, probability in zip(likely.tolist(), probabilities[likely].tolist(), strict=True):
            slot = self.slots[index]
            for entity, share in slot.belief or ([] if slot.entity is None else [(slot.entity, 1.0)]):
                votes[entity] = votes.get(entity, 0.0) + probability * share
        return votes

    def worded_like(self, mention: MentionFacts) -> int | None:
        """The entity of the latest mention in the same words."""
        same = (slot.entity for slot in reversed(self._by_text[mention.text]))
        return next((entity for entity in same if entity is not None), None)

    def latest_first(self) -> Iterator[int]:
        """Each entity once."""
        entities = dict.fromkeys(slot.entity for slot in reversed(self.slots))
        return (entity for entity in entities if entity is not None)

    def best_mention(self, probabilities: Floats, entity: int) -> int:
        """The id of the entity's likeliest mention."""
        return self.slots[int(np.argmax(probabilities * (self._groups == self._group_of[entity])))].facts.number
