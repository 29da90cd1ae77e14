"""Which documents an epoch holds, and in what form."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from aforesaid.joint.settings import Inputs
from aforesaid.joint.windows import Subwords
from aforesaid.training.data.documents import Document
from aforesaid.training.data.variation import vary
from aforesaid.training.lessons import Lesson, lessons_of
from aforesaid.training.recipe import Fitting

_LIVE_SHARE = 0.15  # of short documents that are read a turn at a time
_SHORT = 120  # words


@dataclass
class Curriculum:
    """Each epoch varies the documents and their windows anew."""

    documents: Sequence[Document]
    subwords: Subwords
    inputs: Inputs
    fitting: Fitting

    def epoch(self, epoch: int, rng: random.Random) -> list[list[Lesson]]:
        """Under a fraction of a pass documents take turns, so that none comes twice before all have come once."""
        drawn, turns = [], random.Random(0)
        for document in self.documents:
            before = turns.random() + sum(self._passes(document, each) for each in range(epoch))
            drawn += [document] * (int(before + self._passes(document, epoch)) - int(before))
        return [self._lessons(document, rng) for document in drawn]

    def _passes(self, document: Document, epoch: int) -> float:
        first, final = document.source.passes, document.source.final_passes
        return first if final is None else first + (final - first) * epoch / max(1, self.fitting.epochs - 1)

    def _lessons(self, document: Document, rng: random.Random) -> list[Lesson]:
        document = self._varied(document, rng) or document
        by_turn = len(document.words) < _SHORT and rng.random() < _LIVE_SHARE
        inputs = replace(self.inputs, window=round(self.inputs.window * rng.uniform(0.5, 1.1)))
        return lessons_of(document, self.subwords, inputs, by_turn=by_turn)

    def _varied(self, document: Document, rng: random.Random) -> Document | None:
        share = self.fitting.variation if document.source.variation is None else document.source.variation
        return vary(document, rng) if rng.random() < share else None


class FixedCurriculum(Curriculum):
    """A document has the same one or two forms in every epoch, so that a frozen encoder reads each only once."""

    def all_lessons(self) -> Iterator[Lesson]:
        for document in self.documents:
            for form in self._forms(document):
                yield from lessons_of(form, self.subwords, self.inputs)

    def _lessons(self, document: Document, rng: random.Random) -> list[Lesson]:
        return lessons_of(rng.choice(self._forms(document)), self.subwords, self.inputs)

    def _forms(self, document: Document) -> list[Document]:
        varied = self._varied(document, random.Random(" ".join(document.words[:100])))
        return [document] if varied is None else [document, varied]
