"""The policy of models whose settings weigh the network's votes by hand, as all folders of format 1 do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats
from aforesaid.joint.decoding.agreement import agreement
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Choice, Claim, ranking
from aforesaid.joint.decoding.referents import Referents
from aforesaid.joint.features import HE, ME, THEY, MentionFacts
from aforesaid.joint.settings import HandSet, Thresholds

_TRUST = {"speaker": 0.99, "only listener": 0.99, "name": 0.95, "called listener": 0.95, "guessed listener": 0.7}


@dataclass(frozen=True)
class HandSetPolicy:
    weights: HandSet
    thresholds: Thresholds

    def rankings(self, traits: Floats, links: Floats, earlier: Flags, candidates: Sequence[MentionFacts]) -> Floats:
        """A pronoun's ranking is mixed with that of the full phrases alone, and its votes fall with distance."""
        weights = self.weights
        forms, utterances, starts = np.array([(each.form, each.utterance, each.start) for each in candidates]).T
        own = slice(-len(traits), None), None
        ranked = ranking(traits[:, outputs.NO_ANTECEDENT], links[..., outputs.ANTECEDENT], earlier, weights.temperature)
        full = earlier & (forms < ME)
        phrases = ranking(traits[:, outputs.NO_PHRASE], links[..., outputs.PHRASE], full, weights.temperature)
        rest = phrases[:, :1] * ranked
        phrases[:, 0] = 0
        share = weights.phrase_share * (forms[own] >= HE)
        mixed: Floats = (1 - share) * ranked + share * (phrases + rest)

        distances = (2.0 + np.abs(utterances[own] - utterances)) * (10.0 + np.abs(starts[own] - starts))
        votes = mixed[:, 1:] * distances**-weights.recency
        votes *= (1 - mixed[:, :1]) / (votes.sum(axis=1, keepdims=True) + 1e-30)
        mixed[:, 1:] = np.where((forms[own] >= HE) & (forms[own] <= THEY), votes, mixed[:, 1:])
        return mixed

    def choose(
        self, phrase: Phrase, ranking: Floats, candidates: Candidates, referents: Referents, may: Callable[[int], bool]
    ) -> Choice:
        weights, facts = self.weights, phrase.facts
        new = float(ranking[0]) * (weights.new_pronoun if HE <= facts.form <= THEY else weights.new_entity) + 1e-9
        votes: dict[int | None, float] = {None: new}
        for entity, probability in candidates.likeliest(ranking[1:], 6):
            referent = referents[entity]
            if may(entity):
                votes[entity] = probability * min(1.0, 0.02 + 2 * agreement(phrase, referent)) ** weights.agreement
                if facts.form < ME and referent.heads and facts.head not in referent.heads:
                    votes[entity] *= weights.other_head
        best, total = max(votes, key=votes.__getitem__), sum(votes.values())
        return Choice(best, votes[best] / total, new / total)

    def members(self, probabilities: Floats, candidates: Candidates) -> dict[int, float]:
        """Only as far back as finds two."""
        likely = {
            entity: each for entity, each in candidates.likeliest(probabilities, 5) if each > self.thresholds.member
        }
        latest = {slot.entity: slot.facts.utterance for slot in candidates.slots}
        since = min(sorted(latest[entity] for entity in likely)[-2:], default=0)
        return {entity: 1.0 for entity in likely if latest[entity] >= since}

    def confidence(self, claim: Claim) -> float:
        return claim.product * _TRUST.get(claim.kind, 1.0)
