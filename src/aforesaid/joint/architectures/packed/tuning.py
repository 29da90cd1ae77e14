"""A packed encoder in floating point, so that gradients reach its adapters through its outputs and its attention."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.joint.architectures.packed.adapters import Adapters
from aforesaid.joint.architectures.packed.encoder import bare_encoder
from aforesaid.joint.architectures.packed.settings import EncoderSettings
from aforesaid.joint.arrays import Array
from aforesaid.joint.network.integers import tensors_of, unrounded
from aforesaid.joint.network.pretrained import has_fast_bfloat16
from aforesaid.joint.network.transformer import Layer
from aforesaid.joint.packing import unpacked
from aforesaid.joint.windows import Window

PADDED_TO = 32  # bfloat16 kernels are compiled anew for each shape


class _FixedProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: "_FixedLinear") -> Tensor:
        context.layer = layer
        return (inputs @ layer.ahead).add_(layer.bias)

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor, None]:
        return slopes[0] @ context.layer.back, None


class _FixedLinear(nn.Module):
    """It keeps its matrix both ways round, because a product with a transposed one takes twice as long in bfloat16."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.ahead, self.back, self.bias = linear.weight.T.contiguous(), linear.weight, linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = _FixedProduct.apply(inputs, self)  # type: ignore[no-untyped-call]
        return outputs


class FloatEncoder(nn.Module):
    def __init__(
        self, settings: EncoderSettings, weights: Mapping[str, Array], adapters: Adapters, device: torch.device
    ) -> None:
        super().__init__()
        self.settings, self.device = settings, device
        self.dtype = torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
        self.encoder = bare_encoder(settings)
        own = {name: each for name, each in weights.items() if name.startswith("encoder.")}
        self.load_state_dict(unrounded(tensors_of(unpacked(own))), assign=True)
        self.requires_grad_(False).to(device, self.dtype)
        for layer in self.encoder.layers:
            for name, part in layer.named_children():
                if isinstance(part, nn.Linear):
                    layer.add_module(name, _FixedLinear(part))
        adapters.attach(self.encoder.layers)

    def forward(self, windows: Sequence[Window]) -> tuple[list[Tensor], list[list[Tensor]]]:
        """For each window: its words' features, and each layer's attention (heads, padded length, padded length)."""
        ids = [torch.from_numpy(window.ids).to(self.device) for window in windows]
        padded = [functional.pad(each, (0, -len(each) % PADDED_TO)) for each in ids]
        lengths = [len(each) for each in padded]
        masks = [
            -1e4 * (torch.arange(length, device=self.device) >= len(own)).to(self.dtype)
            for length, own in zip(lengths, ids, strict=True)
        ]
        firsts = torch.cat([torch.from_numpy(each.firsts) + sum(lengths[:at]) for at, each in enumerate(windows)])
        states, settings = self.encoder.embed(torch.cat(padded), lengths), self.settings
        features, attention = {0: states[firsts]} if 0 in settings.read_layers else {}, []
        for number, layer in enumerate(self.encoder.layers, start=1):
            assert isinstance(layer, Layer)
            parts = [layer.by_head(each) for each in layer.projections(states).split(lengths)]
            if number < settings.attention_from:
                attended = [
                    functional.scaled_dot_product_attention(query, key, value, mask[None])
                    for (query, key, value), mask in zip(parts, masks, strict=True)
                ]
            else:
                weights = [
                    torch.baddbmm(mask, query.squeeze(0), key.squeeze(0).mT, alpha=layer.head_width**-0.5).softmax(
                        dim=2
                    )
                    for (query, key, _), mask in zip(parts, masks, strict=True)
                ]
                attention.append(weights)
                if number == len(self.encoder.layers) and settings.unread_parts:
                    break
                attended = [
                    each.bmm(value.squeeze(0))[None] for each, (_, _, value) in zip(weights, parts, strict=True)
                ]
            states = layer.after_attention(states, torch.cat([layer.by_subword(each) for each in attended]))
            if number in settings.read_layers:
                features[number] = states.index_select(0, firsts.to(self.device))
        words = torch.cat([features[number] for number in settings.read_layers], dim=1)
        by_window = words.split([len(window.firsts) for window in windows])
        return list(by_window), [list(each) for each in zip(*attention, strict=True)]
