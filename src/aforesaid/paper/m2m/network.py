"""Section 2.3.1: the architecture that the Self, Pronoun and Noun models share."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from aforesaid.paper.m2m.distances import DISTANCES
from aforesaid.paper.m2m.pairs import Pairs

_LOUDNESS = 4.0  # Adam moves every weight alike, so a few numbers must be large to count beside hundreds


class PairModel(nn.Module):
    """A linear layer and a ReLU for each feature pair; with the distances, another; then a sigmoid.

    `threshold` and `discount` belong to decoding. They are chosen on dev with the epoch, and saved with the weights.
    """

    threshold: Tensor
    discount: Tensor

    def __init__(self, features: Sequence[str], widths: Mapping[str, int], hidden: int) -> None:
        super().__init__()
        # A layer over two joined vectors is the sum of a layer over each, which is run once a mention, not once a pair.
        self.mention = nn.ModuleDict({name: nn.Linear(widths[name], hidden) for name in features})
        self.candidate = nn.ModuleDict({name: nn.Linear(widths[name], hidden, bias=False) for name in features})
        joined = len(features) * (hidden + len(DISTANCES))
        self.decision = nn.Sequential(nn.Linear(joined, hidden), nn.ReLU(), nn.Linear(hidden, 1))
        self.register_buffer("threshold", torch.tensor(0.5))
        self.register_buffer("discount", torch.tensor(1.0))

    def forward(self, vectors: Mapping[str, Tensor], pairs: Pairs) -> Tensor:
        """[rows, window]: the probability that each pair corefers, and 0 where there is no candidate."""
        used, places = pairs.candidates.unique(return_inverse=True)
        own = torch.cat([layer(vectors[name][pairs.mentions]) for name, layer in self.mention.items()], dim=1)
        others = torch.cat([layer(vectors[name][used]) for name, layer in self.candidate.items()], dim=1)
        hidden = torch.relu(own[:, None] + nn.functional.embedding(places, others))
        logits: Tensor = self.decision(torch.cat([hidden, _LOUDNESS * pairs.distances], dim=2)).squeeze(2)
        return logits.sigmoid() * (pairs.candidates >= 0)
