"""Tracing a network into ONNX graphs that hold no weights, and name those that they need."""

import io
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from aforesaid.joint.network.network import Network
from aforesaid.joint.runtime import external_name


class _Function(nn.Module):
    def __init__(self, network: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.network = network
        self.function = function

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs)


def graphs_of(network: Network, read: Callable[..., tuple[Tensor, ...]]) -> dict[str, bytes]:
    """The four graphs that `OnnxBackend` runs. `read` gives the words' vectors, and then any attention."""
    heads = network.heads

    def read_and_score(ids: Tensor, firsts: Tensor, spans: Tensor) -> tuple[Tensor, ...]:
        words, *attention = read(ids, firsts)
        return words, heads.spans(words, spans)[:, 0], *attention

    spans, utterances = torch.tensor([[0, 0], [0, 1], [2, 3]]), torch.tensor([[0, 1], [2, 4]])
    ids, firsts = torch.arange(7), torch.arange(1, 6)
    with torch.no_grad():
        words = read(ids, firsts)[0]
        _, queries, keys, deixis_queries, utterance_keys, *_ = heads.describe(words, spans, utterances)
    pairs = torch.zeros(len(heads.links.features) + len(heads.links.more), 3, 2).long()
    link = {"queries": queries, "keys": keys[:2], "features": pairs}
    if network.frozen is not None:
        link |= {"attention": torch.zeros(4, 2 * network.frozen.attention_heads).byte(), "attended": pairs[0].clone()}
    point = {"queries": deixis_queries, "keys": utterance_keys, "features": pairs[: len(heads.deixis.features)]}
    return {
        "read": trace(network, read_and_score, {"ids": ids, "firsts": firsts, "spans": spans}),
        "describe": trace(network, heads.describe, {"words": words, "mentions": spans, "utterances": utterances}),
        "link": trace(network, network.link, link),
        "point": trace(network, heads.deixis.forward, point),
    }


def trace(network: nn.Module, function: Callable[..., Any], inputs: Mapping[str, Tensor]) -> bytes:
    """`inputs` are examples, whose lengths may all change."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            _Function(network, function).eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={name: _free_axes(name) for name in inputs},
            opset_version=17,
            export_params=False,
            keep_initializers_as_inputs=True,  # or weights that happen to be equal become one
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    _name_weights(model.graph, {f"network.{name}": value for name, value in network.state_dict().items()})
    return bytes(model.SerializeToString())


def _free_axes(name: str) -> dict[int, str]:
    free = {"features": (1, 2), "attended": (0, 1)}.get(name, (0,))
    return {axis: f"{name}_{axis}" for axis in free}


def _name_weights(graph: onnx.GraphProto, weights: Mapping[str, Tensor]) -> None:
    """Turn the inputs that stand for weights into constants that are stored elsewhere."""
    used = {name for node in graph.node for name in node.input}
    renamed = {name: external_name(name.removeprefix("network.")) for name in weights}
    for given in [each for each in graph.input if each.name in weights]:
        graph.input.remove(given)
        if given.name in used:
            graph.initializer.add(
                name=renamed[given.name],
                data_type=given.type.tensor_type.elem_type,
                dims=weights[given.name].shape,
                data_location=onnx.TensorProto.EXTERNAL,
                external_data=[onnx.StringStringEntryProto(key="location", value="weights")],
            )
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
