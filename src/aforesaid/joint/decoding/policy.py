"""What the decoder leaves to a policy: which entity the scores point to, and how far to trust an answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from aforesaid.joint.arrays import Flags, Floats, softmax
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.referents import Referents
from aforesaid.joint.features import MentionFacts


class Claim(NamedTuple):
    """An answer of some `kind`, and the probabilities that it rests on."""

    kind: str
    link: float = 1.0  # that this is the right entity, utterance or anchor
    referring: float = 1.0
    mention: float = 1.0  # that the phrase is a mention, with these boundaries

    @property
    def product(self) -> float:
        return self.link * self.referring * self.mention


class Choice(NamedTuple):
    entity: int | None  # None for a new one
    probability: float
    new: float  # the probability of a new one
    others: tuple[tuple[int, float], ...] = ()  # the next likeliest entities


class Policy(Protocol):
    def rankings(self, traits: Floats, links: Floats, earlier: Flags, candidates: Sequence[MentionFacts]) -> Floats:
        """For each mention, whatever `choose` needs of its scores. The mentions are the last of the candidates."""

    def choose(
        self, phrase: Phrase, ranking: Floats, candidates: Candidates, referents: Referents, may: Callable[[int], bool]
    ) -> Choice:
        """Among a new entity and those that it `may` join."""

    def members(self, probabilities: Floats, candidates: Candidates) -> dict[int, float]:
        """The entities that a new plural may be made of, given each candidate's probability of being one."""

    def confidence(self, claim: Claim) -> float: ...


def ranking(none: Floats, scores: Floats, allowed: Flags, temperature: float = 1.0) -> Floats:
    """Probabilities (mentions, 1 + candidates) of "none" and of each allowed candidate."""
    return softmax(np.column_stack([none, np.where(allowed, scores, -np.inf)]) / temperature)
