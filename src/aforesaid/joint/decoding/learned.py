"""The policy whose weights are fitted to dev dialogues: a log-linear choice of entity, and logistic confidences.

The network scores pairs of mentions, and knows nothing of the entities that decoding has made of them. This weighs its
votes with what is known of each whole entity. With no weights, it takes the entity that holds the most probability.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import exp, inf, log
from operator import mul

import numpy as np

from aforesaid.joint import outputs
from aforesaid.joint.arrays import Flags, Floats
from aforesaid.joint.decoding.agreement import agreement
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.descriptions import description_of
from aforesaid.joint.decoding.exchanges import NEAR, ON_AIR, candidates_on_air, of_entity_on_air, of_new_on_air
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Choice, Claim, ranking
from aforesaid.joint.decoding.referents import Referent, Referents
from aforesaid.joint.features import HE, ME, THEY, US, MentionFacts
from aforesaid.joint.settings import Decisions

Features = dict[str, float]

UNFITTED_CONFIDENCE: Features = {"all": 1.0}

_CONSIDERED = 6  # entities
_LEAST = 1e-3  # probability that is told from none at all


@dataclass(frozen=True)
class LearnedPolicy:
    decisions: Decisions

    def rankings(self, traits: Floats, links: Floats, earlier: Flags, candidates: Sequence[MentionFacts]) -> Floats:
        """Two for each mention: of all earlier mentions, and of the full phrases alone."""
        full = earlier & np.array([each.form < ME for each in candidates])
        of_all = ranking(traits[:, outputs.NO_ANTECEDENT], links[..., outputs.ANTECEDENT], earlier)
        return np.stack([of_all, ranking(traits[:, outputs.NO_PHRASE], links[..., outputs.PHRASE], full)], axis=1)

    def choose(
        self, phrase: Phrase, ranking: Floats, candidates: Candidates, referents: Referents, may: Callable[[int], bool]
    ) -> Choice:
        """A third-person pronoun takes its likeliest phrase, however unsure, unless it very likely has none."""
        shares = self.weigh(phrase, options_of(phrase, ranking, candidates, referents, may))
        if len(shares) == 1:
            return Choice(None, 1.0, 1.0)
        likeliest = sorted([each for each in shares if each is not None], key=shares.__getitem__, reverse=True)
        best = max(shares, key=shares.__getitem__)
        if family(phrase) == "pronoun" and (named := [entity for entity in likeliest if referents[entity].is_named]):
            unnamed = 1 - sum(shares[entity] for entity in named)
            best = named[0] if unnamed < self.decisions.unnamed else best
        others = tuple([(entity, shares[entity]) for entity in likeliest if entity != best])
        return Choice(best, shares[best], shares[None], others)

    def weigh(self, phrase: Phrase, options: Mapping[int | None, Features]) -> dict[int | None, float]:
        """The probability of each option."""
        kind = choice_kind(phrase)
        weights = self.decisions.choices.get(kind) or unfitted_choice(kind)
        odds = {entity: exp(_weighed(features, weights)) for entity, features in options.items()}
        total = sum(odds.values())
        return {entity: each / total for entity, each in odds.items()}

    def members(self, probabilities: Floats, candidates: Candidates) -> dict[int, float]:
        """Each entity is judged by its latest mention, as in training."""
        latest = {
            slot.entity: each for slot, each in zip(candidates.slots, probabilities.tolist(), strict=True) if each
        }
        threshold = self.decisions.member
        return {entity: each for entity, each in latest.items() if entity is not None and each > threshold}

    def confidence(self, claim: Claim) -> float:
        weights = self.decisions.confidences.get(claim.kind)
        return claim.product if weights is None else 1 / (1 + exp(-_weighed(grounds(claim), weights)))


def family(phrase: Phrase) -> str:
    form = phrase.facts.form
    return "phrase" if form < ME else "pronoun" if HE <= form <= THEY else "pro-form"


def choice_kind(phrase: Phrase) -> str:
    """Each has weights of its own."""
    kind = family(phrase)
    return f"{kind} on air" if phrase.exchange and kind != "pro-form" else kind


def unfitted_choice(kind: str) -> Features:
    return ON_AIR.get(kind, {"votes": 1.0})


def grounds(claim: Claim) -> Features:
    """The features of a confidence."""
    return {
        "bias": 1.0,
        "all": _log_odds(claim.product),
        "link": _log_odds(claim.link),
        "referring": _log_odds(claim.referring),
        "mention": _log_odds(claim.mention),
    }


def options_of(
    phrase: Phrase, ranking: Floats, candidates: Candidates, referents: Referents, may: Callable[[int], bool]
) -> dict[int | None, Features]:
    """The features of a new entity and of the likely ones.

    A vote for an earlier pronoun is shared among the entities that it may stand for, so that one wrong link does not
    carry the next ones with it. Only pronouns are trained to rank the full phrases alone.
    """
    facts = phrase.facts
    votes = candidates.carried(ranking[0, 1:], _LEAST)
    direct = candidates.carried(ranking[1, 1:], _LEAST) if facts.form >= HE else {}
    entities = sorted(votes | direct, key=lambda each: -votes.get(each, 0.0) - direct.get(each, 0.0))[:_CONSIDERED]
    namesake = candidates.worded_like(facts) if facts.form < ME else None
    options: dict[int | None, Features] = {None: {"new": 1.0, "votes": _log(ranking[0, 0])}}
    if facts.form >= HE:
        options[None]["phrase votes"] = _log(ranking[1, 0])
    if exchange := phrase.exchange:
        options[None] |= of_new_on_air(phrase)
        latest = (referents[entity] for entity in candidates.latest_first() if may(entity))
        entities += candidates_on_air(phrase, exchange, latest)
    for entity in dict.fromkeys((*entities, namesake)):
        if entity is None or entity not in referents.by_id or not may(entity):
            continue
        referent = referents[entity]
        features = options[entity] = {"votes": _log(votes.get(entity, 0.0)), **_of_entity(phrase, referent)}
        if facts.form >= HE:
            features["phrase votes"] = _log(direct.get(entity, 0.0) if referent.is_named else ranking[1, 0])
        if exchange:
            features |= of_entity_on_air(phrase, exchange, referent)
        if entity == namesake:
            features["same name" if facts.proper else "same words"] = 1.0
    return options


def _of_entity(phrase: Phrase, referent: Referent) -> Features:
    facts, reach = phrase.facts, inf if phrase.exchange is None else NEAR
    features = {
        "agreement": log(0.02 + agreement(phrase, referent)),
        "mentions": log(max(referent.count, 1)),
        "distance": log(1 + min(abs(facts.start - referent.latest), reach) / 20),
    }
    if referent.latest_phrase is not None:
        features["distance of phrase"] = log(1 + min(abs(facts.start - referent.latest_phrase), reach) / 20)
    if referent.speaker is not None or referent.coordination is not None or not referent.is_named:
        features["participant" if referent.speaker else "list" if referent.coordination else "unnamed"] = 1.0
    if facts.form < ME and referent.heads:
        features["same head" if facts.head in referent.heads else "other head"] = 1.0
        description = description_of(phrase.text)
        if description.modifiers and referent.modifiers and facts.head in referent.heads:
            is_other = set(description.modifiers).isdisjoint(referent.modifiers)
            features["other modifier" if is_other else "same modifier"] = 1.0
        if description.marks and any(referent.marks.get(name) == value for name, value in description.marks):
            features["same mark"] = 1.0
        if description.key in referent.names:
            features["same description"] = 1.0
    if referent.voices:
        features["we" if facts.form == US else "said as we"] = log(1 + len(referent.voices))
    return features


def _weighed(features: Features, weights: Features) -> float:
    return float(sum(map(mul, map(weights.get, features, repeat(0.0)), features.values())))


def _log(probability: float) -> float:
    return log(probability + _LEAST)


def _log_odds(probability: float) -> float:
    return log((probability + _LEAST) / (1 + _LEAST - probability if probability < 1 else _LEAST))
