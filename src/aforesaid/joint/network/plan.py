"""What a recipe asks of a new network."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from aforesaid.joint.settings import HeadSizes, Inputs
from aforesaid.joint.windows import Window


@dataclass(frozen=True, kw_only=True)
class Plan:
    encoder: str  # a pretrained model's name or folder
    layers: int | None
    read_layers: tuple[int, ...]
    attention_from: int
    inputs: Inputs
    heads: HeadSizes
    device: torch.device
    cache: Path  # for work that is worth keeping between runs
    sample: Callable[[], list[Window]]  # of the training text
