"""A fine-tuned encoder under the heads. A word is its first subword."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from aforesaid.joint.architectures.tuned.pruning import narrow
from aforesaid.joint.architectures.tuned.settings import EncoderSettings
from aforesaid.joint.arrays import Array, Floats
from aforesaid.joint.network.export import graphs_of
from aforesaid.joint.network.four_bits import four_bits
from aforesaid.joint.network.integers import (
    WORTH_ROUNDING,
    arrays_of,
    large_layers,
    rounded,
    tensors_of,
    unrounded,
    use_integers,
)
from aforesaid.joint.network.network import Network
from aforesaid.joint.network.plan import Plan
from aforesaid.joint.network.pretrained import has_fast_bfloat16, with_revision
from aforesaid.joint.network.transformer import Transformer
from aforesaid.joint.packing import GROUP, unpacked
from aforesaid.joint.settings import HeadSizes, Inputs, Settings
from aforesaid.joint.windows import Window

_PADDED_TO = 64  # bfloat16 kernels are compiled anew for each shape
_TABLE = "reader.encoder.subwords"


class TunedReader(nn.Module):
    def __init__(self, encoder: Transformer, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.project = nn.Linear(encoder.sizes.width, width)
        self.norm = nn.LayerNorm(width)

    def forward(self, ids: Tensor, firsts: Tensor, lengths: Sequence[int] | None = None) -> Tensor:
        """(subwords,), (words,) -> (words, width). Without `lengths`, the subwords are one window."""
        words: Tensor = self.norm(self.project(self.encoder(ids, lengths, firsts)))
        return words


class TunedNetwork(Network):
    """The table of subwords stays as it is: it is most of the weights, and most rows would never be met."""

    def __init__(self, encoder: Transformer, sizes: HeadSizes, inputs: Inputs) -> None:
        super().__init__(sizes, inputs)
        encoder.subwords.requires_grad_(False)
        self.reader = TunedReader(encoder, sizes.width)

    def read(self, window: Window) -> tuple[Tensor, list[Floats]]:
        return self.reader(*(torch.from_numpy(each).to(self.device) for each in (window.ids, window.firsts))), []

    def read_many(self, windows: Sequence[Window], features: Sequence[Tensor]) -> Tensor:
        lengths = [len(window.ids) for window in windows]
        ids = [torch.from_numpy(window.ids) for window in windows]
        firsts = [torch.from_numpy(window.firsts) + sum(lengths[:at]) for at, window in enumerate(windows)]
        if in_bfloat16 := has_fast_bfloat16(self.device):
            ids.append(ids[0].new_zeros(_PADDED_TO - sum(lengths) % _PADDED_TO))
        with torch.autocast(self.device.type, torch.bfloat16, enabled=in_bfloat16):
            words: Tensor = self.reader(*(torch.cat(each).to(self.device) for each in (ids, firsts)), [*map(len, ids)])
        return words.float()

    def encoder_parameters(self) -> list[nn.Parameter]:
        return list(self.reader.encoder.parameters())

    def take(self, weights: Mapping[str, Array]) -> None:
        own, given = self.state_dict(), unrounded(tensors_of(unpacked(weights)))
        self.load_state_dict(own | {name: each for name, each in given.items() if name in own})

    def export(self) -> tuple[dict[str, Array], dict[str, bytes]]:
        network = copy.deepcopy(self).cpu().eval()
        weights = arrays_of(rounded(network.state_dict(), large_layers(network)))
        table = network.reader.encoder.subwords.weight
        if table.numel() >= WORTH_ROUNDING and table.shape[1] % GROUP == 0:
            del weights[f"{_TABLE}.weight"]
            weights |= {f"{_TABLE}.{name}": part for name, part in four_bits(table).items()}
        use_integers(network, tensors_of(unpacked(weights)))
        return weights, graphs_of(network, lambda ids, firsts: (network.reader(ids, firsts),))


def start(plan: Plan) -> tuple[Network, EncoderSettings]:
    encoder = Transformer.from_pretrained(plan.encoder, plan.layers)
    settings = EncoderSettings(name=with_revision(plan.encoder), sizes=encoder.sizes)
    return TunedNetwork(encoder, plan.heads, plan.inputs).to(plan.device), settings


def restore(settings: Settings[EncoderSettings], weights: Mapping[str, Array], device: torch.device) -> Network:
    network = TunedNetwork(Transformer(settings.encoder.sizes), settings.heads, settings.inputs)
    network.take(weights)
    return network.to(device)


def prune(network: TunedNetwork, settings: EncoderSettings, width: int, sample: Sequence[Window]) -> EncoderSettings:
    encoder = network.reader.encoder
    narrow(encoder, width, [torch.from_numpy(window.ids).to(network.device) for window in sample])
    return replace(settings, sizes=encoder.sizes)
