"""A frozen pretrained encoder: some layers' outputs for each word, and its attention between mentions.

Several attention heads of a masked language model already lead from a pronoun to its antecedent. With as little
labelled dialogue as there is, handing them to the pair scorer is worth more than learning the same from the vectors.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from aforesaid.joint.features import MentionFacts
from aforesaid.joint.network.pretrained import has_fast_bfloat16, load_pretrained
from aforesaid.joint.windows import Window

_PADDED_TO = 32  # bfloat16 kernels are compiled anew for each shape


class FrozenEncoder:
    def __init__(self, name: str, layers: Sequence[int], device: torch.device) -> None:
        precision = torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
        self.model = load_pretrained(name, max(layers)).to(device, precision)
        self.padded_to = _PADDED_TO if precision == torch.bfloat16 else 1
        config = self.model.config
        self.name = name
        self.layers = layers
        self.device = device
        self.width: int = config.hidden_size * len(layers)
        self.attention_width: int = 2 * config.num_hidden_layers * config.num_attention_heads

    def read(self, window: Window) -> tuple[Tensor, Tensor]:
        """Word features (words, width), and attention (heads of all layers, subwords, subwords)."""
        return self.read_many([window])[0]

    @torch.no_grad()
    def read_many(self, windows: Sequence[Window]) -> list[tuple[Tensor, Tensor]]:
        lengths = torch.tensor([len(window.ids) for window in windows])
        mask = torch.arange(int(lengths.max() + -lengths.max() % self.padded_to)) < lengths[:, None]
        ids = torch.full(mask.shape, self.model.config.pad_token_id)
        ids[mask] = torch.from_numpy(np.concatenate([window.ids for window in windows]))
        output = self.model(
            ids.to(self.device), mask.long().to(self.device), output_hidden_states=True, output_attentions=True
        )
        return [
            (
                torch.cat([output.hidden_states[layer][row, window.firsts] for layer in self.layers], dim=1),
                torch.cat([layer[row] for layer in output.attentions]),
            )
            for row, window in enumerate(windows)
        ]


def attention_between(attention: Tensor, origin: int, candidates: Sequence[MentionFacts], new: int) -> Tensor:
    """Attention in both directions between the last `new` candidates and those that are in the window.

    Returns bytes (new, the last candidates, 2 * heads). A mention stands for its subwords outside any mention nested in
    it, so that "my sister" is "sister". The square root spreads the small values, which most are.
    """
    inside = [mention for mention in candidates if mention.first_subword > origin]
    first, last = np.array([(mention.first_subword, mention.last_subword) for mention in inside]).T[:, :, None] - origin
    covered = (first <= np.arange(attention.shape[1])) & (np.arange(attention.shape[1]) <= last)  # (inside, subwords)
    widths = np.where(covered, last - first, attention.shape[1])
    own = covered & (widths == widths.min(axis=0))
    own = np.where(own.any(axis=1, keepdims=True), own, covered)
    sums = torch.from_numpy(np.pad(own, ((0, -len(own) % _PADDED_TO), (0, 0)))).to(attention)
    means = sums / sums.sum(dim=1, keepdim=True).clamp(min=1)
    pooled = ((means @ attention) @ sums.T)[:, : len(inside), : len(inside)]  # (heads, from, to)
    pooled = (pooled.float().sqrt() * 255).clamp(max=255).to(torch.uint8)
    return torch.cat([pooled[:, -new:].permute(1, 2, 0), pooled[:, :, -new:].permute(2, 1, 0)], dim=2)
