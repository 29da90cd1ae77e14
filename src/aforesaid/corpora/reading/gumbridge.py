"""GUMBridge's links, in WebAnno TSV, joined by word position to the GUM document that they annotate."""

import re
from dataclasses import replace

from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Bridge, Resolution
from aforesaid.corpora.grid import Extent, Grid

_ENTITY, _LINK_TYPES, _LINKS = 3, 7, 8
_MIN_OVERLAP = 0.5


def with_gumbridge(document: Resolution, text: str, name: str) -> Resolution:
    """Put the file's bridging in place of the document's own. A link whose ends GUM does not mark is dropped."""
    rows = [line.split("\t") for line in text.split("\n") if re.match(r"\d+-\d+\t", line)]
    grid = Grid(document.dialogue)
    if len(rows) != len(grid.words) or any(len(row) <= _LINKS for row in rows):
        raise InputError(f"{name}: its words are not those of {document.id} in GUM; fetch both corpora again")
    known = {extent: each.id for each in document.mentions if (extent := grid.extent(each))}
    extents: dict[str, Extent] = {}
    for index, row in enumerate(rows):
        for id in re.findall(r"\[(\d+)\]", row[_ENTITY]):
            extents[id] = (extents.get(id, (index, index))[0], index)

    def mention(id: str) -> int | None:
        if id not in extents or not known:
            return None
        extent = extents[id]
        best = extent if extent in known else max(known, key=lambda other: _overlap(extent, other))
        return known[best] if _overlap(extent, best) >= _MIN_OVERLAP else None

    bridges: dict[tuple[int, int], Bridge] = {}
    for row in rows:
        for type, link in zip(row[_LINK_TYPES].split("|"), row[_LINKS].split("|"), strict=False):
            # A bare "bridge" is a split antecedent, which GUM has already.
            if type.startswith("bridge:") and (ids := re.search(r"\[(\d+)_(\d+)\]", link)):
                anaphor, anchor = mention(ids[1]), mention(ids[2])
                if anaphor is not None and anchor is not None and anaphor != anchor:
                    bridges[anaphor, anchor] = Bridge(anaphor, anchor, type.removeprefix("bridge:"))
    return replace(document, bridging=tuple(bridges[pair] for pair in sorted(bridges)))


def _overlap(one: Extent, other: Extent) -> float:
    shared = min(one[1], other[1]) - max(one[0], other[0]) + 1
    return shared / (max(one[1], other[1]) - min(one[0], other[0]) + 1)
