"""Model folders of format 1 in today's terms. They name no architecture, and a tuned one has only its ONNX export."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from aforesaid.joint.arrays import Array
from aforesaid.joint.settings import HandSet


def settings_of(stored: Mapping[str, Any]) -> dict[str, Any]:
    network, decoding = stored["network"], dict(stored["decoding"])
    hand_set = {field.name: decoding.pop(field.name) for field in fields(HandSet)}
    layers = network["frozen_layers"]
    return {
        "architecture": "frozen" if layers else "tuned",
        "encoder": {"name": network["encoder"], "read_layers": layers, "sizes": stored["architecture"]},
        "inputs": {key: network[key] for key in ("window", "context", "live_context")},
        "heads": {"width": network["width"]},
        "decoding": decoding | {"hand_set": hand_set},
    }


def weights_in(graphs: Mapping[str, bytes]) -> dict[str, Array]:
    """The weights inside exported graphs, found by the names that the exporter and the quantiser gave them."""
    import onnx

    stored: dict[str, Array] = {}
    for graph in (onnx.load_from_string(each).graph for each in graphs.values()):
        stored |= {each.name.replace("_Transposed", ""): onnx.numpy_helper.to_array(each) for each in graph.initializer}
        # The exporter keeps one copy of weights that are equal.
        copies = [(node.output[0], node.input[0]) for node in graph.node if node.op_type == "Identity"]
        stored |= {copy: stored[original] for copy, original in copies if original in stored}
    for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
        matrix = stored.pop(f"{name}_quantized") * stored.pop(f"{name}_scale")
        stored[name] = matrix if name.endswith("subwords.weight") else matrix.T
    return {name.removeprefix("network."): array for name, array in stored.items()}
