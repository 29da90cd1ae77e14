"""A BERT-style encoder to fine-tune and export.

It is written out here, not taken from transformers, so that a model folder loads without the hub and the exported
graph does not change with that library. Windows lie end to end, unpadded, and attend only to themselves.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.core.errors import UsageError
from aforesaid.joint.network.pretrained import load_pretrained
from aforesaid.joint.settings import EncoderSizes


class _FusedAttention(torch.autograd.Function):
    """Exports as ONNX Runtime's own operator, which never holds all the attention at once."""

    @staticmethod
    def forward(context: Any, query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        parts = (part.unflatten(2, (heads, -1)).transpose(1, 2) for part in (query, key, value))
        return functional.scaled_dot_product_attention(*parts).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        attended = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return attended.setType(query.type())


class Layer(nn.Module):
    def __init__(self, sizes: EncoderSizes) -> None:
        super().__init__()
        self.width, self.heads, self.head_width = sizes.width, sizes.heads, sizes.width // sizes.heads
        self.projections = nn.Linear(sizes.width, 3 * sizes.width)
        self.mix = nn.Linear(sizes.width, sizes.width)
        self.attention_norm = nn.LayerNorm(sizes.width, eps=sizes.epsilon)
        self.expand = nn.Linear(sizes.width, sizes.inner_width)
        self.contract = nn.Linear(sizes.inner_width, sizes.width)
        self.output_norm = nn.LayerNorm(sizes.width, eps=sizes.epsilon)

    def forward(self, states: Tensor, lengths: Sequence[int] | None, wanted: Tensor | None = None) -> Tensor:
        """The output for every subword, or only for the `wanted` ones."""
        projected = self.projections(states)  # (subwords, 3 * width)
        if torch.onnx.is_in_onnx_export():
            parts = projected[None].split(self.width, dim=2)
            attended = _FusedAttention.apply(*parts, self.heads)  # type: ignore[no-untyped-call]
            return self.after_attention(states, attended.reshape(-1, self.width), wanted)
        windows = [projected.float()] if lengths is None else torch.split(projected.float(), list(lengths))
        with torch.autocast("cpu", enabled=False):  # attention's gradient is slower in bfloat16
            attended_to = [functional.scaled_dot_product_attention(q, k, v) for q, k, v in map(self.by_head, windows)]
        return self.after_attention(states, self.by_subword(torch.cat(attended_to, dim=2)), wanted)

    def with_attention(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The same for one window, and its attention (1, heads, subwords, subwords)."""
        attention, value = self.attend(states)
        return self.after_attention(states, self.by_subword(attention @ value)), attention

    def attend(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """One window's attention, and the values that it weighs. It needs only the `projections`."""
        query, key, value = self.by_head(self.projections(states))
        return (query * self.head_width**-0.5 @ key.transpose(2, 3)).softmax(dim=3), value

    def by_head(self, projected: Tensor) -> list[Tensor]:
        parts = projected.split(self.width, dim=1)
        return [part.reshape(1, -1, self.heads, self.head_width).transpose(1, 2) for part in parts]

    def by_subword(self, attended: Tensor) -> Tensor:
        return attended.transpose(1, 2).reshape(-1, self.width)

    def after_attention(self, states: Tensor, attended: Tensor, wanted: Tensor | None = None) -> Tensor:
        if wanted is not None:
            states, attended = states.index_select(0, wanted), attended.index_select(0, wanted)
        states = self.attention_norm(states + self.mix(attended))
        output: Tensor = self.output_norm(states + self.contract(functional.gelu(self.expand(states))))
        return output


class Transformer(nn.Module):
    def __init__(self, sizes: EncoderSizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.subwords = nn.Embedding(sizes.vocabulary, sizes.width)
        self.positions = nn.Parameter(torch.zeros(sizes.positions, sizes.width))
        self.norm = nn.LayerNorm(sizes.width, eps=sizes.epsilon)
        self.layers = nn.ModuleList(Layer(sizes) for _ in range(sizes.layers))

    def forward(self, ids: Tensor, lengths: Sequence[int] | None = None, wanted: Tensor | None = None) -> Tensor:
        """(subwords,) -> (subwords or `wanted` ones, width). Without `lengths`, the subwords are one window."""
        states = self.embed(ids, lengths)
        for layer in self.layers:
            states = layer(states, lengths, wanted if layer is self.layers[-1] else None)
        return states

    def embed(self, ids: Tensor, lengths: Sequence[int] | None = None) -> Tensor:
        positions = torch.cat([self.positions[:length] for length in lengths or [ids.shape[0]]])
        states: Tensor = self.norm(self.subwords(ids) + positions)
        return states

    @classmethod
    def from_pretrained(cls, name: str, layers: int | None) -> "Transformer":
        """The first `layers` layers of a BERT or RoBERTa model."""
        source = load_pretrained(name, layers)
        config = source.config
        if config.model_type not in ("bert", "roberta"):
            raise UsageError(
                f"{name}: only BERT and RoBERTa encoders can be fine-tuned or packed; set frozen_layers to use it"
            )
        unused = config.pad_token_id + 1 if config.model_type == "roberta" else 0  # RoBERTa's positions start late
        encoder = cls(
            EncoderSizes(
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


def with_inputs(layer: nn.Module, states: Tensor, lengths: list[int]) -> tuple[Tensor, dict[str, Tensor]]:
    """A layer's output, and what each of its matrices was given."""
    names: dict[nn.Module, str] = {
        module: name for name, module in layer.named_children() if isinstance(module, nn.Linear)
    }
    inputs = {}

    def note(module: nn.Module, arguments: tuple[Tensor, ...]) -> None:
        inputs[names[module]] = arguments[0]

    hooks = [module.register_forward_pre_hook(note) for module in names]
    output = layer(states, lengths)
    for hook in hooks:
        hook.remove()
    return output, inputs


_LAYER_NAMES = {
    "projections": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "attention_norm": ("attention.output.LayerNorm",),
    "expand": ("intermediate.dense",),
    "contract": ("output.dense",),
    "output_norm": ("output.LayerNorm",),
}
