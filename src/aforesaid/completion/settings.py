"""What the manifest of a completion model says about it."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Sizes:
    words: int  # the width of the encoder's vectors
    attention: int  # values for each word
    width: int
    layers: int
    dropout: float


@dataclass(frozen=True, kw_only=True)
class Trust:
    """A line from the network's log odds to those of being right."""

    bias: float = 0.0
    slope: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Settings:
    reads: str  # the fingerprint of the joint model whose output it was fitted to
    sizes: Sizes
    trust: Trust = Trust()
