"""A frozen encoder's attention, from mention to mention.

Several attention heads of a masked language model already lead from a pronoun to its antecedent. With as little
labelled dialogue as there is, handing them to the pair scorer is worth more than learning the same from the vectors.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from aforesaid.joint.arrays import Flags, Floats, Integers
from aforesaid.joint.pairs import Attention


def attention_between(layers: Sequence[Floats], before: Integers, new: Integers, asking: Integers) -> Attention:
    """In both directions, between the `asking` ones of a window's `new` mentions and the earlier ones in the window.

    Each of `layers` is (heads, subwords, subwords). A mention is its first and last subword, counted in the window.
    The square root spreads the small values, which most are.
    """
    heads, length, _ = layers[0].shape
    own, askers, earlier = pooling(before, new, asking, length)
    sums = sparse.csr_array(own, dtype=np.float32)
    means = sparse.csr_array(own / own.sum(axis=1, keepdims=True), dtype=np.float32)
    means_by_head = sparse.kron(sparse.eye_array(heads, dtype=np.float32), means, format="csr")
    pooled = np.empty((len(own), len(layers), heads * len(own)), np.uint8)  # to, layer, head and from
    for index, layer in enumerate(layers):
        between = sums @ (means_by_head @ layer.reshape(-1, length)).T
        pooled[:, index] = np.minimum(np.sqrt(between) * 255, 255)
    by_pair = np.ascontiguousarray(pooled.reshape(len(own), -1, len(own)).transpose(2, 0, 1))
    return Attention(np.hstack([by_pair[askers, earlier], by_pair[earlier, askers]]), len(own))


def pooling(before: Integers, new: Integers, asking: Integers, length: int) -> tuple[Flags, Integers, Integers]:
    """The subwords of each mention in the window, and the two mentions of each pair."""
    visible = np.concatenate([before[before[:, 0] > 0], new])
    rows = asking + len(visible) - len(new)
    asker, earlier = np.nonzero(np.arange(len(visible)) < rows[:, None])
    return _own_subwords(visible, length), rows[asker], earlier


def _own_subwords(mentions: Integers, length: int) -> Flags:
    """A mention stands for its subwords outside any mention nested in it, so that "my sister" is "sister"."""
    first, last = mentions.T[:, :, None]
    covered = (first <= np.arange(length)) & (np.arange(length) <= last)
    widths = np.where(covered, last - first, length)
    own = covered & (widths == widths.min(axis=0))
    chosen: Flags = np.where(own.any(axis=1, keepdims=True), own, covered)
    return chosen
