"""A BERT-style encoder to fine-tune and export.

It is written out here, not taken from transformers, so that a model folder loads without the hub and the exported
graph does not change with that library. Windows lie end to end, unpadded, and attend only to themselves.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.core.errors import UsageError
from aforesaid.joint.network.pretrained import load_pretrained
from aforesaid.joint.settings import Architecture


class Layer(nn.Module):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.heads = sizes.heads
        self.projections = nn.Linear(sizes.width, 3 * sizes.width)
        self.mix = nn.Linear(sizes.width, sizes.width)
        self.attention_norm = nn.LayerNorm(sizes.width, eps=sizes.epsilon)
        self.expand = nn.Linear(sizes.width, sizes.inner_width)
        self.contract = nn.Linear(sizes.inner_width, sizes.width)
        self.output_norm = nn.LayerNorm(sizes.width, eps=sizes.epsilon)

    def forward(self, states: Tensor, lengths: Sequence[int] | None) -> Tensor:
        projected = self.projections(states)  # (subwords, 3 * width)
        if lengths is None:
            attended = self.attend(projected)
        else:
            attended = torch.cat([self.attend(window) for window in torch.split(projected, list(lengths))])
        states = self.attention_norm(states + self.mix(attended))
        output: Tensor = self.output_norm(states + self.contract(functional.gelu(self.expand(states))))
        return output

    def attend(self, projected: Tensor) -> Tensor:
        width = self.mix.in_features
        query, key, value = projected.reshape(1, -1, 3, self.heads, width // self.heads).permute(2, 0, 3, 1, 4)
        return functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).reshape(-1, width)


class Transformer(nn.Module):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.sizes = sizes
        self.subwords = nn.Embedding(sizes.vocabulary, sizes.width)
        self.positions = nn.Parameter(torch.zeros(sizes.positions, sizes.width))
        self.norm = nn.LayerNorm(sizes.width, eps=sizes.epsilon)
        self.layers = nn.ModuleList(Layer(sizes) for _ in range(sizes.layers))

    def forward(self, ids: Tensor, lengths: Sequence[int] | None = None) -> Tensor:
        """(subwords,) -> (subwords, width). Without `lengths`, the subwords are one window."""
        positions = torch.cat([self.positions[:length] for length in lengths or [ids.shape[0]]])
        states: Tensor = self.norm(self.subwords(ids) + positions)
        for layer in self.layers:
            states = layer(states, lengths)
        return states

    @classmethod
    def from_pretrained(cls, name: str, layers: int | None) -> "Transformer":
        """The first `layers` layers of a BERT or RoBERTa model."""
        source = load_pretrained(name, layers)
        config = source.config
        if config.model_type not in ("bert", "roberta"):
            raise UsageError(f"{name}: only BERT and RoBERTa encoders can be fine-tuned; set frozen_layers to use it")
        unused = config.pad_token_id + 1 if config.model_type == "roberta" else 0  # RoBERTa's positions start late
        encoder = cls(
            Architecture(
                vocabulary=config.vocab_size,
                positions=config.max_position_embeddings - unused,
                width=config.hidden_size,
                layers=config.num_hidden_layers,
                heads=config.num_attention_heads,
                inner_width=config.intermediate_size,
                epsilon=config.layer_norm_eps,
            )
        )
        given = source.state_dict()
        weights = {
            "subwords.weight": given["embeddings.word_embeddings.weight"],
            "positions": given["embeddings.position_embeddings.weight"][unused:]
            + given["embeddings.token_type_embeddings.weight"][0],
        }
        for part in ("weight", "bias"):
            weights[f"norm.{part}"] = given[f"embeddings.LayerNorm.{part}"]
            for index in range(encoder.sizes.layers):
                for ours, theirs in _LAYER_NAMES.items():
                    stacked = [given[f"encoder.layer.{index}.{each}.{part}"] for each in theirs]
                    weights[f"layers.{index}.{ours}.{part}"] = torch.cat(stacked)
        encoder.load_state_dict(weights)
        return encoder


_LAYER_NAMES = {
    "projections": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "attention_norm": ("attention.output.LayerNorm",),
    "expand": ("intermediate.dense",),
    "contract": ("output.dense",),
    "output_norm": ("output.LayerNorm",),
}
