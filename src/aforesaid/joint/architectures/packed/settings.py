"""What a manifest says about a packed encoder."""

from dataclasses import dataclass

from aforesaid.joint.settings import EncoderSizes


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    name: str  # of the pretrained model that was packed, and its revision
    sizes: EncoderSizes
    read_layers: tuple[int, ...]  # whose outputs are read side by side
    attention_from: int = 1  # the first layer whose attention is read
