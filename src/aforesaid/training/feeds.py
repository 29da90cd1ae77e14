"""Where a network gets its input while it is trained: from the text, or from a frozen encoder's cached output."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.joint.architectures.packed.tuning import PADDED_TO
from aforesaid.joint.attention import pooling
from aforesaid.joint.network.network import FrozenEncoder, Network
from aforesaid.joint.pairs import Attention
from aforesaid.training.curriculum import Curriculum, FixedCurriculum
from aforesaid.training.frozen_cache import FrozenCache
from aforesaid.training.lessons import Lesson

_SAMPLE = 200  # windows
_SAMPLED_PAIRS = 300  # in each


class Feed:
    def __init__(self, curriculum: Curriculum) -> None:
        self.curriculum = curriculum

    def prepare_new(self, network: Network) -> None:
        """Whatever an untrained network must know of its input."""

    def read(self, network: Network, lessons: Sequence[Lesson]) -> tuple[Tensor, list[Attention | None]]:
        """The vectors of all the words, end to end, and each lesson's attention."""
        return network.read_many([lesson.window for lesson in lessons], ()), [None] * len(lessons)


class CachedFeed(Feed):
    def __init__(self, curriculum: FixedCurriculum, encoder: FrozenEncoder, cache: Path) -> None:
        super().__init__(curriculum)
        lessons = list(curriculum.all_lessons())
        self._cache = FrozenCache(encoder, cache)
        self._cache.fill(lessons)
        self._sample = lessons[:: 1 + len(lessons) // _SAMPLE]

    def prepare_new(self, network: Network) -> None:
        attention = [found.values for lesson in self._sample if (found := self._cache.attention(lesson))]
        pairs = np.concatenate([each[:: 1 + len(each) // _SAMPLED_PAIRS] for each in attention])
        network.standardise(torch.cat([self._cache.features(each) for each in self._sample]), torch.from_numpy(pairs))

    def read(self, network: Network, lessons: Sequence[Lesson]) -> tuple[Tensor, list[Attention | None]]:
        words = network.read_many([lesson.window for lesson in lessons], [*map(self._cache.features, lessons)])
        return words, [*map(self._cache.attention, lessons)]


class AdapterFeed(Feed):
    """The encoder is run at every step."""

    def __init__(self, curriculum: Curriculum, network: Network) -> None:
        super().__init__(curriculum)
        self._encoder = network.unfrozen()

    def read(self, network: Network, lessons: Sequence[Lesson]) -> tuple[Tensor, list[Attention | None]]:
        windows = [lesson.window for lesson in lessons]
        features, attention = self._encoder(windows)
        return network.read_many(windows, features), [*map(_pooled, attention, lessons)]


def _pooled(layers: Sequence[Tensor], lesson: Lesson) -> Attention | None:
    """`attention_between`, with gradients."""
    if not len(lesson.asking):
        return None
    own, askers, earlier = pooling(*lesson.subwords, lesson.asking, layers[0].shape[1])
    sums = functional.pad(torch.from_numpy(own).to(layers[0]), (0, 0, 0, -len(own) % PADDED_TO))
    means = sums / sums.sum(dim=1, keepdim=True).clamp(min=1)
    between = torch.cat([means.expand(len(layer), -1, -1).bmm(layer @ sums.T) for layer in layers])
    rows = np.stack([askers * len(sums) + earlier, earlier * len(sums) + askers], axis=1)
    values = between.flatten(1).T.contiguous().index_select(0, torch.from_numpy(rows.ravel()).to(sums.device))
    spread = (values.float() + 1e-6).sqrt() * 255 - 0.5  # bytes are rounded down
    return Attention(spread.reshape(len(rows), 2 * len(between)), len(own))  # type: ignore[arg-type]


def feed_of(network: Network, curriculum: Curriculum, cache: Path, *, adapting: bool) -> Feed:
    if network.frozen is None:
        return Feed(curriculum)
    if adapting:
        return AdapterFeed(curriculum, network)
    return CachedFeed(FixedCurriculum(**vars(curriculum)), network.frozen, cache)
