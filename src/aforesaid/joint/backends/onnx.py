"""The exported network on ONNX Runtime."""

import os
from collections.abc import Mapping

from aforesaid.core.errors import ModelError
from aforesaid.joint.arrays import Array, Floats, Integers
from aforesaid.joint.backends import MentionReading, Reading
from aforesaid.joint.folders import Model
from aforesaid.joint.packing import unpacked
from aforesaid.joint.pairs import Pairs
from aforesaid.joint.runtime import CPU, Graph, gpu_providers
from aforesaid.joint.windows import Window

_MOST_WORKERS = 8  # beyond this, decoding sets the pace


class OnnxBackend:
    """Each call runs on one thread, and threads read different windows.

    That is faster than splitting one window's small matrices, and the result does not depend on the number of threads.
    """

    def __init__(self, model: Model, threads: int | None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.workers = threads or min(cores, _MOST_WORKERS)
        weights, graphs = unpacked(model.weights()), model.graphs()
        try:
            self._read = _on_gpu(graphs, weights) or Graph(graphs["read"], weights)
            self._describe, self._link, self._point = (
                Graph(graphs[name], weights) for name in ("describe", "link", "point")
            )
        except Exception as error:  # ONNX Runtime's errors share no other base
            cause = str(error).splitlines()[0]
            raise ModelError(
                f"{model.folder}: ONNX Runtime cannot load it ({cause}); upgrade it, or retrain"
            ) from error

    def read(self, window: Window) -> Reading:
        words, span_scores, *attention = self._read(ids=window.ids, firsts=window.firsts, spans=window.spans)
        return Reading(words, span_scores, [layer[0] for layer in attention])

    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> MentionReading:
        return MentionReading(*self._describe(words=words, mentions=mentions, utterances=utterances))

    def link(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        return self._link(queries=queries, keys=keys, **pairs._asdict())[0]

    def point(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        return self._point(queries=queries, keys=keys, features=pairs.features)[0]


def _on_gpu(graphs: Mapping[str, bytes], weights: Mapping[str, Array]) -> Graph | None:
    """The encoder in floating point, which GPUs run. A build may list a GPU that the machine turns out to lack."""
    if "read.gpu" not in graphs or not (providers := gpu_providers()):
        return None
    graph = Graph(graphs["read.gpu"], weights, (*providers, CPU))
    return graph if graph.is_on_gpu else None
