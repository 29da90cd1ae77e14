"""The network on PyTorch: the accurate model, and any model while it is trained."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from aforesaid.joint.arrays import Floats, Integers
from aforesaid.joint.backends import Description, Reading
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.network.frozen import FrozenEncoder, attention_between
from aforesaid.joint.network.network import FrozenNetwork, Network
from aforesaid.joint.windows import Window


class TorchBackend:
    """`network` must be in evaluation mode. A FrozenNetwork needs its `encoder`."""

    workers = 1  # PyTorch has threads of its own

    def __init__(self, network: Network, encoder: FrozenEncoder | None = None) -> None:
        self.network = network
        self.encoder = encoder
        self.device = network.heads.traits.weight.device

    def _tensors(self, *arrays: Floats | Integers) -> list[Tensor]:
        return [torch.from_numpy(array).to(self.device) for array in arrays]

    @torch.no_grad()
    def read(self, window: Window) -> Reading:
        ids, firsts, spans = self._tensors(window.ids, window.firsts, window.spans)
        attention = None
        if self.encoder is None:
            words = self.network.reader(ids, firsts)
        else:
            features, maps = self.encoder.read(window)
            words, attention = self.network.reader([features]), (maps, window.origin)
        return Reading(words.cpu().numpy(), self.network.heads.spans(words, spans)[:, 0].cpu().numpy(), attention)

    @torch.no_grad()
    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> Description:
        parts = self.network.heads.describe(*self._tensors(words, mentions, utterances))
        return Description(*(part.cpu().numpy() for part in parts))

    @torch.no_grad()
    def link(
        self, queries: Floats, keys: Floats, features: Integers, attention: Any, candidates: Sequence[MentionFacts]
    ) -> Floats:
        extra = None
        if isinstance(self.network, FrozenNetwork):
            maps, origin = attention
            extra = self.network.attended(attention_between(maps, origin, candidates, len(queries)), len(candidates))
        scores: Floats = self.network.heads.links(*self._tensors(queries, keys, features), extra).cpu().numpy()
        return scores

    @torch.no_grad()
    def point(self, queries: Floats, keys: Floats, features: Integers) -> Floats:
        scores: Floats = self.network.heads.deixis(*self._tensors(queries, keys, features)).cpu().numpy()
        return scores
