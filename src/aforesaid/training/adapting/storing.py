"""Adding a change to weights as a folder stores them, so that the graphs that run them stay as they are."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from aforesaid.joint.arrays import Array, Floats
from aforesaid.joint.folders import Model
from aforesaid.joint.packing import LARGEST


def with_changes(model: Model, changes: Mapping[str, Floats]) -> Model:
    """`changes` go by the names of the network's parameters."""
    stored, changed = model.weights(), dict(model.changed)
    for name, change in changes.items():
        if name in stored:
            changed[name] = (stored[name] + change).astype(stored[name].dtype)
        else:
            values, scale = (f"{name.removesuffix('.weight')}.{part}" for part in ("values", "scale"))
            changed[values], changed[scale] = _added(stored[values], stored[scale], change)
    return replace(model, changed=changed)


def _added(values: Array, scale: Floats, change: Floats) -> tuple[Array, Floats]:
    """Most changes are under half a step, and would round to nothing. Rounded at random, they survive in the sum."""
    exact = values * scale.astype(np.float64)[:, None] + change
    scale = np.maximum(scale, np.abs(exact).max(axis=1) / LARGEST).astype(scale.dtype)
    steps = np.floor(exact / scale[:, None] + np.random.default_rng(0).random(exact.shape))
    return steps.clip(-LARGEST, LARGEST).astype(np.int8), scale
