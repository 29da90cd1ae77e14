"""Scoring one layer of chains, with split antecedents.

After Paun, Yu, Moosavi and Poesio, "Scoring Coreference Chains with Split-Antecedent Anaphors": a plural's chain gains
one element that stands for the set of its members. Each metric aligns the key's sets with the response's, and counts
an aligned pair as a shared mention, weighted by that same metric's score for their members.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from aforesaid.corpora.grid import Extent
from aforesaid.corpora.layers import Layer, leaves
from aforesaid.scoring import metrics
from aforesaid.scoring.counts import Counts, compare_sets
from aforesaid.scoring.metrics import Fraction
from aforesaid.scoring.official_order import mentions_after_set
from aforesaid.scoring.overlap import Overlap, Pair, best_matching

Members = frozenset[frozenset[Extent]]
OneSided = Callable[[Overlap], Fraction]

# For each, the metric, and its form for comparing the members of two sets.
_ONE_SIDED: dict[str, tuple[OneSided, OneSided]] = {
    "muc": (metrics.muc, metrics.muc_with_singletons),
    "bcubed": (metrics.bcubed, metrics.bcubed),
    "lea": (metrics.lea, metrics.lea),
}
_SYMMETRIC: dict[str, Callable[[Overlap], Counts]] = {
    "ceafe": metrics.ceafe,
    "ceafm": metrics.ceafm,
    "blanc_links": metrics.blanc_links,
    "blanc_gaps": metrics.blanc_gaps,
}


@dataclass(frozen=True)
class ScoredChain:
    """`later` are the mentions that follow the set of `members` in the official order."""

    mentions: frozenset[Extent]
    members: Members
    later: frozenset[Extent]

    @property
    def size(self) -> int:
        return len(self.mentions) + bool(self.members)


def scored_chains(layer: Layer, *, singletons: bool = True, split_antecedents: bool = True) -> list[ScoredChain]:
    """The referring chains. Plurals with the same members are one chain, and a span counts only where it is first."""
    groups: dict[tuple[str | None, Members], list[set[Extent]]] = defaultdict(list)
    taken: set[Extent] = set()
    for id, chain in layer.items():
        if chain.referring and (mentions := set(chain.extents) - taken):
            taken |= mentions
            parts = leaves(layer, chain.members) if split_antecedents else ()
            members = frozenset(frozenset(layer[part].extents) for part in parts)
            groups[None if members else id, members].append(mentions)
    chains = (
        ScoredChain(
            frozenset().union(*group), members, frozenset(mentions_after_set(group, members) if members else ())
        )
        for (_, members), group in groups.items()
    )
    return [chain for chain in chains if singletons or chain.size > 1]


def compare_chains(key: Sequence[ScoredChain], response: Sequence[ScoredChain]) -> dict[str, Counts]:
    """The counts of every metric, and under "mentions" those of mention detection."""
    from_key, from_response = _overlap(key, response), _overlap(response, key)
    sets = _overlapping_sets(key, response)
    identical = {(one, other): 1.0 for one, other in sets if key[one].members == response[other].members}
    mentions = ({each for chain in side for each in chain.mentions} for side in (key, response))
    counts = {"mentions": compare_sets(*mentions)}
    for name, (measure, for_members) in _ONE_SIDED.items():
        aligned = _aligned(
            {pair: Counts(*for_members(each), *for_members(each.flipped())) for pair, each in sets.items()}
        )
        recall = {pair: each.recall for pair, each in aligned.items()}
        precision = {(other, one): each.precision for (one, other), each in aligned.items()}
        counts[name] = Counts(
            *measure(replace(from_key, partial=recall)), *measure(replace(from_response, partial=precision))
        )
    for name, metric in _SYMMETRIC.items():
        aligned = _aligned({pair: metric(each) for pair, each in sets.items()})
        credit = {pair: each.f1 for pair, each in aligned.items()}
        matched = {one for one, _ in credit}
        credit |= {pair: full for pair, full in identical.items() if pair[0] not in matched}
        counts[name] = metric(replace(from_key, partial=credit, identical=identical))
    return counts


def _overlap(chains: Sequence[ScoredChain], others: Sequence[ScoredChain]) -> Overlap:
    mentions = [chain.mentions for chain in others]
    return Overlap(
        sizes=[chain.size for chain in chains],
        other_sizes=[chain.size for chain in others],
        shared=Overlap.of([chain.mentions for chain in chains], mentions).shared,
        later=Overlap.of([chain.later for chain in chains], mentions).shared,
    )


def _overlapping_sets(key: Sequence[ScoredChain], response: Sequence[ScoredChain]) -> dict[Pair, Overlap]:
    keys, responses = (
        [(index, list(chain.members), set().union(*chain.members)) for index, chain in enumerate(side) if chain.members]
        for side in (key, response)
    )
    return {
        (one, other): Overlap.of(members, other_members)
        for one, members, mentions in keys
        for other, other_members, other_mentions in responses
        if not mentions.isdisjoint(other_mentions)
    }


def _aligned(scores: dict[Pair, Counts]) -> dict[Pair, Counts]:
    return {pair: scores[pair] for pair in best_matching({pair: each.f1 for pair, each in scores.items() if each.f1})}
