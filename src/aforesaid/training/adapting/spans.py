"""Fitting the span scorer to phrases that it missed. All other spans are held to the base model's scores."""

import copy
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.joint.arrays import Flags, Floats, Integers
from aforesaid.joint.network.heads import SpanScorer
from aforesaid.training.adapting.corrections import is_among
from aforesaid.training.adapting.reading import Text, start_of
from aforesaid.training.data.documents import Range

_TUNED = "ends.2.weight"
_RATE = 3e-4
_ROUNDS, _STEPS = 20, 10
_SHORT, _OTHERS = 3, 3  # windows in a step
_LEAST_SCORE = 2.0  # that a wanted phrase should get
_LEAD = 1.5  # by which it should beat a span that could displace it
_SLACK = 1.0  # by which it may fall short of either
_WEIGHT = 3.0  # of a wanted phrase, where any other span has 1
_ORDER_WEIGHT = 0.1  # of likely spans' own scores, since of two sure readings of a phrase the surer wins


class _Sample(NamedTuple):
    """A window, the base model's scores of its spans, and the rows of those that corrections want."""

    words: Tensor
    spans: Tensor
    before: Tensor
    wanted: Tensor
    rivals: Tensor  # (wanted, spans)

    def shortfalls(self, scores: Tensor) -> Tensor:
        rivals = torch.where(self.rivals, scores.detach(), -torch.inf).amax(dim=1)
        return ((rivals + _LEAD).clamp(min=_LEAST_SCORE) - scores[self.wanted]).relu()

    def loss(self, scores: Tensor) -> Tensor:
        drift = functional.binary_cross_entropy_with_logits(scores, self.before.sigmoid(), reduction="none")
        drift = drift + _ORDER_WEIGHT * (scores - self.before).square() * (self.before > 0)
        return drift.index_fill(0, self.wanted, 0).sum() + _WEIGHT * self.shortfalls(scores).sum()


def span_changes(texts: Sequence[Text], replay: Sequence[Text], base: SpanScorer) -> dict[str, Floats]:
    """There are none unless a phrase was missed."""
    if all(_wanted(text) <= _found(text) for text in texts):
        return {}
    samples = [sample for text in (*texts, *replay) for sample in _samples(text, base)]
    scorer, rng = copy.deepcopy(base), random.Random(0)
    tuned = scorer.get_parameter(_TUNED).requires_grad_()
    optimiser = torch.optim.Adam([tuned], _RATE)

    def scores(sample: _Sample) -> Tensor:
        of_schemes: Tensor = scorer(sample.words, sample.spans)
        return of_schemes[:, 0]

    for _ in range(_ROUNDS):
        with torch.no_grad():
            short = [each for each in samples if len(each.wanted) and each.shortfalls(scores(each)).max() > _SLACK]
        if not short:
            break
        for _ in range(_STEPS):
            optimiser.zero_grad()
            for sample in rng.sample(short, min(_SHORT, len(short))) + rng.choices(samples, k=_OTHERS):
                sample.loss(scores(sample)).backward()
            optimiser.step()
    return {f"heads.spans.{_TUNED}": (tuned - base.get_parameter(_TUNED)).detach().numpy()}


def _found(text: Text) -> set[Range]:
    return {words for passage in text.passages for words in text.ranges(passage)}


def _wanted(text: Text) -> set[Range]:
    """The checked mentions that refer, and the phrase that each goes back to, unless it was found with other bounds."""
    found, corrections = _found(text), [each for each in text.transcript.corrections if each.refers]
    phrases = {phrase for each in corrections for phrase in each.phrases[-1:]}
    return {each.words for each in corrections} | {
        each for each in phrases if each in found or not is_among(each, found)
    }


def _samples(text: Text, base: SpanScorer) -> Iterator[_Sample]:
    everywhere = np.array(sorted(_wanted(text)), np.int64).reshape(-1, 2)
    for passage, vectors in zip(text.passages, text.words, strict=True):
        window = passage.window
        if not len(window.spans):
            continue
        own = everywhere - start_of(window)
        is_wanted = _is_in(window.spans, window.trimmed(own[(own[:, 0] >= 0) & (own[:, 1] < len(vectors))]))
        is_found = _is_in(window.spans, passage.spans)
        rivals = (
            _in_conflict(window.spans[is_wanted], window.spans) & ~is_wanted & ~(is_found[is_wanted, None] & is_found)
        )
        words, spans = torch.from_numpy(vectors), torch.from_numpy(window.spans)
        wanted = torch.from_numpy(np.flatnonzero(is_wanted))
        yield _Sample(words, spans, base(words, spans)[:, 0], wanted, torch.from_numpy(rivals))


def _is_in(spans: Integers, others: Integers) -> Flags:
    return np.asarray((spans[:, None] == others).all(axis=2).any(axis=1))


def _in_conflict(spans: Integers, others: Integers) -> Flags:
    """(spans, others): whether the two cross or start together, so that perhaps only one can be a mention."""
    (start, end), (first, last) = spans.T[:, :, None], others.T
    crossing = ((first < start) & (start <= last) & (last < end)) | ((start < first) & (first <= end) & (end < last))
    return np.asarray(crossing | (first == start))
