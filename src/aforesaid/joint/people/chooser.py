"""The small network that weighs the options for a turn's addressees."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

import numpy as np

from aforesaid.joint.arrays import Floats, softmax

WEIGHTS = Path(__file__).with_name("addressees.json")

_SCALE = 100  # weights are stored as whole numbers


@dataclass(frozen=True)
class Chooser:
    """A feature's row of `table` has its own weight, then its part in each hidden unit. The first row is zeros."""

    rows: dict[str, int]
    table: Floats
    output: Floats

    def probabilities(self, shared: Sequence[str], options: Sequence[Sequence[str]]) -> list[float]:
        row = self.rows.get
        rows = [{0, *(row(feature, 0) for feature in features)} for features in (shared, *options)]
        starts = list(accumulate(map(len, rows[:-1]), initial=0))
        sums = np.add.reduceat(self.table[list(chain(*rows))], starts)
        sums = sums[1:] + sums[0]
        probabilities: list[float] = softmax(sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.output).tolist()
        return probabilities

    def to_json(self) -> str:
        def whole(values: Floats) -> str:
            return json.dumps(np.rint(values * _SCALE).astype(int).tolist(), separators=(",", ":"))

        rows = ",\n".join(f"{json.dumps(name)}:{whole(self.table[row])}" for name, row in self.rows.items())
        return f'{{"output":{whole(self.output)},"features":{{\n{rows}}}}}\n'

    @classmethod
    def from_json(cls, text: str) -> "Chooser":
        stored = json.loads(text)
        table = np.array([[0] * (1 + len(stored["output"])), *stored["features"].values()]) / _SCALE
        rows = {name: row for row, name in enumerate(stored["features"], start=1)}
        return cls(rows, table, np.array(stored["output"]) / _SCALE)


@cache
def shipped() -> Chooser:
    return Chooser.from_json(WEIGHTS.read_text(encoding="utf-8"))
