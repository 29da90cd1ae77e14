"""The frozen network, exported together with its encoder."""

import copy
import hashlib
from collections.abc import Mapping
from dataclasses import replace

import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor, nn

from aforesaid.core.errors import UsageError
from aforesaid.core.files import replacing
from aforesaid.joint.architectures.frozen.network import FrozenNetwork
from aforesaid.joint.architectures.packed.adapters import Adapters
from aforesaid.joint.architectures.packed.encoder import PackedEncoder, Probe
from aforesaid.joint.architectures.packed.rounding import pack_encoder
from aforesaid.joint.architectures.packed.settings import EncoderSettings
from aforesaid.joint.architectures.packed.tuning import FloatEncoder
from aforesaid.joint.arrays import Array
from aforesaid.joint.network.export import graphs_of
from aforesaid.joint.network.integers import arrays_of, large_layers, rounded, tensors_of, use_integers
from aforesaid.joint.network.network import Network
from aforesaid.joint.network.plan import Plan
from aforesaid.joint.network.pretrained import with_revision
from aforesaid.joint.network.transformer import Transformer
from aforesaid.joint.packing import GROUP
from aforesaid.joint.settings import HeadSizes, Inputs, Settings

_ENCODER, _ADAPTERS = "encoder.", "adapters."


class PackedNetwork(FrozenNetwork):
    """Its adapters learn only through `unfrozen`. `frozen` has them as they were at the last `settle`."""

    frozen: PackedEncoder

    def __init__(self, encoder: PackedEncoder, sizes: HeadSizes, inputs: Inputs) -> None:
        super().__init__(encoder, sizes, inputs)
        self.adapters = Adapters(encoder.settings).requires_grad_(False)

    def encoder_parameters(self) -> list[nn.Parameter]:
        return list(self.adapters.parameters())

    def unfrozen(self) -> FloatEncoder:
        return FloatEncoder(self.frozen.settings, self.frozen.weights, self.adapters.requires_grad_(), self.device)

    def settle(self) -> None:
        if self.adapters:
            learned = arrays_of(self.adapters.state_dict(prefix=_ADAPTERS))
            self.frozen = PackedEncoder(self.frozen.settings, self.frozen.weights | learned)

    def export(self) -> tuple[dict[str, Array], dict[str, bytes]]:
        self.settle()
        whole = copy.deepcopy(self).cpu().eval()
        weights = arrays_of(rounded(whole.state_dict(), large_layers(whole)))
        use_integers(whole, tensors_of(weights))
        graphs = self._graphs(whole, in_float=False)
        use_integers(whole, tensors_of(weights), in_float=True)
        return self.frozen.weights | weights, graphs | {"read.gpu": self._graphs(whole, in_float=True)["read"]}

    def _graphs(self, whole: "PackedNetwork", *, in_float: bool) -> dict[str, bytes]:
        probe = Probe(self.frozen.settings, self.frozen.weights, in_float=in_float)
        whole = copy.deepcopy(whole)
        whole.encoder, whole.adapters = probe.encoder, probe.adapters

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
    network.settle()
    return network.to(device)


def add_adapters(network: PackedNetwork, settings: EncoderSettings, rank: int, first: int) -> EncoderSettings:
    """New ones change nothing until they are trained. Those that it has are kept."""
    wanted = replace(settings, adapter_rank=rank, adapted_from=first)
    if not settings.adapter_rank:
        network.adapters = Adapters(wanted).to(network.device)
        network.frozen = PackedEncoder(wanted, network.frozen.weights)
        network.settle()
    elif wanted != settings:
        raise UsageError(
            f"this model has adapters of rank {settings.adapter_rank} from layer {settings.adapted_from}; give those"
        )
    return wanted
