"""The small network that weighs the options for a turn's addressees."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, repeat
from math import exp
from pathlib import Path

import numpy as np

from aforesaid.joint.arrays import Floats

WEIGHTS = Path(__file__).with_name("addressees.json")

_SCALE = 100  # weights are stored as whole numbers


@dataclass(frozen=True)
class Chooser:
    """A feature's row of `table` has its own weight, then its part in each hidden unit. The first row is zeros."""

    rows: dict[str, int]
    table: Floats
    output: Floats

    def probabilities(self, shared: Sequence[str], options: Sequence[Sequence[str]]) -> list[float]:
        lists = (shared, *options)
        rows = np.fromiter(map(self.rows.get, chain(*lists), repeat(0)), np.intp)
        sums = np.add.reduceat(self.table.take(rows, axis=0), list(accumulate(map(len, lists[:-1]), initial=0)))
        sums = sums[1:] + sums[0]
        scores = (sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.output).tolist()
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        total = sum(odds)
        return [each / total for each in odds]

    def to_json(self) -> str:
        def whole(values: Floats) -> str:
            return json.dumps(np.rint(values * _SCALE).astype(int).tolist(), separators=(",", ":"))

        rows = ",\n".join(f"{json.dumps(name)}:{whole(self.table[row])}" for name, row in self.rows.items())
        return f'{{"output":{whole(self.output)},"features":{{\n{rows}}}}}\n'

    @classmethod
    def from_json(cls, text: str) -> "Chooser":
        stored = json.loads(text)
        table = np.array([[0] * (1 + len(stored["output"])), *stored["features"].values()], np.float32) / _SCALE
        rows = {name: row for row, name in enumerate(stored["features"], start=1)}
        return cls(rows, table, np.array(stored["output"], np.float32) / _SCALE)


@cache
def shipped() -> Chooser:
    return Chooser.from_json(WEIGHTS.read_text(encoding="utf-8"))
