"""The chain metrics. The first four measure one side, so give recall from the key and precision from the response."""

from collections import defaultdict
from collections.abc import Mapping

from aforesaid.scoring.counts import Counts
from aforesaid.scoring.overlap import Overlap, Pair, best_matching, links_among

Fraction = tuple[float, float]


def muc(overlap: Overlap) -> Fraction:
    """Of the fewest links that hold each chain together, the share that the other side has (Vilain et al., 1995)."""
    found = sum(count - 1 + overlap.partial.get(pair, 0) for pair, count in overlap.shared.items())
    return found, sum(size - 1 for size in overlap.sizes)


def muc_with_singletons(overlap: Overlap) -> Fraction:
    """MUC where a singleton is one link, so that the members of two plurals can be compared."""
    found, total = muc(overlap)
    return found + _shared_singletons(overlap), total + sum(size == 1 for size in overlap.sizes)


def bcubed(overlap: Overlap) -> Fraction:
    """For each mention, the share of its chain that the other side keeps with it (Bagga and Baldwin, 1998)."""
    return sum(weight**2 / overlap.sizes[one] for (one, _), weight in overlap.weights().items()), sum(overlap.sizes)


def lea(overlap: Overlap) -> Fraction:
    """Each chain's share of links found, weighted by its size (Moosavi and Strube, 2016)."""
    credit = {one: each for (one, _), each in overlap.partial.items()}
    found = float(_shared_singletons(overlap))
    for pair, count in overlap.shared.items():
        size, later = overlap.sizes[pair[0]], overlap.later.get(pair, 0)
        links = links_among(count) + count * overlap.partial.get(pair, 0)
        links -= later * (count - later) * (1 - credit.get(pair[0], 1))  # see official_order
        found += size * links / links_among(size) if links else 0
    return found, sum(overlap.sizes)


def ceafm(overlap: Overlap) -> Counts:
    """The mentions shared under the best one-to-one matching of chains (Luo, 2005)."""
    total = _matched_weight(overlap.weights())
    return Counts(total, sum(overlap.sizes), total, sum(overlap.other_sizes))


def ceafe(overlap: Overlap) -> Counts:
    """The Dice similarity of chains under their best one-to-one matching (Luo, 2005)."""
    sizes, others = overlap.sizes, overlap.other_sizes
    total = _matched_weight(
        {pair: 2 * each / (sizes[pair[0]] + others[pair[1]]) for pair, each in overlap.weights().items()}
    )
    return Counts(total, len(sizes), total, len(others))


def blanc_links(overlap: Overlap) -> Counts:
    """The half of BLANC that counts pairs of mentions in one chain (Luo et al., 2014)."""
    found = float(sum(map(links_among, overlap.shared.values())))
    for pair, credit in overlap.partial.items():  # see official_order
        found += credit * (overlap.shared if pair in overlap.identical else overlap.later).get(pair, 0)
    return Counts(found, sum(map(links_among, overlap.sizes)), found, sum(map(links_among, overlap.other_sizes)))


def blanc_gaps(overlap: Overlap) -> Counts:
    """The half of BLANC that counts pairs of mentions in different chains."""
    weights = overlap.weights()
    rows: dict[int, float] = defaultdict(float)
    columns: dict[int, float] = defaultdict(float)
    for (one, other), weight in weights.items():
        rows[one] += weight
        columns[other] += weight
    # All ordered pairs, less those together on either side, plus those taken away twice.
    squares = [sum(weight**2 for weight in group.values()) for group in (rows, columns, weights)]
    found = max(0.0, (sum(weights.values()) ** 2 - squares[0] - squares[1] + squares[2]) / 2)
    key, response = (
        links_among(sum(each)) - sum(map(links_among, each)) for each in (overlap.sizes, overlap.other_sizes)
    )
    return Counts(found, key, found, response)


def _shared_singletons(overlap: Overlap) -> int:
    return sum(overlap.sizes[one] == overlap.other_sizes[other] == 1 for one, other in overlap.shared)


def _matched_weight(weights: Mapping[Pair, float]) -> float:
    return sum(weights[pair] for pair in best_matching(weights))
