"""Matrices of small integers, stored at four bits and run in int8.

A matrix NAME is `NAME.values`, from -63 to 63, times a `NAME.scale` for each row. Weights get seven bits, because with
eight the sums saturate on x86 CPUs that lack VNNI. A packed one has `NAME.codes` in place of its values, two to a
byte: each picks one of sixteen even levels up to the `NAME.reach` of its group of 32.
"""

from collections.abc import Mapping

import numpy as np

from aforesaid.joint.arrays import Array

GROUP = 32
LARGEST = 63
LEVELS = 16

_BLOCK = 1 << 16  # bytes


def values_of(codes: Array, reach: Array) -> Array:
    """For arrays of signed integers, of NumPy or PyTorch: 17/256 stands in for 1/15, so that 16 bits are enough."""
    values: Array = ((2 * codes - (LEVELS - 1)) * (17 * reach) + 128) >> 8
    return values


def packed(codes: Array) -> Array:
    """(rows, columns) -> (rows, columns / 2)."""
    pairs: Array = np.ascontiguousarray(codes[:, ::2] << 4 | codes[:, 1::2], np.uint8)
    return pairs


def unpacked(weights: Mapping[str, Array]) -> dict[str, Array]:
    """The same weights, with values in place of codes."""
    result = {name: array for name, array in weights.items() if not name.endswith((".codes", ".reach"))}
    for name in (name.removesuffix(".codes") for name in weights if name.endswith(".codes")):
        result[f"{name}.values"] = _values(weights[f"{name}.codes"], weights[f"{name}.reach"])
    return result


def _values(pairs: Array, reach: Array) -> Array:
    """A few rows at a time, so that each step finds them in the processor's cache."""
    values = np.empty((*pairs.shape, 2), np.int8)
    rows = 1 + _BLOCK // pairs.shape[1]
    for block in (slice(start, start + rows) for start in range(0, len(pairs), rows)):
        codes, each = pairs[block].astype(np.int16), reach[block].astype(np.int16).repeat(GROUP // 2, axis=1)
        values[block, :, 0], values[block, :, 1] = values_of(codes >> 4, each), values_of(codes & 15, each)
    return values.reshape(len(pairs), -1)
