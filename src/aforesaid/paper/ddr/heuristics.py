"""Sections 2.4.2 and 2.4.3: the four heuristics that turn the scorer's ranking into links."""

from collections.abc import Sequence
from typing import NamedTuple

from aforesaid.paper.ddr.mention_detection import Candidate
from aforesaid.paper.ddr.recipe import Decoding
from aforesaid.paper.document import WordRange


class Scored(NamedTuple):
    """A candidate as it would be reported, and the share of the scorer's probability that it holds."""

    antecedent: Candidate
    verbal: bool
    probability: float


def choose(rankings: dict[WordRange, Sequence[Scored]], rules: Decoding) -> dict[WordRange, Scored]:
    """An antecedent for each anaphor, in text order, that the rules leave one."""
    chosen: dict[WordRange, Scored] = {}
    taken: set[Candidate] = set()
    for anaphor, candidates in rankings.items():
        ranked = sorted(candidates, key=lambda each: -each.probability)
        if rules.limit_cluster_size:
            ranked = [each for each in ranked if each.antecedent not in taken]
        if rules.remove_non_verbal:
            ranked = [each for each in ranked if each.verbal]
        if rules.keep_best:
            ranked = ranked[: rules.best]
        if rules.sort_by_distance:
            ranked.sort(key=lambda each: each.antecedent[0], reverse=True)  # the latest start first
        if ranked:
            chosen[anaphor] = ranked[0]
            taken.add(ranked[0].antecedent)
    return chosen
