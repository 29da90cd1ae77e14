"""Section 2.1.3: a channel for each embedding, the feed-forward network over them, and the referring classifier."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.paper.wcs.animacy import AnimacyClassifier
from aforesaid.paper.wcs.features import Features
from aforesaid.paper.wcs.recipe import Model

GIVEN, DETECTED = 0, 1  # the referring classifier's two outputs

_POSITION_WIDTH = 200  # footnote 8
_HIDDEN = 96
_DISTANCE_BOUNDS = torch.tensor([0, 1, 2, 3, 4, 6, 9, 14, 22, 35, 60, 100])
_DISTANCE_WIDTH = 2 * (len(_DISTANCE_BOUNDS) + 1)
_LOUDNESS = 8.0  # Adam moves every weight alike, so a lone number must be large to count beside hundreds


class Channel(nn.Module):
    """A linear layer over a mention's embedding joined to a member's, in two halves so that the first is run once."""

    def __init__(self, width: int, output: int) -> None:
        super().__init__()
        self.mention = nn.Linear(width, output)
        self.member = nn.Linear(width, output, bias=False)

    def forward(self, mention: Tensor, members: Tensor) -> Tensor:
        return torch.relu(self.mention(mention) + self.member(members))


class WcsNetwork(nn.Module):
    def __init__(self, widths: Mapping[str, int], model: Model) -> None:
        super().__init__()
        outputs = {name: _POSITION_WIDTH if name == "position" else model.channel_width for name in model.channels}
        embedded = [name for name in outputs if name != "distance"]
        self._compared = [name for name in embedded if name != "position" and model.similarities]
        self.channels = nn.ModuleDict({name: Channel(widths[name], outputs[name]) for name in embedded})
        self.distance = nn.Linear(_DISTANCE_WIDTH, outputs["distance"]) if "distance" in outputs else None
        self.decision = nn.Sequential(
            nn.Linear(sum(outputs.values()) + len(self._compared), _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 1)
        )
        self.referring = nn.Sequential(nn.Linear(widths["referring"], 32), nn.ReLU(), nn.Linear(32, 2))
        self.animacy = AnimacyClassifier(widths["animacy"])

    def forward(self, features: Features, mention: int, clusters: Sequence[Sequence[int]]) -> Tensor:
        """The log probability of the singleton slot and then of each cluster: the mean over its members' pairs."""
        members = [member for cluster in clusters for member in cluster]
        rows = torch.tensor([mention, *members])  # the first becomes the singleton slot, which is all zeros
        outputs, cosines = [], []
        for name, channel in self.channels.items():
            own, others = features.vectors[name][mention], features.vectors[name].index_select(0, rows)
            others[0] = 0
            outputs.append(channel(own, others))
            if name in self._compared:
                cosines.append(_LOUDNESS * (others @ own)[:, None])
        if self.distance is not None:
            outputs.append(torch.relu(self.distance(_distances(features, mention, members))))
        pairs = self.decision(torch.cat(outputs + cosines, dim=1)).squeeze(1).softmax(dim=0)  # [1 + members]
        sizes = torch.tensor([1, *map(len, clusters)])
        means = torch.zeros(len(sizes)).index_add(0, torch.repeat_interleave(sizes), pairs) / sizes
        return (means + 1e-12).log().log_softmax(dim=0)


def _distances(features: Features, mention: int, members: Sequence[int]) -> Tensor:
    """In mentions and in utterances, each one-hot in buckets, below a row of zeros for the singleton slot."""
    utterance = features.phrases[mention].utterance
    apart = [(mention - member, utterance - features.phrases[member].utterance) for member in (mention, *members)]
    buckets = functional.one_hot(torch.bucketize(torch.tensor(apart), _DISTANCE_BOUNDS), _DISTANCE_WIDTH // 2)
    buckets[0] = 0
    return buckets.flatten(1) * (_LOUDNESS / 2)
