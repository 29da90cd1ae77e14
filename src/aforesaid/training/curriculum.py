"""Which documents an epoch holds, and in what form."""

import random
from collections.abc import Sequence

from aforesaid.joint.settings import NetworkSettings
from aforesaid.joint.windows import Subwords
from aforesaid.training.documents import Document
from aforesaid.training.lessons import Lesson, lessons_of
from aforesaid.training.recipe import Fitting
from aforesaid.training.variation import vary

_LIVE_SHARE = 0.15  # of short documents that are read a turn at a time
_SHORT = 120  # words


class Curriculum:
    """A frozen encoder's windows are the same in every epoch, so that they are encoded once."""

    def __init__(
        self, documents: Sequence[Document], subwords: Subwords, network: NetworkSettings, fitting: Fitting
    ) -> None:
        self.documents = documents
        self.subwords = subwords
        self.network = network
        self.fitting = fitting

    def fixed(self, document: Document) -> list[Lesson]:
        return lessons_of(document, self.subwords, size=self.network.window, context=self.network.context)

    def epoch(self, epoch: int, rng: random.Random) -> list[list[Lesson]]:
        along = epoch / max(1, self.fitting.epochs - 1)
        drawn = []
        for document in self.documents:
            first, final = document.source.passes, document.source.final_passes
            passes = first if final is None else first + along * (final - first)
            drawn += [document] * int(passes + rng.random())
        return [self.fixed(each) if self.network.frozen_layers else self._varied(each, rng) for each in drawn]

    def _varied(self, document: Document, rng: random.Random) -> list[Lesson]:
        if rng.random() < self.fitting.variation:
            document = vary(document, rng)
        if len(document.words) < _SHORT and rng.random() < _LIVE_SHARE:
            return lessons_of(document, self.subwords, size=0, context=self.network.live_context)
        size = round(self.network.window * rng.uniform(0.5, 1.1))
        return lessons_of(document, self.subwords, size=size, context=self.network.context)
