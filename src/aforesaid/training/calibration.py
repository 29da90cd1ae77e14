"""Fitting the learned policy to held-out dialogues: first its choice of entity, then its confidences.

The dialogues are read once. Each round decodes them with the weights so far, so that the choice is fitted to entities
with the model's own mistakes in them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.optimize import minimize

from aforesaid.core.resolution import Resolution
from aforesaid.joint.arrays import Floats
from aforesaid.joint.decoding.candidates import Candidates
from aforesaid.joint.decoding.learned import (
    UNFITTED_CONFIDENCE,
    Features,
    LearnedPolicy,
    choice_kind,
    family,
    grounds,
    options_of,
    unfitted_choice,
)
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Choice, Claim
from aforesaid.joint.decoding.referents import Referents
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.settings import Decisions, Weights
from aforesaid.scoring.calibration import judged
from aforesaid.training.data.held_out import HeldOut
from aforesaid.training.progress import Progress, report

Example = list[tuple[Features, bool]]  # the options of one decision, and which are right

_ROUNDS = 2
_PULL = 2.0  # towards the unfitted weights, which is all that a rare kind of answer has to go by
_RELATIONS = {"plural": "split_antecedents", "non-referring": "non_referring", "bridge": "bridging", "deixis": "deixis"}


@dataclass(frozen=True)
class _Recording(LearnedPolicy):
    """Keeps each choice as an example. It gives a claim's position in `claims` as its confidence, to find it again."""

    held_out: HeldOut
    choices: list[tuple[str, Example]] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)

    def choose(
        self, phrase: Phrase, ranking: Floats, candidates: Candidates, referents: Referents, may: Callable[[int], bool]
    ) -> Choice:
        held_out, kind = self.held_out, family(phrase)
        truth = held_out.truths.get((phrase.facts.start, phrase.facts.end))
        if truth and truth.refers and (kind == "pronoun" or held_out.source.scheme in ("codicrac", "bracketed")):
            options = options_of(phrase, ranking, candidates, referents, may)
            new = options.pop(None)
            example = []
            for entity, features in options.items():
                chain = [(slot.facts.start, slot.facts.end) for slot in candidates.slots if slot.entity == entity]
                is_same = bool(chain) and chain[-1] in truth.earlier
                by_phrase = kind == "pronoun" or not is_same
                example.append((features, held_out.is_right(truth, chain) if by_phrase else is_same))
            is_new = not any(right for _, right in example) or not truth.earlier
            self.choices.append((choice_kind(phrase), [(new, is_new), *example]))
        return super().choose(phrase, ranking, candidates, referents, may)

    def confidence(self, claim: Claim) -> float:
        self.claims.append(claim)
        return len(self.claims) - 1


def calibrated(resolver: JointResolver, held_out: Sequence[HeldOut]) -> Decisions:
    passages = []
    with Progress("reading the held-out dialogues", len(held_out)) as progress:
        for each in held_out:
            passages.append(list(resolver.passages(each.dialogue)))
            progress.advance()
    decisions = replace(resolver.settings.decoding, choices={}, confidences={}, hand_set=None)

    def decoded() -> Iterator[tuple[_Recording, Resolution]]:
        for each, own in zip(held_out, passages, strict=True):
            policy = _Recording(decisions, each)
            yield policy, resolver.decode(each.dialogue, own, policy)

    for _ in range(_ROUNDS):
        choices = [choice for policy, _ in decoded() for choice in policy.choices]
        decisions = replace(decisions, choices=_fitted_by_kind(choices, unfitted_choice))
    claims = [
        (claim.kind, [(grounds(claim), right), ({}, not right)])
        for policy, result in decoded()
        for claim, right in _judged_claims(policy, result)
    ]
    report(f"fitted to {len(choices):,} choices and {len(claims):,} answers")
    return replace(decisions, confidences=_fitted_by_kind(claims, lambda _: UNFITTED_CONFIDENCE))


def _judged_claims(policy: _Recording, result: Resolution) -> Iterator[tuple[Claim, bool]]:
    """Pronouns are judged in every corpus. Other answers depend on its conventions, so only where those are ours."""
    held_out = policy.held_out
    spans = [held_out.wording.covered(mention.span) for mention in result.mentions]
    for mention in result.mentions:
        claim, truth = policy.claims[int(mention.confidence)], held_out.truths.get(spans[mention.id])
        if claim.kind == "pronoun" and truth and mention.entity is not None:
            chain = [spans[id] for id in result.entities[mention.entity].mentions if id < mention.id]
            yield claim, held_out.is_right(truth, chain)
    for relation, position, right in judged(held_out.key, result) if held_out.key else ():
        claim = policy.claims[int(position)]
        wanted = [_RELATIONS[claim.kind]] if claim.kind in _RELATIONS else ["identity", "first_mentions"]
        is_ours = held_out.source.scheme == "codicrac" or (held_out.source.scheme, claim.kind) == (
            "bracketed",
            "plural",
        )
        if is_ours and relation in wanted and claim.kind != "pronoun":
            yield claim, right


def _fitted_by_kind(examples: Sequence[tuple[str, Example]], unfitted: Callable[[str], Features]) -> Weights:
    by_kind = defaultdict(list)
    for kind, example in examples:
        by_kind[kind].append(example)
    return {kind: fitted(by_kind[kind], unfitted(kind)) for kind in sorted(by_kind)}


def fitted(examples: Sequence[Example], unfitted: Mapping[str, float]) -> Features:
    """The weights under which a softmax over each example's options gives the right ones the most probability."""
    options = [option for example in examples for option in example]
    names = sorted({*unfitted, *(name for features, _ in options for name in features)})
    values = np.array([[features.get(name, 0.0) for name in names] for features, _ in options])
    right = np.array([is_right for _, is_right in options])
    owner = np.repeat(np.arange(len(examples)), [len(example) for example in examples])
    prior = np.array([unfitted.get(name, 0.0) for name in names])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(values @ weights)
        everything, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = (odds / everything[owner] - odds * right / good[owner]) @ values + _PULL * (weights - prior)
        return np.log(everything / good).sum() + _PULL / 2 * np.square(weights - prior).sum(), slope

    best = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=[(-10, 10)] * len(names)).x
    return dict(zip(names, best.round(4).tolist(), strict=True))
