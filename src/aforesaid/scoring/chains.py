"""Scoring one layer of chains, with split antecedents.

After Paun, Yu, Moosavi and Poesio, "Scoring Coreference Chains with Split-Antecedent Anaphors": a plural's chain gains
one element that stands for the set of its members. Each metric aligns the key's sets with the response's, and counts
an aligned pair as a shared mention, weighted by that same metric's score for their members.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from aforesaid.corpora.grid import Extent
from aforesaid.corpora.layers import Layer, leaves
from aforesaid.scoring import metrics
from aforesaid.scoring.counts import Counts, compare_sets
from aforesaid.scoring.metrics import Fraction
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


@dataclass
class ScoredChain:
    mentions: set[Extent] = field(default_factory=set)
    members: Members = frozenset()

    @property
    def size(self) -> int:
        return len(self.mentions) + bool(self.members)


def scored_chains(layer: Layer, *, singletons: bool = True, split_antecedents: bool = True) -> list[ScoredChain]:
    """The referring chains. Plurals with the same members are one chain, and a span counts only where it is first."""
    chains: dict[str | Members, ScoredChain] = {}
    taken: set[Extent] = set()
    for id, chain in layer.items():
        if chain.referring and (mentions := set(chain.extents) - taken):
            taken |= mentions
            parts = leaves(layer, chain.members) if split_antecedents else ()
            members = frozenset(frozenset(layer[part].extents) for part in parts)
            chains.setdefault(members or id, ScoredChain(members=members)).mentions |= mentions
    return [chain for chain in chains.values() if singletons or chain.size > 1]


def compare_chains(key: Sequence[ScoredChain], response: Sequence[ScoredChain]) -> dict[str, Counts]:
    """The counts of every metric, and under "mentions" those of mention detection."""
    overlap = Overlap.of([chain.mentions for chain in key], [chain.mentions for chain in response])
    overlap = replace(overlap, sizes=[chain.size for chain in key], other_sizes=[chain.size for chain in response])
    sets = _overlapping_sets(key, response)
    counts = {
        "mentions": compare_sets(*({each for chain in side for each in chain.mentions} for side in (key, response)))
    }
    for name, (measure, for_members) in _ONE_SIDED.items():
        aligned = _aligned(
            {pair: Counts(*for_members(each), *for_members(each.flipped())) for pair, each in sets.items()}
        )
        from_key = replace(overlap, partial={pair: each.recall for pair, each in aligned.items()})
        from_response = replace(overlap, partial={pair: each.precision for pair, each in aligned.items()}).flipped()
        counts[name] = Counts(*measure(from_key), *measure(from_response))
    for name, metric in _SYMMETRIC.items():
        aligned = _aligned({pair: metric(each) for pair, each in sets.items()})
        counts[name] = metric(replace(overlap, partial={pair: each.f1 for pair, each in aligned.items()}))
    return counts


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
