"""A pretrained encoder as transformers loads it."""

import torch

from aforesaid.core.revisions import pinned
from aforesaid.joint.architectures.frozen.settings import EncoderSettings
from aforesaid.joint.arrays import Floats
from aforesaid.joint.network.network import FrozenEncoder
from aforesaid.joint.network.pretrained import load_pretrained
from aforesaid.joint.windows import Window


class NamedEncoder(FrozenEncoder):
    workers = 1  # PyTorch has threads of its own

    def __init__(self, settings: EncoderSettings, device: torch.device) -> None:
        self.settings = settings
        self.model = load_pretrained(settings.name, max(settings.read_layers)).to(device)
        config = self.model.config
        self.identity = f"{pinned(settings.name)} {settings.read_layers} {settings.attention_from}"
        self.width: int = config.hidden_size * len(settings.read_layers)
        self.attention_heads: int = config.num_attention_heads * (
            config.num_hidden_layers + 1 - settings.attention_from
        )

    @torch.no_grad()
    def encode(self, window: Window) -> tuple[Floats, list[Floats]]:
        ids = torch.from_numpy(window.ids).to(self.model.device)
        output = self.model(ids[None], output_hidden_states=True, output_attentions=True)
        features = torch.cat([output.hidden_states[at][0, window.firsts] for at in self.settings.read_layers], dim=1)
        attention = output.attentions[self.settings.attention_from - 1 :]
        return features.float().cpu().numpy(), [layer[0].float().cpu().numpy() for layer in attention]
