"""From an encoder's output to one vector for each word."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from aforesaid.joint.network.pretrained import has_fast_bfloat16
from aforesaid.joint.network.transformer import Transformer

_PADDED_TO = 64  # bfloat16 kernels are compiled anew for each shape


class TunedReader(nn.Module):
    """A fine-tuned encoder. A word is its first subword."""

    def __init__(self, encoder: Transformer, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.project = nn.Linear(encoder.sizes.width, width)
        self.norm = nn.LayerNorm(width)

    def forward(self, ids: Tensor, firsts: Tensor) -> Tensor:
        """One window: (subwords,), (words,) -> (words, width)."""
        words: Tensor = self.norm(self.project(self.encoder(ids)[firsts]))
        return words

    def read_many(self, ids: Sequence[Tensor], firsts: Sequence[Tensor]) -> Tensor:
        """The same for several windows, whose words come back end to end."""
        lengths = [len(window) for window in ids]
        positions = torch.cat([window + sum(lengths[:index]) for index, window in enumerate(firsts)])
        padding = ids[0].new_zeros(_PADDED_TO - sum(lengths) % _PADDED_TO)
        with torch.autocast(padding.device.type, torch.bfloat16, enabled=has_fast_bfloat16(padding.device)):
            states = self.encoder(torch.cat([*ids, padding]), [*lengths, len(padding)])
        words: Tensor = self.norm(self.project(states[positions].float()))
        return words


class FrozenReader(nn.Module):
    """A BiLSTM over a frozen encoder's features, which are standardised first: a few of them are huge."""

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

    def forward(self, features: Sequence[Tensor]) -> Tensor:
        """Several windows of (words, features) -> (all their words, width)."""
        lengths = [len(window) for window in features]
        padding = features[0].new_zeros(-sum(lengths) % _PADDED_TO, len(self.mean))
        scale = self.dropout(1 / self.deviation)  # drops whole features, which is far cheaper than single values
        standard = (torch.cat([*features, padding]) - self.mean.to(padding)) * scale.to(padding)
        with torch.autocast(padding.device.type, torch.bfloat16, enabled=padding.dtype == torch.bfloat16):
            projected = self.project(standard)[: sum(lengths)]
        projected = self.dropout(projected.float())
        # Two padded one-way LSTMs give the same as a packed two-way one, several times as fast on a CPU.
        windows = projected.split(lengths)
        ahead = self.forwards(pad_sequence(list(windows)))[0].unbind(1)
        behind = self.backwards(pad_sequence([window.flip(0) for window in windows]))[0].unbind(1)
        context = [torch.cat([a[:n], b[:n].flip(0)], dim=1) for a, b, n in zip(ahead, behind, lengths, strict=True)]
        words: Tensor = self.norm(projected + 3 * torch.cat(context))  # an LSTM's outputs are small beside its inputs
        return words
