"""The exported network on ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnxruntime

from aforesaid.core.errors import ModelError
from aforesaid.joint.arrays import Floats, Integers
from aforesaid.joint.backends import Description, Reading
from aforesaid.joint.features import MentionFacts
from aforesaid.joint.windows import Window

GRAPH_INPUTS = {
    "read": ("ids", "firsts", "spans"),
    "describe": ("words", "mentions", "utterances"),
    "link": ("queries", "keys", "features"),
    "point": ("queries", "keys", "features"),
}
_MOST_WORKERS = 8  # beyond this, decoding sets the pace


class OnnxBackend:
    """Each call runs on one thread, and threads read different windows.

    That is faster than splitting one window's small matrices, and the result does not depend on the number of threads.
    """

    def __init__(self, folder: Path, threads: int | None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.workers = threads or min(cores, _MOST_WORKERS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it keeps a plan for every shape that it meets
        options.log_severity_level = 3
        try:
            self._graphs = {
                name: onnxruntime.InferenceSession(folder / f"{name}.onnx", options, ["CPUExecutionProvider"])
                for name in GRAPH_INPUTS
            }
        except Exception as error:  # ONNX Runtime's errors share no other base
            cause = str(error).splitlines()[0]
            raise ModelError(f"{folder}: ONNX Runtime cannot load it ({cause}); upgrade it, or retrain") from error

    def _run(self, graph: str, *inputs: Floats | Integers) -> list[Floats]:
        return list(self._graphs[graph].run(None, dict(zip(GRAPH_INPUTS[graph], inputs, strict=True))))

    def read(self, window: Window) -> Reading:
        return Reading(*self._run("read", window.ids, window.firsts, window.spans))

    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> Description:
        return Description(*self._run("describe", words, mentions, utterances))

    def link(
        self, queries: Floats, keys: Floats, features: Integers, attention: Any, candidates: Sequence[MentionFacts]
    ) -> Floats:
        return self._run("link", queries, keys, features)[0]

    def point(self, queries: Floats, keys: Floats, features: Integers) -> Floats:
        return self._run("point", queries, keys, features)[0]
