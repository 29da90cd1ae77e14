"""A packed encoder as the trainer needs it: the very graph that ships, so that the heads are fitted to its errors."""

import hashlib
from collections.abc import Mapping
from functools import cached_property

import torch
from torch import Tensor, nn

from aforesaid.joint.architectures.packed.adapters import Adapters
from aforesaid.joint.architectures.packed.settings import EncoderSettings
from aforesaid.joint.arrays import Array, Floats
from aforesaid.joint.network.export import trace
from aforesaid.joint.network.integers import tensors_of, use_integers
from aforesaid.joint.network.network import FrozenEncoder
from aforesaid.joint.network.transformer import Layer, Transformer
from aforesaid.joint.packing import unpacked
from aforesaid.joint.runtime import Graph
from aforesaid.joint.windows import Window


def bare_encoder(settings: EncoderSettings) -> Transformer:
    """The parts that are run, with no weights yet."""
    with torch.device("meta"):
        encoder = Transformer(settings.sizes)
    for part in settings.unread_parts:
        parent, _, name = part.removeprefix("encoder.").rpartition(".")
        delattr(encoder.get_submodule(parent), name)
    return encoder


class Probe(nn.Module):
    """Reads the chosen layers' outputs and attention out of an encoder."""

    def __init__(self, settings: EncoderSettings, weights: Mapping[str, Array], *, in_float: bool = False) -> None:
        super().__init__()
        self.settings = settings
        self.encoder, self.adapters = bare_encoder(settings), Adapters(settings)
        use_integers(self, tensors_of(unpacked(weights)), in_float=in_float)
        self.adapters.attach(self.encoder.layers)

    def forward(self, ids: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        """The words' features, and then each layer's attention."""
        states, attention = [self.encoder.embed(ids)], []
        for number, layer in enumerate(self.encoder.layers, start=1):
            assert isinstance(layer, Layer)
            if number == len(self.encoder.layers) and number not in self.settings.read_layers:
                attention.append(layer.attend(states[-1])[0])
            else:
                output, attended = layer.with_attention(states[-1])
                states.append(output)
                attention.append(attended)
        features = torch.cat([states[layer].index_select(0, firsts) for layer in self.settings.read_layers], dim=1)
        return features, *attention[self.settings.attention_from - 1 :]


class PackedEncoder(FrozenEncoder):
    """`weights` are as the folder stores them."""

    def __init__(self, settings: EncoderSettings, weights: Mapping[str, Array]) -> None:
        self.settings = settings
        self.weights = {name: each for name, each in weights.items() if not name.startswith(settings.unread_parts)}
        digest = hashlib.sha256()
        for name in sorted(self.weights):
            digest.update(weights[name].tobytes())
        self.identity = f"{digest.hexdigest()} {settings.read_layers} {settings.attention_from}"
        self.width = settings.sizes.width * len(settings.read_layers)
        self.attention_heads = settings.sizes.heads * (settings.sizes.layers + 1 - settings.attention_from)
        self.workers = torch.get_num_threads()

    @cached_property
    def _graph(self) -> Graph:
        probe = Probe(self.settings, self.weights)
        graph = trace(probe, probe.forward, {"ids": torch.arange(7), "firsts": torch.arange(1, 6)})
        return Graph(graph, unpacked(self.weights))

    def encode(self, window: Window) -> tuple[Floats, list[Floats]]:
        features, *attention = self._graph(ids=window.ids, firsts=window.firsts)
        return features, [layer[0] for layer in attention]
