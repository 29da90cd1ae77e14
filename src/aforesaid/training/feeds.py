"""Where a network gets its input while it is trained: from the text, or from a frozen encoder's cached output."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from aforesaid.joint.network.network import FrozenEncoder, Network
from aforesaid.joint.pairs import Attention
from aforesaid.joint.settings import Inputs
from aforesaid.joint.windows import Subwords
from aforesaid.training.curriculum import Curriculum, FixedCurriculum
from aforesaid.training.data.documents import Document
from aforesaid.training.frozen_cache import FrozenCache
from aforesaid.training.lessons import Lesson
from aforesaid.training.recipe import Fitting

_SAMPLE = 200  # windows
_SAMPLED_PAIRS = 300  # in each


class Feed:
    def __init__(self, curriculum: Curriculum) -> None:
        self.curriculum = curriculum

    def prepare_new(self, network: Network) -> None:
        """Whatever an untrained network must know of its input."""

    def words(self, network: Network, lessons: Sequence[Lesson]) -> Tensor:
        return network.read_many([lesson.window for lesson in lessons], ())

    def attention(self, lesson: Lesson) -> Attention | None:
        return None


class CachedFeed(Feed):
    def __init__(self, curriculum: FixedCurriculum, encoder: FrozenEncoder, cache: Path) -> None:
        super().__init__(curriculum)
        lessons = list(curriculum.all_lessons())
        self._cache = FrozenCache(encoder, cache)
        self._cache.fill(lessons)
        self._sample = lessons[:: 1 + len(lessons) // _SAMPLE]

    def prepare_new(self, network: Network) -> None:
        attention = [found.values for lesson in self._sample if (found := self.attention(lesson))]
        pairs = np.concatenate([each[:: 1 + len(each) // _SAMPLED_PAIRS] for each in attention])
        network.standardise(torch.cat([self._cache.features(each) for each in self._sample]), torch.from_numpy(pairs))

    def words(self, network: Network, lessons: Sequence[Lesson]) -> Tensor:
        return network.read_many([lesson.window for lesson in lessons], [*map(self._cache.features, lessons)])

    def attention(self, lesson: Lesson) -> Attention | None:
        return self._cache.attention(lesson)


def feed_of(
    network: Network, documents: Sequence[Document], subwords: Subwords, inputs: Inputs, fitting: Fitting, cache: Path
) -> Feed:
    if network.frozen is None:
        return Feed(Curriculum(documents, subwords, inputs, fitting))
    return CachedFeed(FixedCurriculum(documents, subwords, inputs, fitting), network.frozen, cache)
