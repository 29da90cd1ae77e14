"""Low-rank additions to the upper layers of a packed encoder, which itself never changes (LoRA; Hu et al., 2022)."""

import torch
from torch import Tensor, nn

from aforesaid.joint.architectures.packed.settings import EncoderSettings


class Adapter(nn.Module):
    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(inputs, rank) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))

    def add_to(self, _: nn.Module, given: tuple[Tensor, ...], output: Tensor) -> Tensor:
        return output.addmm_(given[0] @ self.down.to(output.dtype), self.up.to(output.dtype))


class Adapters(nn.ModuleDict):
    """One for each matrix that is run, by the index of its layer and its name."""

    def __init__(self, settings: EncoderSettings) -> None:
        super().__init__()
        width, inner = settings.sizes.width, settings.sizes.inner_width
        shapes = {
            "projections": (width, 3 * width),
            "mix": (width, width),
            "expand": (width, inner),
            "contract": (inner, width),
        }
        for index in range(settings.adapted_from - 1, settings.sizes.layers) if settings.adapter_rank else ():
            for name, shape in shapes.items():
                if f"encoder.layers.{index}.{name}" not in settings.unread_parts:
                    self[f"{index}_{name}"] = Adapter(*shape, settings.adapter_rank)

    def attach(self, layers: nn.ModuleList) -> None:
        for name, adapter in self.items():
            assert isinstance(adapter, Adapter)
            layers.get_submodule(name.replace("_", ".")).register_forward_hook(adapter.add_to)
