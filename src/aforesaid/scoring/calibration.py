"""Whether confidences are probabilities: how often the answers in each band of confidence are right."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.scoring.pronouns import overlap_by_half

EDGES = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 1.0)

Answers = Iterator[tuple[float, bool]]  # each one's confidence, and whether it is right
Gold = Mapping[Span, Mention]


class Band(NamedTuple):
    """The `answers` with a confidence from `low` up to `high`. Their mean confidence and accuracy are in percent."""

    low: float
    high: float
    answers: int
    confidence: float
    accuracy: float


def calibration(pairs: Sequence[tuple[Resolution, Resolution]]) -> dict[str, list[Band]]:
    """The bands that hold any answer, for each relation that the keys annotate. A pair shares its text."""
    golds = [{mention.span: mention for mention in key.mentions} for key, _ in pairs]
    tables = {}
    for name, judge in _JUDGES.items():
        if any(next(judge(key, key, gold), None) for (key, _), gold in zip(pairs, golds, strict=True)):
            tables[name] = bands_of(
                [each for pair, gold in zip(pairs, golds, strict=True) for each in judge(*pair, gold)]
            )
    return tables


def judged(key: Resolution, response: Resolution) -> Iterator[tuple[str, float, bool]]:
    """Each answer's relation, its confidence, and whether it is right."""
    gold = {mention.span: mention for mention in key.mentions}
    return ((name, *answer) for name, judge in _JUDGES.items() for answer in judge(key, response, gold))


def bands_of(answers: Sequence[tuple[float, bool]]) -> list[Band]:
    groups: list[list[tuple[float, bool]]] = [[] for _ in EDGES[1:]]
    for answer in answers:
        groups[bisect_right(EDGES[1:-1], answer[0])].append(answer)
    return [
        Band(low, high, len(group), *(round(100 * fmean(column), 2) for column in zip(*group, strict=True)))
        for (low, high), group in zip(pairwise(EDGES), groups, strict=True)
        if group
    ]


def _gold_entity(mention: Mention, gold: Gold) -> int | None:
    return gold[mention.span].entity if mention.span in gold else None


def _links(_: Resolution, response: Resolution, gold: Gold) -> Answers:
    """A later mention is right if no gold chain has more of its entity's earlier mentions than its own has."""
    for entity in response.entities:
        earlier: Counter[int] = Counter()
        for index, mention in enumerate(response.mentions[id] for id in entity.mentions):
            chain = _gold_entity(mention, gold)
            if index:
                yield mention.confidence, chain is not None and 0 < earlier[chain] == max(earlier.values(), default=0)
            if chain is not None:
                earlier[chain] += 1


def _first_mentions(key: Resolution, response: Resolution, gold: Gold) -> Answers:
    firsts = {key.mentions[entity.mentions[0]].span for entity in key.entities}
    for mention in (response.mentions[entity.mentions[0]] for entity in response.entities):
        yield mention.confidence, mention.span in firsts


def _plurals(key: Resolution, response: Resolution, gold: Gold) -> Answers:
    """A plural's first mention is right if its members pair off with those of its gold entity."""
    for entity in (entity for entity in response.entities if entity.members):
        anaphor = response.mentions[entity.mentions[0]]
        chain = _gold_entity(anaphor, gold)
        wanted = set() if chain is None else set(key.entities[chain].members)
        found = [
            wanted & {_gold_entity(response.mentions[id], gold) for id in response.entities[member].mentions}
            for member in entity.members
        ]
        yield anaphor.confidence, all(found) and set().union(*found) == wanted


def _deixis(key: Resolution, response: Resolution, _: Gold) -> Answers:
    antecedents = {key.mentions[link.mention].span: link.antecedent for link in key.deixis}
    for link in response.deixis:
        wanted = antecedents.get(response.mentions[link.mention].span, ())
        yield link.confidence, any(overlap_by_half(one.span, other.span) for one in link.antecedent for other in wanted)


def _bridging(key: Resolution, response: Resolution, gold: Gold) -> Answers:
    def ends(result: Resolution, mention: int, anchor: int) -> tuple[Span, int | Span]:
        chain = _gold_entity(result.mentions[anchor], gold)
        return result.mentions[mention].span, result.mentions[anchor].span if chain is None else chain

    wanted = {ends(key, link.mention, link.anchor) for link in key.bridging}
    for link in response.bridging:
        yield link.confidence, ends(response, link.mention, link.anchor) in wanted


def _non_referring(_: Resolution, response: Resolution, gold: Gold) -> Answers:
    for mention in response.mentions:
        if mention.entity is None:
            yield mention.confidence, mention.span in gold and gold[mention.span].entity is None


_JUDGES: dict[str, Callable[[Resolution, Resolution, Gold], Answers]] = {
    "identity": _links,
    "first_mentions": _first_mentions,
    "split_antecedents": _plurals,
    "deixis": _deixis,
    "bridging": _bridging,
    "non_referring": _non_referring,
}
