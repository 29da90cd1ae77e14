"""Layers whose weights are small integers, as joint/packing.py stores them, and their float equivalents."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.onnx import TensorProtoDataType

from aforesaid.joint.arrays import Array
from aforesaid.joint.packing import LARGEST

WORTH_ROUNDING = 40_000  # weights in one matrix


class _IntegerProduct(torch.autograd.Function):
    """Exports as the steps that ONNX Runtime fuses into one int8 product. They take one scale for a whole input."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, values: Tensor, scale: Tensor) -> Tensor:
        return inputs @ (values * scale)

    @staticmethod
    def symbolic(graph: Any, inputs: Any, values: Any, scale: Any) -> Any:
        rounded, step, zero = graph.op("DynamicQuantizeLinear", inputs, outputs=3)
        sums = graph.op("Cast", graph.op("MatMulInteger", rounded, values, zero), to_i=TensorProtoDataType.FLOAT)
        return graph.op("Mul", sums, graph.op("Mul", step, scale))


class IntegerLinear(nn.Module):
    """`shift` and `gain`, where it has them, first shrink the few huge channels that would leave the others no bits."""

    values: Tensor
    scale: Tensor
    bias: Tensor
    shift: Tensor | None
    gain: Tensor | None

    def __init__(self, weights: Mapping[str, Tensor], *, in_float: bool) -> None:
        super().__init__()
        self.in_float = in_float
        for name in ("values", "scale", "bias", "shift", "gain"):
            self.register_buffer(name, weights.get(name))

    def forward(self, inputs: Tensor) -> Tensor:
        if self.shift is not None:
            inputs = inputs + self.shift
        if self.gain is not None:
            inputs = inputs * self.gain
        if self.in_float:
            return inputs @ (self.values.T.float() * self.scale) + self.bias
        products: Tensor = _IntegerProduct.apply(inputs, self.values.T, self.scale)  # type: ignore[no-untyped-call]
        return products + self.bias


class IntegerTable(nn.Module):
    values: Tensor
    scale: Tensor

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        for name in ("values", "scale"):
            self.register_buffer(name, weights[name])

    def forward(self, ids: Tensor) -> Tensor:
        return self.values.index_select(0, ids).float() * self.scale.index_select(0, ids)[:, None]


def tensors_of(weights: Mapping[str, Array]) -> dict[str, Tensor]:
    """Stored weights as a network holds them."""
    return {name: torch.tensor(each.astype("f4") if each.dtype.kind == "f" else each) for name, each in weights.items()}


def arrays_of(weights: Mapping[str, Tensor]) -> dict[str, Array]:
    """The inverse: in half precision, but for scales, which may be too small for it."""
    return {
        name: (each.half() if each.is_floating_point() and not name.endswith(".scale") else each).cpu().numpy()
        for name, each in weights.items()
    }


def large_layers(network: nn.Module) -> list[str]:
    """The linear layers that are worth rounding."""
    modules = network.named_modules()
    return [name for name, each in modules if isinstance(each, nn.Linear) and each.weight.numel() >= WORTH_ROUNDING]


def rounded(weights: Mapping[str, Tensor], layers: Iterable[str]) -> dict[str, Tensor]:
    """The same weights, with those of `layers` as integers."""
    result = dict(weights)
    for layer in layers:
        matrix = result.pop(f"{layer}.weight")
        scale = matrix.abs().amax(dim=1) / LARGEST + 1e-12
        result |= {f"{layer}.values": (matrix / scale[:, None]).round().to(torch.int8), f"{layer}.scale": scale}
    return result


def unrounded(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The inverse of `rounded`, as far as there is one."""
    result = dict(weights)
    for layer in _integer_layers(weights):
        matrix = result.pop(f"{layer}.values") * result.pop(f"{layer}.scale")[:, None]
        result[f"{layer}.weight"] = matrix = matrix * result.pop(f"{layer}.gain", 1.0)
        if f"{layer}.shift" in result:
            result[f"{layer}.bias"] = result[f"{layer}.bias"] + matrix @ result.pop(f"{layer}.shift")
    return result


def use_integers(network: nn.Module, weights: Mapping[str, Tensor], *, in_float: bool = False) -> None:
    """Load `weights`, with integer layers wherever they hold integers. `in_float` is for GPUs."""
    for layer in _integer_layers(weights):
        own = {key.removeprefix(f"{layer}."): value for key, value in weights.items() if key.startswith(f"{layer}.")}
        parent, _, name = layer.rpartition(".")
        module = IntegerLinear(own, in_float=in_float) if "bias" in own else IntegerTable(own)
        network.get_submodule(parent).add_module(name, module)
    network.load_state_dict(weights, assign=True)


def _integer_layers(weights: Mapping[str, Tensor]) -> list[str]:
    return [key.removesuffix(".values") for key in weights if key.endswith(".values")]
