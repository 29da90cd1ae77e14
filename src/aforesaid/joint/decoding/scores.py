"""A passage's mentions, scored against all that they may refer to."""

from dataclasses import dataclass

import numpy as np

from aforesaid.core.resolution import Segment
from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats, sigmoid
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.policy import Policy, ranking
from aforesaid.joint.features import UtteranceFacts
from aforesaid.joint.pairs import mention_pairs, utterance_pairs
from aforesaid.joint.passages import Passage
from aforesaid.joint.settings import Inputs
from aforesaid.joint.workspace import Slot

Spoken = tuple[Floats, Segment]  # an utterance's key and its text


@dataclass(frozen=True)
class PassageScores:
    """One row for each mention of a passage. The rankings start with "none"."""

    candidates: Candidates
    antecedents: Floats
    anchors: Floats
    members: Floats
    endings: Floats
    reaches_back: Floats
    reachable: Flags
    segments: list[Segment]

    def place_of(self, row: int) -> int:
        """Where one of the passage's mentions stands among the candidates."""
        return len(self.candidates.slots) - len(self.antecedents) + row


def score(
    passage: Passage,
    candidates: list[Slot[Floats]],
    utterances: list[tuple[UtteranceFacts, Spoken]],
    backend: Backend,
    inputs: Inputs,
    policy: Policy,
) -> PassageScores:
    """`candidates` and `utterances` end with the passage's own."""
    description, traits = passage.description, passage.description.traits
    theirs = [slot.facts for slot in candidates]
    own = theirs[-len(traits) :]
    pairs = mention_pairs(own, theirs, inputs, passage.attention)
    links = backend.link(description.queries, np.array([slot.payload for slot in candidates]).astype(np.float32), pairs)

    said = utterance_pairs(own, [facts for facts, _ in utterances], inputs)
    keys = np.array([key for _, (key, _) in utterances]).astype(np.float32)
    pointing = backend.point(description.deixis_queries, keys, said)
    return PassageScores(
        candidates=Candidates(candidates),
        antecedents=policy.rankings(traits, links, pairs.allowed, theirs),
        anchors=ranking(traits[:, outputs.NO_ANCHOR], links[..., outputs.ANCHOR], pairs.allowed),
        members=sigmoid(links[..., outputs.MEMBER]) * pairs.allowed,
        endings=ranking(traits[:, outputs.NO_DEIXIS], pointing[..., outputs.LAST_UTTERANCE], said.allowed),
        reaches_back=pointing[..., outputs.REACHES_BACK],
        reachable=said.allowed,
        segments=[segment for _, (_, segment) in utterances],
    )
