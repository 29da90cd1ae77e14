"""Where a plural's set of members stands among its mentions, for the official scorer.

That scorer's LEA and BLANC depend on this, although their definitions do not: it walks each chain in the order of a
Python set, and weights a link by whether the set of members came before, between or after its ends. Published figures
come from it, so we find the same order by hashing the same integers. Those hashes are the same in every run.
"""

from collections.abc import Iterable, Sequence

from aforesaid.corpora.grid import Extent


def mentions_after_set(chains: Sequence[Iterable[Extent]], members: Iterable[Iterable[Extent]]) -> set[Extent]:
    """The mentions that follow the set of `members`, once the `chains` that share it are merged."""
    plural = frozenset(_hashed(member) for member in members)
    merged: set[frozenset[object]] = set()
    for chain in chains:
        merged.update([*_hashed(chain), plural])
    order = list(merged)
    later = set(order[order.index(plural) + 1 :])
    return {extent for chain in chains for extent in chain if frozenset(extent) in later}


def _hashed(chain: Iterable[Extent]) -> tuple[frozenset[int], ...]:
    return tuple(frozenset(extent) for extent in sorted(chain, key=lambda extent: (extent[0], -extent[1])))
