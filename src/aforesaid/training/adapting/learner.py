"""Fitting a model in rounds, until its corrections hold in the decoder and with the weights as they will be stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from aforesaid import joint
from aforesaid.joint.architectures import networks
from aforesaid.joint.folders import Model
from aforesaid.joint.resolver import JointResolver
from aforesaid.training.adapting.corrections import Transcript
from aforesaid.training.adapting.links import LinkFitter
from aforesaid.training.adapting.questions import questions_of
from aforesaid.training.adapting.reading import Text, read, verdicts
from aforesaid.training.adapting.spans import span_changes
from aforesaid.training.adapting.storing import with_changes
from aforesaid.training.data.bracketed import read_bracketed
from aforesaid.training.data.documents import Wording
from aforesaid.training.progress import report

REPLAY = Path(__file__).with_name("replay.txt")

_MOST_ROUNDS = 8
_PATIENCE = 4  # rounds that may go by with no gain
_TOLERATED = 0.05  # the share of the base model's mistakes that may be left


@dataclass(frozen=True)
class Adapted:
    model: Model
    resolver: JointResolver
    finds_more: bool  # its mentions are not the base model's

    def reading(self, texts: Sequence[Text]) -> list[Text]:
        """Texts that the base model read, as this one reads them."""
        if self.finds_more:
            return read([text.transcript for text in texts], self.resolver, "finding the missed phrases")
        return [text.described(self.resolver.backend) for text in texts]


class Learner:
    """A base model, which has read the replayed text. Each `fit` starts from it."""

    def __init__(self, model: Model, threads: int | None = None) -> None:
        if threads is not None:
            torch.set_num_threads(threads)
        self.model, self.threads = model, threads
        self.resolver = joint.resolver_of(model, threads=threads)
        network = networks(model.settings.architecture).restore(model.settings, model.weights(), torch.device("cpu"))
        self.network = network.eval().requires_grad_(False)
        dialogues = [each.dialogue for each in read_bracketed(REPLAY)]
        self.replay = read(
            [Transcript(each, Wording(each)) for each in dialogues], self.resolver, "reading the replay text"
        )

    def fit(self, texts: Sequence[Text]) -> tuple[Adapted, list[bool]]:
        """The best round's model, and whether each correction holds in it. `texts` are as the base model read them."""
        start = Adapted(self.model, self.resolver, finds_more=False)
        if changes := span_changes(texts, self.replay, self.network.heads.spans):
            start = self._opened(with_changes(self.model, changes), finds_more=True)
            texts = start.reading(texts)
        fitter, holding = self._fitter(texts, start.resolver), verdicts(texts, start.resolver)
        tolerated = _TOLERATED * holding.count(False)
        best, best_holding, best_round = start, holding, 0
        for number in range(1, _MOST_ROUNDS + 1):
            adapted = self._opened(with_changes(start.model, fitter.fit(holding)), finds_more=start.finds_more)
            holding = verdicts((text.described(adapted.resolver.backend) for text in texts), adapted.resolver)
            report(f"round {number}: {sum(holding):,} of {len(holding):,} hold")
            if sum(holding) > sum(best_holding) or all(holding):
                best, best_holding, best_round = adapted, holding, number
            if holding.count(False) <= tolerated or number - best_round >= _PATIENCE:
                break
        return best, best_holding

    def _opened(self, model: Model, *, finds_more: bool) -> Adapted:
        return Adapted(model, joint.resolver_of(model, threads=self.threads), finds_more)

    def _fitter(self, texts: Sequence[Text], resolver: JointResolver) -> LinkFitter:
        questions, keys = questions_of([*texts, *self.replay], resolver, self.network)
        own = sum(len(passage.spans) for text in texts for passage in text.passages)
        corrections = [each for text in texts for each in text.transcript.corrections]
        return LinkFitter(self.network, questions, keys, corrections, torch.arange(len(questions.form)) >= own)
