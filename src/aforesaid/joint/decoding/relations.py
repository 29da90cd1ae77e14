"""What a mention that starts an entity leans on instead: an utterance, several members, or an anchor."""

import numpy as np

from aforesaid.core.resolution import Segment
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Claim, Policy
from aforesaid.joint.decoding.referents import Referents
from aforesaid.joint.decoding.scores import PassageScores
from aforesaid.joint.features import HE, IT, ME, SHE, THEY
from aforesaid.joint.settings import Thresholds

_MOST_MEMBERS = 8


def find_deixis(phrase: Phrase, scores: PassageScores, new: float) -> tuple[tuple[Segment, ...], Claim]:
    """The likeliest antecedent. `new`, the chance of a new entity, is a second view of whether this is deixis."""
    endings, reaches_back = scores.endings[phrase.row, 1:], scores.reaches_back[phrase.row]
    last = int(np.argmax(endings))
    chosen = [last]
    for earlier in np.flatnonzero(scores.reachable[phrase.row, :last])[::-1].tolist():
        if reaches_back[chosen[0]] <= 0:
            break
        chosen.insert(0, earlier)
    claim = Claim("deixis", float(endings[last]), new**0.5 * phrase.referring)
    return tuple(scores.segments[index] for index in chosen), claim


def find_members(
    phrase: Phrase, scores: PassageScores, referents: Referents, policy: Policy, thresholds: Thresholds
) -> dict[int, float]:
    """The entities that a new plural is made of, two or more or none, each with its probability."""
    probabilities = scores.members[phrase.row]
    if phrase.facts.form in (ME, HE, SHE, IT) or probabilities.sum() < 2 * thresholds.member:
        return {}
    likely = policy.members(probabilities, scores.candidates)
    whole = [entity for entity in likely if referents[entity].coordination is None]
    kept = sorted(whole, key=likely.__getitem__, reverse=True)[:_MOST_MEMBERS]
    return {entity: likely[entity] for entity in sorted(kept)} if len(kept) > 1 else {}


def find_bridge(
    phrase: Phrase, scores: PassageScores, referents: Referents, threshold: float
) -> tuple[int, Claim] | None:
    """The mention that is its anchor."""
    anchors = scores.anchors[phrase.row]
    if 1 - anchors[0] <= threshold or HE <= phrase.facts.form <= THEY:
        return None
    for entity, probability in scores.candidates.likeliest(anchors[1:], 1):
        if probability > threshold and referents[entity].count:
            return scores.candidates.best_mention(anchors[1:], entity), Claim("bridge", min(probability, 1.0))
    return None
