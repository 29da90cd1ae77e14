"""A small transformer over the default model's word vectors, which scores phrases to copy and then sites for one."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.completion.hints import WIDEST_PHRASE, WIDEST_SITE
from aforesaid.completion.settings import Sizes
from aforesaid.completion.traits import TRAIT_VALUES, TRAITS
from aforesaid.english.joins import JOINS
from aforesaid.joint.network.transformer import Layer
from aforesaid.joint.settings import EncoderSizes


class Network(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        width = self.width = sizes.width
        self.register_buffer("mean", torch.zeros(sizes.attention))
        self.register_buffer("deviation", torch.ones(sizes.attention))
        self.project = nn.Linear(sizes.words + sizes.attention, width)
        self.traits = nn.Linear(TRAITS * TRAIT_VALUES, width)
        self.norm = nn.LayerNorm(width)
        layer = EncoderSizes(
            vocabulary=0, positions=0, width=width, layers=1, heads=width // 32, inner_width=2 * width, epsilon=1e-5
        )
        self.layers = nn.ModuleList(Layer(layer) for _ in range(sizes.layers))
        self.need = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1))
        self.parts = nn.Linear(width, 3 * width)  # a word as a phrase's first, its last, and one within it
        self.widths = nn.Embedding(WIDEST_PHRASE, width)
        self.likeness = nn.Linear(4, width)
        self.query = nn.Sequential(nn.Linear(3 * width, width), nn.GELU(), nn.Linear(width, 2 * width + 1))
        self.score = nn.Linear(width, 1)
        self.around = nn.Linear(width, 2 * width)  # a word as a site's first and its last
        self.kinds = nn.Embedding(2 + WIDEST_SITE, width)
        self.copied = nn.Linear(width, width)
        self.fit = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1 + sum(map(len, JOINS))))
        self.dropout = nn.Dropout(sizes.dropout)
        nn.init.normal_(self.widths.weight, std=0.1)
        nn.init.normal_(self.traits.weight, std=0.15)

    def read(self, words: Tensor, attention: Tensor, traits: Tensor, lengths: Sequence[int] | None = None) -> Tensor:
        """(words, width). Without `lengths`, the words are one excerpt."""
        given = self.dropout(torch.cat([words.float(), (attention.float() - self.mean) / self.deviation], dim=1))
        chosen = (traits[:, :, None] == torch.arange(TRAIT_VALUES, device=traits.device)).flatten(1).float()
        states: Tensor = self.norm(self.project(given) + self.traits(chosen))
        for layer in self.layers:
            states = layer(states, lengths)
        return states

    def wanted(self, states: Tensor) -> Tensor:
        """For each word, the log odds that a person would add it."""
        scores: Tensor = self.need(self.dropout(states))[:, 0] * 2 - 4
        return scores

    def describe(self, states: Tensor, phrases: Tensor, likeness: Tensor) -> Tensor:
        """(phrases, width)."""
        first, last = phrases[:, 0], phrases[:, 1]
        as_first, as_last, within = self.parts(self.dropout(states)).split(self.width, dim=1)
        sums, length = within.cumsum(dim=0), (last - first + 1)[:, None]
        mean = (sums.index_select(0, last) - (sums - within).index_select(0, first)) / length
        ends = as_first.index_select(0, first) + as_last.index_select(0, last)
        shape = self.likeness(3 * torch.cat([likeness, likeness.amax(dim=1, keepdim=True)], dim=1))
        vectors: Tensor = ends + mean + shape + self.widths(last - first)
        return vectors

    def pick(self, turn: Tensor, vectors: Tensor, taken: Tensor) -> Tensor:
        """Scores of "nothing more" and of each phrase, given the turn's states and the sum of those `taken` so far."""
        query = self.query(self.dropout(torch.cat([turn.mean(dim=0), turn.amax(dim=0), taken])))
        added, weights, nothing = query.split([self.width, self.width, 1])
        scores = (vectors + added).relu() @ (self.score.weight[0] + weights / self.width**0.5)
        return torch.cat([4 * nothing + 5, scores])

    def place(self, states: Tensor, sites: Tensor, vector: Tensor) -> Tensor:
        """For a phrase at each site: a score, and then scores for each kind of join."""
        first, last, side = sites[:, 0], sites[:, 1], sites[:, 2]
        as_first, as_last = self.around(self.dropout(states)).split(self.width, dim=1)
        hidden = as_first.index_select(0, first) + as_last.index_select(0, last) + self.kinds(side + last - first)
        scores: Tensor = self.fit(functional.gelu(hidden + self.copied(self.dropout(vector))))
        return scores
