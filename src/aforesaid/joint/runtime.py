"""Opening an exported graph in ONNX Runtime. A graph holds no weights: it names those of the folder that it needs."""

from collections.abc import Mapping

import numpy as np
import onnxruntime

from aforesaid.joint.arrays import Array

CPU = "CPUExecutionProvider"
_GPUS = ("CUDAExecutionProvider", "ROCMExecutionProvider", "MIGraphXExecutionProvider")


def gpu_providers() -> list[str]:
    return [provider for provider in _GPUS if provider in onnxruntime.get_available_providers()]


class Graph:
    """Each call runs on one thread, and may be made from several at once."""

    def __init__(self, model: bytes, weights: Mapping[str, Array], providers: tuple[str, ...] = (CPU,)) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it keeps a plan for every shape that it meets
        options.log_severity_level = 3
        wanted = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(
                array.astype(np.float32) if array.dtype.kind == "f" else array
            )
            for name, array in weights.items()
            if external_name(name).encode() in model
        }
        if wanted:
            options.add_external_initializers([external_name(name) for name in wanted], list(wanted.values()))
        self._session = onnxruntime.InferenceSession(model, options, providers)
        self._weights = wanted  # the session may go on reading them where they are
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.is_on_gpu = self._session.get_providers()[0] != CPU

    def __call__(self, **arrays: Array | None) -> list[Array]:
        """The graph takes those of `arrays` that it names."""
        return list(self._session.run(None, {name: arrays[name] for name in self._inputs}))


def external_name(weight: str) -> str:
    """What a graph calls a weight of the folder. The brackets keep one name from matching within another."""
    return f"<{weight}>"
