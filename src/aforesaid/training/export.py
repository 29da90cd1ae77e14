"""Writing a model folder, and reading a network back from one to fine-tune it."""

import logging
import warnings
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from safetensors.torch import save
from torch import Tensor, nn

from aforesaid.core.files import replacing
from aforesaid.core.manifest import write_manifest
from aforesaid.joint.backends.onnx import GRAPH_INPUTS
from aforesaid.joint.loading import FROZEN_WEIGHTS, TOKENIZER
from aforesaid.joint.network.network import Network, TunedNetwork
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Subwords


def write_model(
    folder: Path, network: Network, subwords: Subwords, settings: Settings, *, name: str, quantised: bool = True
) -> None:
    with replacing(folder) as draft:
        draft.mkdir(parents=True)
        subwords.tokenizer.save(str(draft / TOKENIZER), pretty=False)
        if isinstance(network, TunedNetwork):
            _export(network.cpu().eval(), draft, quantised)
        else:
            weights = {key: value.cpu().half() for key, value in network.state_dict().items()}
            (draft / FROZEN_WEIGHTS).write_bytes(save(weights))  # save_file would hide it from other users
        write_manifest(draft, system="joint", name=name, settings=asdict(settings))


class _Graph(nn.Module):
    """One function of the network, as a module whose weights keep their names."""

    def __init__(self, network: TunedNetwork, function: Callable[..., Any]) -> None:
        super().__init__()
        self.network = network
        self.function = function

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs)


def _export(network: TunedNetwork, folder: Path, quantised: bool) -> None:
    heads = network.heads

    def read(ids: Tensor, firsts: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
        words = network.reader(ids, firsts)
        return words, heads.spans(words, spans)[:, 0]

    spans, utterances = torch.tensor([[0, 0], [0, 1], [2, 3]]), torch.tensor([[0, 1], [2, 4]])
    ids, firsts = torch.arange(7), torch.arange(1, 6)
    with torch.no_grad():
        words = network.reader(ids, firsts)
        _, queries, keys, deixis_queries, utterance_keys = heads.describe(words, spans, utterances)
    graphs: dict[str, tuple[Callable[..., Any], tuple[Tensor, ...]]] = {
        "read": (read, (ids, firsts, spans)),
        "describe": (heads.describe, (words, spans, utterances)),
        "link": (heads.links.forward, (queries, keys[:2], torch.zeros(4, 3, 2).long())),
        "point": (heads.deixis.forward, (deixis_queries, utterance_keys, torch.zeros(3, 3, 2).long())),
    }
    for name, (function, inputs) in graphs.items():
        path = folder / f"{name}.onnx"
        axes = {each: {0: each} if each != "features" else {1: "queries", 2: "keys"} for each in GRAPH_INPUTS[name]}
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            # The tracing exporter keeps the weights' names, by which `dequantised` finds them again.
            torch.onnx.export(
                _Graph(network, function).eval(),
                inputs,
                path,
                input_names=list(GRAPH_INPUTS[name]),
                dynamic_axes=axes,
                opset_version=17,
                do_constant_folding=False,
                dynamo=False,
            )
        if quantised and name in ("read", "describe"):
            _quantise(path)


def _quantise(path: Path) -> None:
    """Weights get seven bits: with eight, the sums saturate on x86 CPUs that lack VNNI."""
    from onnxruntime.quantization import QuantType, quantize_dynamic

    logging.disable(logging.WARNING)  # it advises a step that these graphs do not need
    try:
        quantize_dynamic(
            path,
            path,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    finally:
        logging.disable(logging.NOTSET)
    model = onnx.load(path)
    _quantise_table(model.graph, "network.reader.encoder.subwords.weight")
    onnx.save(model, path)


def _quantise_table(graph: onnx.GraphProto, name: str) -> None:
    """A scale for each row of the subword table, where the library would use one for all."""
    for index, node in enumerate(list(graph.node)):
        if node.op_type != "Gather" or node.input[0] != name:
            continue
        stored = next(each for each in graph.initializer if each.name == name)
        table = numpy_helper.to_array(stored)
        scale = np.abs(table).max(axis=1, keepdims=True) / 127 + 1e-12
        graph.initializer.remove(stored)
        graph.initializer.append(numpy_helper.from_array(np.round(table / scale).astype(np.int8), f"{name}_quantized"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}_scale"))
        steps = [
            onnx.helper.make_node("Gather", [f"{name}_quantized", node.input[1]], ["rows"]),
            onnx.helper.make_node("Gather", [f"{name}_scale", node.input[1]], ["row_scales"]),
            onnx.helper.make_node("Cast", ["rows"], ["row_values"], to=onnx.TensorProto.FLOAT),
            onnx.helper.make_node("Mul", ["row_values", "row_scales"], list(node.output)),
        ]
        del graph.node[index]
        for step in reversed(steps):
            graph.node.insert(index, step)


def dequantised(folder: Path, network: TunedNetwork) -> TunedNetwork:
    """`network` with the weights of an exported one of the same sizes."""
    stored: dict[str, Any] = {}
    for name in GRAPH_INPUTS:
        graph = onnx.load(folder / f"{name}.onnx").graph
        stored |= {each.name.replace("_Transposed", ""): numpy_helper.to_array(each) for each in graph.initializer}
        # The exporter keeps one copy of weights that are equal.
        copies = [(node.output[0], node.input[0]) for node in graph.node if node.op_type == "Identity"]
        stored |= {copy: stored[original] for copy, original in copies if original in stored}
    weights = {}
    for key in network.state_dict():
        name = f"network.{key}"
        if f"{name}_quantized" in stored:
            values = stored[f"{name}_quantized"] * stored[f"{name}_scale"]
            weights[key] = torch.tensor(values if key.endswith("subwords.weight") else values.T)
        else:
            weights[key] = torch.tensor(stored[name])
    network.load_state_dict(weights)
    return network
