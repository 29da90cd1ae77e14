"""What a manifest says about a packed encoder."""

from dataclasses import dataclass

from aforesaid.joint.settings import EncoderSizes

_AFTER_ATTENTION = ("mix", "attention_norm", "expand", "contract", "output_norm")


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    name: str  # of the pretrained model that was packed, and its revision
    sizes: EncoderSizes
    read_layers: tuple[int, ...]  # whose outputs are read side by side
    attention_from: int = 1  # the first layer whose attention is read
    adapter_rank: int = 0
    adapted_from: int = 1  # the first layer that has adapters

    @property
    def unread_parts(self) -> tuple[str, ...]:
        """Those of a last layer of which only the attention is read. They are neither stored nor run."""
        last = self.sizes.layers
        return (
            () if last in self.read_layers else tuple(f"encoder.layers.{last - 1}.{each}" for each in _AFTER_ATTENTION)
        )
