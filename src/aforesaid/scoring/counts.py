"""The four numbers behind a recall and a precision. Documents are pooled by adding them."""

from collections.abc import Hashable, Iterable
from collections.abc import Set as AbstractSet
from typing import NamedTuple


class Counts(NamedTuple):
    """Recall is `recalled` over `in_key`, and precision `precise` over `in_response`."""

    recalled: float = 0
    in_key: float = 0
    precise: float = 0
    in_response: float = 0

    @property
    def recall(self) -> float:
        return self.recalled / self.in_key if self.in_key else 0.0

    @property
    def precision(self) -> float:
        return self.precise / self.in_response if self.in_response else 0.0

    @property
    def f1(self) -> float:
        total = self.recall + self.precision
        return 2 * self.recall * self.precision / total if total else 0.0


def pooled(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def compare_sets(key: AbstractSet[Hashable], response: AbstractSet[Hashable]) -> Counts:
    shared = len(key & response)
    return Counts(shared, len(key), shared, len(response))
