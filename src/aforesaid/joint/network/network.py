"""What every architecture's network offers to the trainer and to the PyTorch back end."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Self

import torch
from torch import Tensor, nn

from aforesaid.joint.arrays import Array, Floats
from aforesaid.joint.network.heads import Heads
from aforesaid.joint.settings import HeadSizes, Inputs
from aforesaid.joint.windows import Window


class FrozenEncoder(ABC):
    """An encoder that training leaves as it is. Those with one `identity` give the same output."""

    identity: str
    width: int  # of a word's features
    attention_heads: int  # in all the layers whose attention is read
    workers: int  # how many windows are worth encoding at once

    @abstractmethod
    def encode(self, window: Window) -> tuple[Floats, list[Floats]]:
        """The words' features, and each layer's attention (heads, subwords, subwords)."""

    def __deepcopy__(self, _: object) -> Self:
        """It never changes, so copies of a network share it."""
        return self


class Network(nn.Module, ABC):
    """Some way to a vector for each word, and the heads above it."""

    frozen: FrozenEncoder | None = None  # it is not among the weights that are trained

    def __init__(self, sizes: HeadSizes, inputs: Inputs) -> None:
        super().__init__()
        self.heads = Heads(sizes, inputs)

    @property
    def device(self) -> torch.device:
        return self.heads.traits.weight.device

    @abstractmethod
    def read(self, window: Window) -> tuple[Tensor, list[Floats]]:
        """The words' vectors, and any attention that `link` wants."""

    @abstractmethod
    def read_many(self, windows: Sequence[Window], features: Sequence[Tensor]) -> Tensor:
        """For training: the vectors of several windows' words, end to end. `features` are the frozen encoder's."""

    def link(
        self,
        queries: Tensor,
        keys: Tensor,
        features: Tensor,
        attention: Tensor | None = None,
        attended: Tensor | None = None,
    ) -> Tensor:
        """The scores of `Pairs` of mentions: (mentions, candidates, 4)."""
        scores: Tensor = self.heads.links(queries, keys, features)
        return scores

    def encoder_parameters(self) -> list[nn.Parameter]:
        """The pretrained ones, which learn at a rate of their own."""
        return []

    def unfrozen(self) -> nn.Module:
        """The frozen encoder in a form through which its adapters learn."""
        raise NotImplementedError

    def settle(self) -> None:
        """Bring the frozen encoder up to date with its adapters."""

    def standardise(self, features: Tensor, attention: Tensor) -> None:
        """Before training from the start, given samples of what the frozen encoder gives."""

    @abstractmethod
    def take(self, weights: Mapping[str, Array]) -> None:
        """Start from a model folder's weights. A part that they lack stays as it is."""

    @abstractmethod
    def export(self) -> tuple[dict[str, Array], dict[str, bytes]]:
        """The weights as a model folder stores them, and the ONNX graphs that run them."""
