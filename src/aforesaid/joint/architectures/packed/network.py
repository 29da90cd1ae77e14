"""The frozen network, exported together with its encoder."""

import copy
import hashlib
from collections.abc import Mapping

import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor

from aforesaid.core.errors import UsageError
from aforesaid.core.files import replacing
from aforesaid.joint.architectures.frozen.network import FrozenNetwork
from aforesaid.joint.architectures.packed.encoder import PackedEncoder, Probe
from aforesaid.joint.architectures.packed.rounding import pack_encoder
from aforesaid.joint.architectures.packed.settings import EncoderSettings
from aforesaid.joint.arrays import Array
from aforesaid.joint.network.export import graphs_of
from aforesaid.joint.network.integers import arrays_of
from aforesaid.joint.network.network import Network
from aforesaid.joint.network.plan import Plan
from aforesaid.joint.network.pretrained import with_revision
from aforesaid.joint.network.transformer import Transformer
from aforesaid.joint.packing import GROUP
from aforesaid.joint.settings import Settings

_ENCODER = "encoder."


class PackedNetwork(FrozenNetwork):
    frozen: PackedEncoder

    def export(self) -> tuple[dict[str, Array], dict[str, bytes]]:
        graphs = self._graphs(in_float=False) | {"read.gpu": self._graphs(in_float=True)["read"]}
        return {**self.frozen.weights, **arrays_of(self.state_dict())}, graphs

    def _graphs(self, *, in_float: bool) -> dict[str, bytes]:
        probe = Probe(self.frozen.settings, self.frozen.weights, in_float=in_float)
        whole = copy.deepcopy(self).cpu().eval()
        whole.encoder = probe.encoder

        def read(ids: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
            features, *attention = probe.forward(ids, firsts)
            return whole.reader(features), *attention

        return graphs_of(whole, read)


def start(plan: Plan) -> tuple[Network, EncoderSettings]:
    """Packing takes minutes, so its result is kept in the cache."""
    name = with_revision(plan.encoder)
    original = Transformer.from_pretrained(name, plan.layers or max(plan.read_layers))
    sizes = original.sizes
    if sizes.width % GROUP or sizes.inner_width % GROUP or max(plan.read_layers) > sizes.layers:
        raise UsageError(f"{name}: to be packed, its widths must divide by {GROUP} and `layers` hold the frozen_layers")
    path = plan.cache / f"packed-{hashlib.sha256(f'{name} {sizes}'.encode()).hexdigest()[:16]}.safetensors"
    if not path.exists():
        plan.cache.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            save_file(pack_encoder(original, [torch.from_numpy(window.ids) for window in plan.sample()]), draft)
    settings = EncoderSettings(name=name, sizes=sizes, read_layers=plan.read_layers, attention_from=plan.attention_from)
    encoder = PackedEncoder(settings, {_ENCODER + key: value for key, value in load_file(path).items()})
    return PackedNetwork(encoder, plan.heads, plan.inputs).to(plan.device), settings


def restore(settings: Settings[EncoderSettings], weights: Mapping[str, Array], device: torch.device) -> Network:
    encoder = PackedEncoder(settings.encoder, {key: each for key, each in weights.items() if key.startswith(_ENCODER)})
    network = PackedNetwork(encoder, settings.heads, settings.inputs)
    network.take(weights)
    return network.to(device)
