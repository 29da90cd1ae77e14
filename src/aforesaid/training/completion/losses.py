"""The loss of a few examples: their words, their phrases in a random order, "nothing more", and each phrase's site."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from aforesaid.completion.network import Network
from aforesaid.english.joins import JOINS
from aforesaid.joint.network.pretrained import mixed_precision
from aforesaid.training.completion.examples import Example

_JOIN_WEIGHT = 0.3
_WORD_WEIGHT = 0.4
_PADDED_TO = 64  # words; bfloat16 kernels are compiled anew for each shape


def losses_of(network: Network, examples: Sequence[Example], rng: random.Random) -> dict[str, Tensor]:
    lengths = [len(example.given.words) for example in examples]
    lengths.append(_PADDED_TO - sum(lengths) % _PADDED_TO)
    parts = map(np.concatenate, zip(*(example.given[:3] for example in examples), strict=True))
    words, attention, traits = (torch.from_numpy(np.pad(part, ((0, lengths[-1]), (0, 0)))) for part in parts)
    with mixed_precision(words.device):
        states = network.read(words, attention, traits, lengths).float()
        wanted = network.wanted(states).float()
    losses = defaultdict(list)
    for example, own, scores in zip(examples, states.split(lengths), wanted.split(lengths), strict=False):
        losses["words"].append(_WORD_WEIGHT * _word_loss(example, scores))
        for name, loss in _losses(network, example, own, rng):
            losses[name].append(loss)
    return {name: torch.stack(each).sum() / len(examples) for name, each in losses.items()}


def _word_loss(example: Example, scores: Tensor) -> Tensor:
    """A stem's odds are the sum of those of its words."""
    wanted = torch.from_numpy(example.wanted).float()
    odds = torch.zeros_like(wanted).index_add(0, torch.from_numpy(example.stems), scores.clamp(-20, 20).exp())
    return functional.binary_cross_entropy_with_logits(odds[1:].log(), wanted[1:], reduction="sum")


def _losses(network: Network, example: Example, states: Tensor, rng: random.Random) -> Iterator[tuple[str, Tensor]]:
    phrases, likeness, sites = map(torch.from_numpy, example.given[3:])
    vectors, turn = network.describe(states, phrases, likeness), states[example.start :]
    left = list(zip(example.alignment.targets, example.akin, strict=True))
    rng.shuffle(left)
    taken, is_said = torch.zeros(network.width), np.zeros(len(phrases), bool)
    while left or example.alignment.is_whole:
        scores = network.pick(turn, vectors, taken)
        chances = (scores - 1e4 * torch.from_numpy(np.append(False, is_said))).log_softmax(dim=0)
        if not left:
            yield "end", -chances[0]
            return
        exact = [1 + phrase for target, _ in left for phrase in target.phrases]
        near = 1 + np.flatnonzero(np.any([akin for _, akin in left], axis=0))
        yield "phrase", -chances[exact].logsumexp(dim=0) / 2
        yield "thing", -chances[near].logsumexp(dim=0) / 2
        target, akin = left.pop()
        vector = vectors[max(target.phrases, key=lambda phrase: scores[1 + phrase].item())]
        if target.site is not None:
            fits = network.place(states, sites, vector)
            yield "site", -fits[:, 0].log_softmax(dim=0)[target.site] / 2
            for join, own in zip(target.joins, fits[target.site, 1:].split([*map(len, JOINS)]), strict=True):
                if join is not None:
                    yield "joins", -_JOIN_WEIGHT * own.log_softmax(dim=0)[join]
        taken, is_said = taken + vector, is_said | akin
