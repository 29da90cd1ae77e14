"""Gradient descent on the chooser's weights. Several small networks are fitted, and become one by their mean."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_matrix

from aforesaid.joint.arrays import Floats
from aforesaid.joint.people.chooser import Chooser
from aforesaid.training.addressees.examples import Example

_HIDDEN = 12  # units of each network
_FEWEST_DIALOGUES = 6  # that a feature must occur in, which leaves out names and topics
_BATCH = 128
_RATE = 0.01
_DECAY = 0.15
_DROPPED = 0.15  # of the features, at each step


class _Batch:
    def __init__(self, examples: Sequence[Example], rows: dict[str, int]) -> None:
        self.shared = _matrix([example.shared for example in examples], rows)
        self.options = _matrix([option for example in examples for option in example.options], rows)
        sizes = [len(example.options) for example in examples]
        self.owner = np.repeat(np.arange(len(examples)), sizes)
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.right = np.concatenate([example.right for example in examples])

    def slopes(self, table: Floats, output: Floats, random: np.random.Generator) -> tuple[Floats, Floats]:
        """Of the loss, for one network."""
        for matrix in (self.shared, self.options):
            matrix.data = (random.random(matrix.nnz, np.float32) > _DROPPED) / np.float32(1 - _DROPPED)
        sums = self.options @ table + (self.shared @ table)[self.owner]
        hidden = np.maximum(sums[:, 1:], 0)
        scores = sums[:, 0] + hidden @ output
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owner]) + 1e-12
        good = odds * self.right
        errors = odds / np.add.reduceat(odds, self.starts)[self.owner]
        errors -= good / np.add.reduceat(good, self.starts)[self.owner]
        back = errors[:, None] * np.column_stack([np.ones_like(errors), (hidden > 0) * output])
        return self.options.T @ back + self.shared.T @ np.add.reduceat(back, self.starts), errors @ hidden


def fitted(dialogues: Sequence[Sequence[Example]], *, networks: int, epochs: int) -> Chooser:
    seen = Counter(
        feature
        for examples in dialogues
        for feature in set(chain.from_iterable(chain(each.shared, *each.options) for each in examples))
    )
    names = sorted(name for name, count in seen.items() if count >= _FEWEST_DIALOGUES)
    rows = {name: row for row, name in enumerate(names, start=1)}
    random = np.random.default_rng(0)
    examples = list(chain(*dialogues))
    examples = [examples[index] for index in random.permutation(len(examples))]
    batches = [_Batch(examples[at : at + _BATCH], rows) for at in range(0, len(examples), _BATCH)]
    tables, outputs = zip(*(_descend(batches, len(rows) + 1, epochs, random) for _ in range(networks)), strict=True)
    table = np.column_stack([np.mean([each[:, 0] for each in tables], axis=0), *(each[:, 1:] for each in tables)])
    table[0] = 0
    return Chooser(rows, table, np.concatenate(outputs) / networks)


def _descend(batches: Sequence[_Batch], rows: int, epochs: int, random: np.random.Generator) -> list[Floats]:
    """Adam with weight decay, at a rate that falls to nothing."""
    shapes = ((0.05, (rows, 1 + _HIDDEN)), (0.3, _HIDDEN))
    weights: list[Floats] = [random.normal(0, spread, shape).astype(np.float32) for spread, shape in shapes]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for step, index in enumerate(order.tolist(), start=1):
        rate = _RATE * (1 - step / len(order))
        slopes = batches[index].slopes(weights[0], weights[1], random)
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.005, 1 / step) * (slope**2 - square)
            weight -= rate * (mean / (np.sqrt(square) + 0.1) + _DECAY * weight)
    return weights


def _matrix(lists: Sequence[Sequence[str]], rows: dict[str, int]) -> csr_matrix:
    columns = [[rows[name] for name in names if name in rows] for names in lists]
    flat = np.fromiter(chain(*columns), np.int32)
    ends = np.cumsum([0, *map(len, columns)])
    return csr_matrix((np.ones(len(flat), np.float32), flat, ends), shape=(len(lists), len(rows) + 1))
