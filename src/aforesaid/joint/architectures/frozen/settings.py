"""What a manifest says about an encoder that is loaded by name."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    name: str
    read_layers: tuple[int, ...]  # whose outputs are read side by side
    attention_from: int = 1  # the first layer whose attention is read
