"""The network on PyTorch: a model whose encoder is loaded by name, and any model while it is trained."""

import torch
from torch import Tensor

from aforesaid.joint.arrays import Array, Floats, Integers
from aforesaid.joint.backends import MentionReading, Reading
from aforesaid.joint.network.network import Network
from aforesaid.joint.pairs import Pairs
from aforesaid.joint.windows import Window


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def link_scores(network: Network, queries: Tensor, keys: Tensor, pairs: Pairs) -> Tensor:
    given = (each for each in (pairs.features, pairs.attention, pairs.attended) if each is not None)
    return network.link(queries, keys, *(torch.as_tensor(each, device=network.device) for each in given))


class TorchBackend:
    """`network` must be in evaluation mode."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.workers = 1 if network.frozen is None else network.frozen.workers

    def _tensors(self, *arrays: Array) -> list[Tensor]:
        return [torch.from_numpy(array).to(self.network.device) for array in arrays]

    @torch.no_grad()
    def read(self, window: Window) -> Reading:
        words, attention = self.network.read(window)
        scores = self.network.heads.spans(words, *self._tensors(window.spans))[:, 0]
        return Reading(words.cpu().numpy(), scores.cpu().numpy(), attention)

    @torch.no_grad()
    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> MentionReading:
        parts = self.network.heads.describe(*self._tensors(words, mentions, utterances))
        return MentionReading(*(part.cpu().numpy() for part in parts))

    @torch.no_grad()
    def link(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        asking, earlier = self._tensors(queries, keys)
        scores: Floats = link_scores(self.network, asking, earlier, pairs).cpu().numpy()
        return scores

    @torch.no_grad()
    def point(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        scores: Floats = self.network.heads.deixis(*self._tensors(queries, keys, pairs.features)).cpu().numpy()
        return scores
