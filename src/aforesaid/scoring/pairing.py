"""Pairing each key with its response, and putting the annotation of both in the same positions."""

import warnings
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aforesaid.core.dialogue import Span
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.corpora.grid import Extent, Grid
from aforesaid.corpora.layers import Layer, deixis_layer, identity_layer

_NAMED = 3  # documents that a warning lists


@dataclass(frozen=True)
class Annotation:
    """One side of a document. `extents` has its mentions by id, and `anchors` its bridging by anaphor."""

    extents: dict[int, Extent]
    identity: Layer
    deixis: Layer
    anchors: dict[Extent, Extent]

    @property
    def non_referring(self) -> set[Extent]:
        return {extent for chain in self.identity.values() if not chain.referring for extent in chain.extents}


def paired(keys: Sequence[Resolution], responses: Sequence[Resolution]) -> list[tuple[Resolution, Resolution]]:
    """Pair by id, and in order where an id repeats. A key without a response gets an empty one."""
    waiting: dict[str, deque[Resolution]] = defaultdict(deque)
    for response in responses:
        waiting[response.id].append(response)
    found = [waiting[key.id].popleft() if waiting[key.id] else None for key in keys]
    if missing := [key.id for key, response in zip(keys, found, strict=True) if response is None]:
        warnings.warn(f"missing from the response, so counted as all wrong: {_listed(missing)}", stacklevel=3)
    if extra := [response.id for left in waiting.values() for response in left]:
        warnings.warn(f"not in the key, so not scored: {_listed(extra)}", stacklevel=3)
    return [(key, response or Resolution(key.dialogue)) for key, response in zip(keys, found, strict=True)]


def _listed(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_NAMED]) + (f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else "")


def same_text(key: Resolution, response: Resolution) -> bool:
    return [turn.text for turn in key.turns] == [turn.text for turn in response.turns]


def annotations(key: Resolution, response: Resolution) -> tuple[Annotation, Annotation]:
    """Mentions are compared by word position. If a side has no words of its own but the same text, by character."""
    grid = Grid(key.dialogue)
    if any(turn.sentences is None for turn in (*key.turns, *response.turns)) and same_text(key, response):
        return _annotation(key, grid, _exact_in(grid)), _annotation(response, grid, _exact_in(grid))
    other = Grid(response.dialogue)
    if len(other.forms) != len(grid.forms):
        raise InputError(
            f"{key.id}: the response has {len(other.forms)} tokens and the key {len(grid.forms)}; "
            "resolve the key's own file, so that its tokens are kept"
        )
    if differing := [
        at for at, (one, another) in enumerate(zip(grid.forms, other.forms, strict=True)) if one != another
    ]:
        first = differing[0]
        warnings.warn(
            f"{key.id}: {len(differing)} word(s) differ, first word {first + 1}, which is {grid.forms[first]!r} in the "
            f"key and {other.forms[first]!r} in the response; scored by position",
            stacklevel=3,
        )
    return _annotation(key, grid, _exact_in(grid)), _annotation(response, other, _exact_in(other))


def _exact_in(grid: Grid) -> Callable[[Span], Extent]:
    """A span that cuts a word is not rounded into a match: it gets a position that only the same span has."""

    def locate(span: Span) -> Extent:
        extent = grid.cover(span)
        if extent and (grid.words[extent[0]].start, grid.words[extent[1]].end) == (span.start, span.end):
            return extent
        return -1 - span.turn, span.start << 32 | span.end

    return locate


def _annotation(result: Resolution, grid: Grid, locate: Callable[[Span], Extent]) -> Annotation:
    extents = {
        mention.id: ("word_count" in mention.annotation and grid.extent(mention)) or locate(mention.span)
        for mention in result.mentions
    }
    links = sorted(result.bridging, key=lambda link: link.anchor)  # of an anaphor's several anchors, the latest counts
    anchors = {extents[link.mention]: extents[link.anchor] for link in links}
    return Annotation(extents, identity_layer(result, extents), deixis_layer(result, locate), anchors)
