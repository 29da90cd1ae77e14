"""A BiLSTM over a frozen encoder's layers, and a pair scorer that is also given its attention."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from aforesaid.joint.architectures.frozen.encoder import NamedEncoder
from aforesaid.joint.architectures.frozen.settings import EncoderSettings
from aforesaid.joint.arrays import Array, Floats
from aforesaid.joint.network.heads import look_up
from aforesaid.joint.network.integers import arrays_of, tensors_of, unrounded
from aforesaid.joint.network.network import FrozenEncoder, Network
from aforesaid.joint.network.plan import Plan
from aforesaid.joint.network.pretrained import mixed_precision, with_revision
from aforesaid.joint.settings import HeadSizes, Inputs, Settings
from aforesaid.joint.windows import Window


class FrozenReader(nn.Module):
    """The features are standardised first: a few of them are huge."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("deviation", torch.ones(features))
        self.project = nn.Linear(features, width)
        self.forwards = nn.LSTM(width, width // 2)
        self.backwards = nn.LSTM(width, width // 2)
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.25)

    def forward(self, features: Tensor, lengths: list[int] | None = None) -> Tensor:
        """(words, features) -> (words, width). Without `lengths`, the words are one window."""
        scale = self.dropout(1 / self.deviation)  # drops whole features, which is far cheaper than single values
        standard = torch.addcmul(-self.mean * scale, features, scale)
        with mixed_precision(features.device, self.training):
            projected = self.project(standard)
        projected = self.dropout(projected.float())
        if lengths is None:
            ahead, behind = self.forwards(projected[:, None])[0], self.backwards(projected.flip(0)[:, None])[0]
            context = torch.cat([ahead, behind.flip(0)], dim=2).squeeze(1)
        else:
            context = self._in_context(torch.split(projected, lengths))
        words: Tensor = self.norm(projected + 3 * context)  # an LSTM's outputs are small beside its inputs
        return words

    def _in_context(self, windows: Sequence[Tensor]) -> Tensor:
        """Two padded one-way LSTMs give the same as a packed two-way one, several times as fast on a CPU."""
        ahead = self.forwards(pad_sequence(list(windows)))[0].unbind(1)
        behind = self.backwards(pad_sequence([window.flip(0) for window in windows]))[0].unbind(1)
        rows = zip(ahead, behind, map(len, windows), strict=True)
        return torch.cat([torch.cat([a[:length], b[:length].flip(0)], dim=1) for a, b, length in rows])


class AttentionReader(nn.Linear):
    """What the attention between two mentions adds to their hidden layer: nothing, if one was before the window."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, values: int, width: int) -> None:
        super().__init__(values, width)
        self.register_buffer("mean", torch.zeros(values))
        self.register_buffer("deviation", torch.full([values], 32.0))

    def between(self, attention: Tensor, attended: Tensor) -> Tensor:
        weight = self.weight / self.deviation
        hidden = functional.linear(attention.float(), weight, self.bias - (weight * self.mean).sum(dim=1))
        return look_up(torch.cat([torch.zeros_like(self.bias)[None], hidden]), attended)


class FrozenNetwork(Network):
    frozen: FrozenEncoder

    def __init__(self, encoder: FrozenEncoder, sizes: HeadSizes, inputs: Inputs) -> None:
        super().__init__(sizes, inputs)
        self.frozen = encoder
        self.reader = FrozenReader(encoder.width, sizes.width)
        self.attention = AttentionReader(2 * encoder.attention_heads, sizes.pair_width)

    def read(self, window: Window) -> tuple[Tensor, list[Floats]]:
        features, attention = self.frozen.encode(window)
        return self.reader(torch.from_numpy(features).to(self.device)), attention

    def read_many(self, windows: Sequence[Window], features: Sequence[Tensor]) -> Tensor:
        words: Tensor = self.reader(torch.cat(list(features)).to(self.device), [len(each) for each in features])
        return words

    def link(
        self,
        queries: Tensor,
        keys: Tensor,
        features: Tensor,
        attention: Tensor | None = None,
        attended: Tensor | None = None,
    ) -> Tensor:
        assert attention is not None and attended is not None
        scores: Tensor = self.heads.links(queries, keys, features, self.attention.between(attention, attended))
        return scores

    def standardise(self, features: Tensor, attention: Tensor) -> None:
        """Before training, from samples of both."""
        for module, sample, least in ((self.reader, features, 1e-3), (self.attention, attention, 2.0)):
            sample = sample.to(self.device).float()
            module.mean, module.deviation = sample.mean(dim=0), sample.std(dim=0, correction=0) + least

    def take(self, weights: Mapping[str, Array]) -> None:
        own = self.state_dict()
        given = unrounded(tensors_of({name: each for name, each in weights.items() if not name.startswith("encoder.")}))
        self.load_state_dict(own | {name: each for name, each in given.items() if name in own})

    def export(self) -> tuple[dict[str, Array], dict[str, bytes]]:
        return arrays_of(self.state_dict()), {}


def start(plan: Plan) -> tuple[Network, EncoderSettings]:
    encoder = EncoderSettings(
        name=with_revision(plan.encoder), read_layers=plan.read_layers, attention_from=plan.attention_from
    )
    return FrozenNetwork(NamedEncoder(encoder, plan.device), plan.heads, plan.inputs).to(plan.device), encoder


def restore(settings: Settings[EncoderSettings], weights: Mapping[str, Array], device: torch.device) -> Network:
    network = FrozenNetwork(NamedEncoder(settings.encoder, device), settings.heads, settings.inputs)
    network.take(weights)
    return network.to(device)
