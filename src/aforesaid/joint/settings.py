"""What a joint model's manifest says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Architecture:
    """The sizes of a BERT-style encoder whose weights the model folder holds."""

    vocabulary: int
    positions: int
    width: int
    layers: int
    heads: int
    inner_width: int
    epsilon: float


@dataclass(frozen=True, kw_only=True)
class NetworkSettings:
    """`encoder` is a pretrained model's name or folder.

    With `frozen_layers`, it stays frozen, loads by name, and the outputs of those layers are read side by side.
    Without, its first `layers` layers are fine-tuned and stored in the model.
    """

    encoder: str
    layers: int | None = None
    frozen_layers: tuple[int, ...] = ()
    width: int = 384  # of a word's vector
    window: int = 224  # new subwords in one pass of the encoder
    context: int = 32  # subwords before them, which it reads again
    live_context: int = 96  # the same for a live turn


@dataclass(frozen=True, kw_only=True)
class DecodingSettings:
    """Thresholds are probabilities. All are chosen on dev data."""

    mention: float = 0.5
    non_referring: float = 0.5
    deixis: float = 0.3
    bridging: float = 0.3
    member: float = 0.4
    temperature: float = 1.0  # divides the scores of identity links
    new_entity: float = 1.0  # multiplies the probability that a phrase starts an entity
    other_head: float = 1.0  # multiplies a full phrase's vote for an entity that has never had its head word
    new_pronoun: float = 1.0  # like `new_entity`, for he, she, it and they
    phrase_share: float = 0.5  # how much of a pronoun's vote comes from ranking the full phrases alone
    recency: float = 0.0  # how steeply a pronoun's votes for earlier mentions fall with distance
    agreement: float = 0.5  # the exponent of a pronoun's agreement with a whole entity


@dataclass(frozen=True, kw_only=True)
class Settings:
    network: NetworkSettings
    architecture: Architecture | None = None
    decoding: DecodingSettings = field(default_factory=DecodingSettings)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Settings":
        network = {**stored["network"], "frozen_layers": tuple(stored["network"]["frozen_layers"])}
        return cls(
            network=NetworkSettings(**network),
            architecture=stored["architecture"] and Architecture(**stored["architecture"]),
            decoding=DecodingSettings(**stored["decoding"]),
        )
