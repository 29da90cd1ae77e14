"""Section 2.4.3: the Siamese network.

All of BERT but its top layer is frozen, so that its output can be cached. A pipeline is the rest.
"""

import copy
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.paper.ddr.recipe import Model
from aforesaid.paper.resources.cache import Array


class BertPipeline(nn.Module):
    """BERT's top layer, its pooler and an MLP. Of the layer, the attention's queries, values and output are trained."""

    def __init__(self, bert: Any, model: Model) -> None:
        super().__init__()
        self.layer = copy.deepcopy(bert.encoder.layer[-1]).requires_grad_(False)
        for part in (self.layer.attention.self.query, self.layer.attention.self.value, self.layer.attention.output):
            part.requires_grad_(True)
        self.pooler = copy.deepcopy(bert.pooler)
        self.mlp = nn.Sequential(
            nn.Linear(bert.config.hidden_size, model.hidden),
            nn.BatchNorm1d(model.hidden),
            nn.ReLU(),
            nn.Linear(model.hidden, model.output),
        )
        self._heads = bert.config.num_attention_heads

    def forward(self, sequences: Sequence[Array]) -> Tensor:
        vectors: Tensor = self.mlp(self.pooled(sequences))
        return vectors

    def pooled(self, sequences: Sequence[Array]) -> Tensor:
        """BERT's pooler output, from the states below its top layer.

        The pooler reads [CLS] alone, so the layer is worked out for that position alone, at a sixth of the cost.
        """
        lengths = torch.tensor([len(sequence) for sequence in sequences])
        present = torch.arange(int(lengths.max())) < lengths[:, None]  # [batch, subwords]
        states = torch.cat([torch.from_numpy(sequence) for sequence in sequences]).float()  # [all subwords, width]
        first = states[lengths.cumsum(0) - lengths, None]  # [batch, 1, width]

        def by_head(padded: Tensor) -> Tensor:
            return torch.unflatten(padded, 2, (self._heads, -1)).transpose(1, 2)  # [batch, heads, subwords, *]

        def padded(flat: Tensor) -> Tensor:
            return flat.new_zeros(*present.shape, flat.shape[1]).index_put((present,), flat)

        attention = self.layer.attention
        context = functional.scaled_dot_product_attention(
            by_head(attention.self.query(first)),
            by_head(padded(attention.self.key(states))),
            by_head(padded(attention.self.value(states))),
            attn_mask=present[:, None, None],
        )
        attended = attention.output(context.transpose(1, 2).flatten(2), first)
        pooled: Tensor = self.pooler(self.layer.output(self.layer.intermediate(attended), attended))
        return pooled


class Scorer(nn.Module):
    """One pipeline for anchors and one for candidates. The nearer their vectors, the better the candidate."""

    def __init__(self, bert: Any, model: Model) -> None:
        super().__init__()
        self.anchors = BertPipeline(bert, model)
        self.candidates = None if model.tied else copy.deepcopy(self.anchors)

    def forward(self, anchors: Sequence[Array], candidates: Sequence[Array]) -> tuple[Tensor, Tensor]:
        if self.candidates is not None:
            return self.anchors(anchors), self.candidates(candidates)
        vectors = self.anchors([*anchors, *candidates])  # together, so that batch normalisation treats them alike
        return vectors[: len(anchors)], vectors[len(anchors) :]

    def distances(self, anchor: Array, candidates: Sequence[Array]) -> Tensor:
        """The Euclidean distance of each candidate from the anchor."""
        return functional.pairwise_distance(*self([anchor], candidates))
