"""What a mention that starts an entity leans on instead: an utterance, several members, or an anchor."""

from collections.abc import Sequence

import numpy as np

from aforesaid.core.resolution import Bridge, Deixis, Segment
from aforesaid.joint.arrays import Flags, Floats
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.referents import Referents
from aforesaid.joint.features import HE, IT, ME, SHE, THEY

_MOST_MEMBERS = 5


def find_deixis(
    phrase: Phrase, endings: Floats, reaches_back: Floats, reachable: Flags, segments: Sequence[Segment], new: float
) -> Deixis:
    """The likeliest antecedent. `endings` ranks "none" and the utterances; `new` is the chance of a new entity.

    The confidence is the geometric mean of two views of whether this is deixis at all, times that of the utterance.
    """
    last = int(np.argmax(endings[1:]))
    chosen = [last]
    for earlier in np.flatnonzero(reachable[:last])[::-1].tolist():
        if reaches_back[chosen[0]] <= 0:
            break
        chosen.insert(0, earlier)
    confidence = float(endings[1 + last]) * new**0.5 * phrase.referring
    return Deixis(phrase.facts.number, tuple(segments[index] for index in chosen), round(confidence, 4))


def find_members(
    phrase: Phrase, probabilities: Floats, candidates: Candidates, referents: Referents, threshold: float
) -> list[int]:
    """The entities that a new plural is made of: two or more, or none."""
    if phrase.facts.form in (ME, HE, SHE, IT) or probabilities.sum() < 2 * threshold:
        return []
    likely = [
        entity
        for entity, probability in candidates.likeliest(probabilities, _MOST_MEMBERS)
        if probability > threshold and referents[entity].coordination is None
    ]
    if len(likely) < 2:
        return []
    # Each is scored alone, so everyone who was lately spoken of looks likely. Go back only as far as finds two.
    latest = {slot.entity: slot.facts.utterance for slot in candidates.slots}
    since = sorted(latest[entity] for entity in likely)[-2]
    return sorted(entity for entity in likely if latest[entity] >= since)


def find_bridge(
    phrase: Phrase, anchors: Floats, candidates: Candidates, referents: Referents, threshold: float
) -> Bridge | None:
    """`anchors` ranks "none" and the candidates."""
    if 1 - anchors[0] <= threshold or HE <= phrase.facts.form <= THEY:
        return None
    for entity, probability in candidates.likeliest(anchors[1:], 1):
        if probability > threshold and referents[entity].count:
            anchor = candidates.best_mention(anchors[1:], entity)
            return Bridge(phrase.facts.number, anchor, None, round(min(probability, 1.0), 4))
    return None
