"""What the network is told about a pair besides the two vectors. Training and decoding both put pairs together here."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from aforesaid.joint.arrays import Array, Flags, Integers
from aforesaid.joint.features import DEIXIS_REACH, FORMS, HE, IT, ME, THAT, THEY, MentionFacts, UtteranceFacts
from aforesaid.joint.settings import Inputs, Steps

Part = tuple[Array, int]  # of a feature: its values, and how many there can be

_FAMILIES = (ME, HE, IT, THEY, THAT)  # full phrases come before these


class Attention(NamedTuple):
    """An encoder's attention between each asking mention and the earlier ones that were in its window."""

    values: Array  # bytes: (pairs, 2 * heads), in the order of rows
    visible: int  # how many of the candidates, counted from the last, were in the window


class Pairs(NamedTuple):
    features: Integers  # (features, mentions, candidates)
    allowed: Flags  # (mentions, candidates)
    attention: Array | None = None
    attended: Integers | None = None  # each pair's row of `attention`, counted from 1, or 0 if it has none


class _Grid:
    """The facts of mentions down and of candidates across, and the parts that features are made of."""

    def __init__(self, mentions: Sequence[MentionFacts], candidates: Sequence[MentionFacts], steps: Steps) -> None:
        self.new = MentionFacts(*np.array(mentions).T[:, :, None])
        self.old = MentionFacts(*np.array(candidates).T[:, None, :])
        self.steps = steps
        self.earlier = np.less(self.old.number, self.new.number)
        self.speakers = _speakers(self.new.speaker, self.old.speaker)
        self.same_head = _flag(np.equal(self.new.head, self.old.head))
        self.utterances = _step(self.new.utterance - self.old.utterance, steps.utterances)
        self.turns = _step(self.new.turn - self.old.turn, steps.turns)

    @cached_property
    def family(self) -> Part:
        return _step(self.new.form, _FAMILIES)

    @cached_property
    def full(self) -> Part:
        return _flag(np.less(self.old.form, ME))

    @cached_property
    def overlap(self) -> Part:
        new, old = self.new, self.old
        shared = np.bitwise_and(new.content, old.content)
        overlap = np.where(shared == 0, 0, 1 + (shared == new.content) + 2 * (shared == old.content))
        return np.where(new.text == old.text, 5, overlap), 6


def _distance(grid: _Grid) -> list[Part]:
    return [_step(grid.new.number - grid.old.number, grid.steps.mentions), grid.utterances]


def _forms(grid: _Grid) -> list[Part]:
    return [(np.asarray(grid.new.form), FORMS), (np.asarray(grid.old.form), FORMS), grid.speakers]


def _wording(grid: _Grid) -> list[Part]:
    new, old = grid.new, grid.old
    nesting = np.where(new.end <= old.end, 1 + (new.end == old.end), 3 * (new.start - old.end <= 2))
    return [grid.overlap, (nesting, 4), grid.same_head]


def _voices(grid: _Grid) -> list[Part]:
    return [grid.turns, grid.speakers, _flag(grid.new.quoted), _flag(grid.old.quoted)]


def _words_between(grid: _Grid) -> list[Part]:
    return [_step(grid.new.start - grid.old.end, grid.steps.words), grid.family, grid.full]


def _turns_between(grid: _Grid) -> list[Part]:
    return [grid.turns, grid.speakers, grid.family, grid.full]


def _times_said(grid: _Grid) -> list[Part]:
    """How often the candidate's head word has been said so far, and whether this was the last time."""
    _, heads = np.unique(np.ravel(grid.old.head), return_inverse=True)
    counts = np.cumsum(heads[:, None] == np.arange(heads.max() + 1), axis=0)  # up to and with each candidate
    so_far = counts[grid.earlier.sum(axis=1) - 1][:, heads]
    is_latest = so_far == counts[np.arange(len(heads)), heads]
    return [_step(so_far, grid.steps.times_said), _flag(is_latest), grid.family, grid.full]


def _names(grid: _Grid) -> list[Part]:
    return [
        grid.overlap,
        grid.same_head,
        _flag(grid.new.proper),
        _flag(grid.old.proper),
        _step(grid.utterances[0], [4]),
    ]


BASIC_FEATURES = (_distance, _forms, _wording, _voices)
MORE_FEATURES: dict[str, Callable[[_Grid], list[Part]]] = {
    "words_between": _words_between,
    "turns_between": _turns_between,
    "times_said": _times_said,
    "names": _names,
}


def mention_pairs(
    mentions: Sequence[MentionFacts], candidates: Sequence[MentionFacts], inputs: Inputs, attention: Attention | None
) -> Pairs:
    """`candidates` are in text order, and end with all the mentions of the window. The earlier ones are allowed."""
    grid = _Grid(mentions, candidates, inputs.steps)
    features = _combined(_pair_parts(grid, inputs), grid.earlier.shape)
    if attention is None:
        return Pairs(features, grid.earlier)
    seen = grid.earlier & (np.arange(len(candidates)) >= len(candidates) - attention.visible)
    return Pairs(features, grid.earlier, attention.values, seen.cumsum(dtype=np.int64).reshape(seen.shape) * seen)


def utterance_pairs(mentions: Sequence[MentionFacts], utterances: Sequence[UtteranceFacts], inputs: Inputs) -> Pairs:
    """For discourse deixis. The utterances within each mention's reach are allowed."""
    parts, reachable = _deixis_parts(mentions, utterances, inputs.steps)
    return Pairs(_combined(parts, reachable.shape), reachable)


def feature_sizes(inputs: Inputs) -> tuple[list[int], list[int]]:
    """How many values each feature has: those of two mentions, and those of a mention and an utterance."""
    mention, utterance = MentionFacts(*[0] * len(MentionFacts._fields)), UtteranceFacts(0, 0, 0, 0, 0, 0)
    of_mentions = _pair_parts(_Grid([mention], [mention], inputs.steps), inputs)
    of_utterances, _ = _deixis_parts([mention], [utterance], inputs.steps)
    return [_size(parts) for parts in of_mentions], [_size(parts) for parts in of_utterances]


def _pair_parts(grid: _Grid, inputs: Inputs) -> list[list[Part]]:
    return [feature(grid) for feature in (*BASIC_FEATURES, *map(MORE_FEATURES.__getitem__, inputs.more_features))]


def _deixis_parts(
    mentions: Sequence[MentionFacts], utterances: Sequence[UtteranceFacts], steps: Steps
) -> tuple[list[list[Part]], Flags]:
    by_number = {utterance.number: utterance for utterance in utterances}
    own = UtteranceFacts(*np.array([by_number[mention.utterance] for mention in mentions]).T[:, :, None])
    old = UtteranceFacts(*np.array(utterances).T[:, None, :])
    distance = np.where(own.number == old.number, 0, own.rank + own.filler - old.rank)
    reachable = (own.number == old.number) | ((old.number < own.number) & (old.filler == 0) & (distance < DEIXIS_REACH))
    distance = distance.clip(0, DEIXIS_REACH - 1)
    near = np.minimum(distance, 2), 3
    position = np.array([mention.start for mention in mentions])[:, None] - own.start
    parts = [
        [(distance, DEIXIS_REACH), _speakers(own.speaker, old.speaker)],
        [_step(old.length, steps.lengths), near],
        [_step(position + 1, steps.lengths), near],
    ]
    return parts, np.asarray(reachable)


def _combined(features: list[list[Part]], shape: tuple[int, ...]) -> Integers:
    """One number for each combination of a feature's parts."""
    combined = np.zeros((len(features), *shape), np.int64)
    for numbers, parts in zip(combined, features, strict=True):
        for values, size in parts:
            numbers *= size
            numbers += values
    return combined


def _size(parts: list[Part]) -> int:
    return prod(size for _, size in parts)


def _speakers(first: int, second: int) -> Part:
    """0 for different speakers, 1 for the same, and 2 where one is unknown."""
    return np.where(np.minimum(first, second) < 0, 2, np.equal(first, second)), 3


def _flag(values: int | Array) -> Part:
    return np.asarray(values), 2


def _step(values: int | Array, steps: Sequence[int]) -> Part:
    buckets = np.searchsorted(steps, np.arange(steps[-1] + 1), side="right")
    return buckets.take(values, mode="clip"), len(steps) + 1
