"""Rounding a pretrained encoder to four bits, fitted to a few windows of text.

A few of RoBERTa's input channels are huge, and plain int8 changes its output by half its spread. As in SmoothQuant
(Xiao et al., 2023), part of each moves into the weights.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from aforesaid.joint.arrays import Array
from aforesaid.joint.network.four_bits import four_bits
from aforesaid.joint.network.transformer import Transformer, with_inputs

_SMOOTHING = 0.5  # the power of a channel's size that goes into the weights


@torch.no_grad()
def pack_encoder(encoder: Transformer, windows: Sequence[Tensor]) -> dict[str, Array]:
    """Its weights as a model folder stores them."""
    weights = {name: value.half().contiguous().numpy() for name, value in encoder.state_dict().items()}

    def store(layer: str, parts: dict[str, Array]) -> None:
        del weights[f"{layer}.weight"]
        weights.update({f"{layer}.{name}": value for name, value in parts.items()})

    store("subwords", four_bits(encoder.subwords.weight))
    lengths = [len(window) for window in windows]
    states = encoder.embed(torch.cat(list(windows)), lengths)
    for index, layer in enumerate(encoder.layers):
        states, inputs = with_inputs(layer, states, lengths)
        for name, given in inputs.items():
            store(f"layers.{index}.{name}", _packed_layer(layer.get_submodule(name), given, centred=name != "contract"))
    return weights


def _packed_layer(linear: Any, inputs: Tensor, *, centred: bool) -> dict[str, Array]:
    """The huge channels of a normalised input are mostly a constant, which moves to the bias."""
    parts = {}
    if centred:
        shift = -inputs.mean(dim=0)
        inputs = inputs + shift
        parts = {"shift": shift.numpy(), "bias": (linear.bias - linear.weight @ shift).numpy()}
    sizes = inputs.abs().amax(dim=0)
    gain = (sizes / (sizes.median() + 1e-9)).clamp(min=1) ** -_SMOOTHING
    return parts | {"gain": gain.numpy()} | four_bits(linear.weight / gain, inputs * gain)
