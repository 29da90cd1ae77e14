"""What a manifest says about a fine-tuned encoder."""

from dataclasses import dataclass

from aforesaid.joint.settings import EncoderSizes


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    name: str  # of the pretrained model that it started from, and its revision
    sizes: EncoderSizes
