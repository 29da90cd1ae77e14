"""How two partitions of mentions overlap, which is all that the chain metrics need to know of them."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

Pair = tuple[int, int]  # a chain of one side, and a chain of the other


@dataclass(frozen=True)
class Overlap:
    """Seen from one side. `shared` counts common mentions, and the other mappings concern split antecedents.

    `partial` is the credit for a pair of aligned sets, and `identical` holds the pairs whose sets are equal. `later`
    counts the shared mentions that follow this side's set in the official order.
    """

    sizes: Sequence[int]
    other_sizes: Sequence[int]
    shared: Mapping[Pair, int]
    partial: Mapping[Pair, float] = field(default_factory=dict)
    identical: Collection[Pair] = ()
    later: Mapping[Pair, int] = field(default_factory=dict)

    @classmethod
    def of(cls, chains: Sequence[Collection[Hashable]], others: Sequence[Collection[Hashable]]) -> "Overlap":
        home = {mention: index for index, chain in enumerate(others) for mention in chain}
        shared = Counter((index, home[each]) for index, chain in enumerate(chains) for each in chain if each in home)
        return cls([len(chain) for chain in chains], [len(chain) for chain in others], shared)

    def flipped(self) -> "Overlap":
        """The shared mentions alone, seen from the other side."""
        return Overlap(
            self.other_sizes, self.sizes, {(other, one): count for (one, other), count in self.shared.items()}
        )

    def weights(self) -> dict[Pair, float]:
        """How much each pair of chains has in common, partial credit included."""
        return {pair: self.shared.get(pair, 0) + self.partial.get(pair, 0) for pair in {*self.shared, *self.partial}}


def links_among(count: int) -> int:
    return count * (count - 1) // 2


def best_matching(weights: Mapping[Pair, float]) -> list[Pair]:
    """The one-to-one matching of greatest weight. Most pairs have no rival, and only the rest need solving."""
    rows, columns = Counter(row for row, _ in weights), Counter(column for _, column in weights)
    matched = [(row, column) for row, column in weights if rows[row] == columns[column] == 1]
    contested = sorted(weights.keys() - set(matched))
    if not contested:
        return matched

    import numpy as np
    from scipy.optimize import linear_sum_assignment

    row_ids, row_of = np.unique([row for row, _ in contested], return_inverse=True)
    column_ids, column_of = np.unique([column for _, column in contested], return_inverse=True)
    table = np.zeros((len(row_ids), len(column_ids)))
    table[row_of, column_of] = [weights[pair] for pair in contested]
    chosen = zip(*linear_sum_assignment(table, maximize=True), strict=True)
    return matched + [(int(row_ids[row]), int(column_ids[column])) for row, column in chosen if table[row, column]]
