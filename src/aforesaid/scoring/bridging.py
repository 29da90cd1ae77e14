"""The three bridging measures of the shared task."""

from collections.abc import Mapping, Sequence

from aforesaid.corpora.grid import Extent
from aforesaid.scoring.chains import ScoredChain
from aforesaid.scoring.counts import Counts

Anchors = Mapping[Extent, Extent]  # by anaphor


def compare_bridging(key: Anchors, response: Anchors, key_chains: Sequence[ScoredChain]) -> dict[str, Counts]:
    """An anaphor is recognised; and has the key's very anchor, or any mention of that anchor's chain in the key."""
    chain_of = {mention: index for index, chain in enumerate(key_chains) for mention in chain.mentions}
    anchors = [(key[anaphor], response[anaphor]) for anaphor in key.keys() & response.keys()]
    right = {
        "recognition": len(anchors),
        "mention": sum(gold == given for gold, given in anchors),
        "entity": sum(chain_of.get(gold, gold) == chain_of.get(given, given) for gold, given in anchors),
    }
    return {name: Counts(count, len(key), count, len(response)) for name, count in right.items()}
