"""CONLLUA, the Universal Anaphora format of the CODI-CRAC shared tasks and ARRAU."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aforesaid.core.resolution import KINDS, Kind, Resolution
from aforesaid.corpora.grid import Extent
from aforesaid.corpora.layers import Chain, Layer, leaves, with_deixis_layer
from aforesaid.corpora.reading.draft import Block, Draft, Markable, documents_in, malformed, syntax_of

IDENTITY, BRIDGING, DEIXIS, REFERENCE, SEMANTICS = range(10, 15)
_BRACKET = re.compile(r"\(([^()]*)|\)")
_LAYOUT_COMMENTS = frozenset({"global.columns", "text", "speaker", "turn_id", "setting"})


@dataclass
class _Bracket:
    first: int
    last: int
    line: int
    attributes: dict[str, str]

    @property
    def extent(self) -> Extent:
        return self.first, self.last


def parse_conllua(text: str, name: str, default_id: str) -> list[Resolution]:
    return [_document(id, blocks, name) for id, blocks in documents_in(text, default_id)]


def _document(id: str, blocks: Sequence[Block], name: str) -> Resolution:
    draft = Draft(id)
    rows: list[tuple[int, list[str]]] = []
    speaker = None
    for block in blocks:
        cells = [(line, _cells(row, name, line)) for line, row in block.rows]
        comments = block.comments
        if not rows or comments.keys() & {"turn_id", "setting"} or comments.get("speaker", speaker) != speaker:
            speaker = comments.get("speaker", speaker) or None
            meta: dict[str, Any] = {"turn_id": comments["turn_id"]} if "turn_id" in comments else {}
            draft.start_turn(speaker, meta | ({"setting": True} if "setting" in comments else {}))
        kept = {key: value for key, value in comments.items() if key not in _LAYOUT_COMMENTS}
        draft.add_sentence([row[1] for _, row in cells], kept | syntax_of([row for _, row in cells]))
        rows.extend(cells)

    def layer(column: int, *required: str) -> list[_Bracket]:
        return _brackets([(line, row[column]) for line, row in rows], name, required)

    setting_length = len(blocks[0].rows) if blocks and "setting" in blocks[0].comments else 0
    extents = _read_identity(draft, layer(IDENTITY, "EntityID"), layer(SEMANTICS), setting_length)
    for link in layer(BRIDGING, "MarkableID", "MentionAnchor"):
        anaphor, anchor = (extents.get(link.attributes[key]) for key in ("MarkableID", "MentionAnchor"))
        if anaphor and anchor:
            relation = link.attributes.get("Rel", "unknown")
            draft.bridging.append((anaphor, anchor, None if relation == "unknown" else relation))
    deixis = _read_deixis(draft, layer(DEIXIS, "EntityID"))
    return with_deixis_layer(draft.finish(), deixis)


def _cells(row: str, name: str, line: int) -> list[str]:
    cells = row.split()
    if not IDENTITY < len(cells) <= SEMANTICS + 1:
        raise malformed(name, line, f"a CONLLUA row has 11 to 15 columns, and this has {len(cells)}")
    return cells + ["_"] * (SEMANTICS + 1 - len(cells))


def _brackets(cells: Sequence[tuple[int, str]], name: str, required: Sequence[str]) -> list[_Bracket]:
    """One column's brackets, in opening order."""
    found: list[_Bracket] = []
    stack: list[_Bracket] = []
    for position, (line, cell) in enumerate(cells):
        if cell == "_":
            continue
        if _BRACKET.sub("", cell):
            raise malformed(name, line, f"{cell[:40]!r} is not a list of brackets")
        for match in _BRACKET.finditer(cell):
            if match[1] is not None:
                attributes = {key: value for key, _, value in (pair.partition("=") for pair in match[1].split("|"))}
                if missing := [key for key in required if not attributes.get(key)]:
                    raise malformed(name, line, f"a markable has no {missing[0]}")
                stack.append(_Bracket(position, position, line, attributes))
                found.append(stack[-1])
            elif stack:
                stack.pop().last = position
            else:
                raise malformed(name, line, "a bracket closes that was never opened")
    if stack:
        raise malformed(name, stack[-1].line, "a bracket opens that is never closed")
    return found


def _read_identity(
    draft: Draft, brackets: Sequence[_Bracket], semantics: Sequence[_Bracket], setting_length: int
) -> dict[str, Extent]:
    """Add the markables, and return their extents by MarkableID."""
    described = {bracket.attributes.get("MarkableID"): bracket.attributes for bracket in semantics}
    extents: dict[str, Extent] = {}
    for bracket in brackets:  # the chunks of a discontinuous markable share an id, and we span them all
        id = bracket.attributes.setdefault("MarkableID", f"{bracket.first}-{bracket.last}")
        first, last = extents.get(id, bracket.extent)
        extents[id] = (first, max(last, bracket.last))
    for bracket in brackets:
        attributes = bracket.attributes
        id, entity, status = attributes["MarkableID"], attributes["EntityID"], attributes.get("SemType")
        kind: Kind = "referring"
        if entity.endswith("-Pseudo"):
            kind = status if status in KINDS[1:] else "other"
        annotation = {
            "id": id,
            "sem_type": status,
            "type": described.get(id, {}).get("Entity_Type"),
            "genericity": described.get(id, {}).get("Genericity"),
            "element_of": tuple(_sets_of(bracket)) if kind != "referring" else None,
        }
        head = _head(attributes.get("Min", ""), extents[id], setting_length)
        draft.mark(extents[id], Markable(entity, kind, head, {key: each for key, each in annotation.items() if each}))
        for plural in _sets_of(bracket):
            draft.members[plural].append(entity)
    return extents


def _sets_of(bracket: _Bracket) -> Iterator[str]:
    return filter(None, bracket.attributes.get("ElementOf", "").split(","))


def _head(minimum: str, extent: Extent, setting_length: int) -> Extent | None:
    """Most heads in LIGHT are numbered as if the setting were not there. One outside its mention is dropped."""
    if not re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9})?", minimum):
        return None
    numbers = [int(number) - 1 for number in minimum.split(",")]
    for shift in (0, setting_length):
        if extent[0] <= numbers[0] + shift <= numbers[-1] + shift <= extent[1]:
            return numbers[0] + shift, numbers[-1] + shift
    return None


def _read_deixis(draft: Draft, brackets: Sequence[_Bracket]) -> Layer:
    """Link each anaphor to the segments of its chain and of that chain's members, and return the chains."""
    layer: Layer = {}
    segments: dict[str, list[Extent]] = defaultdict(list)
    anaphors: dict[Extent, str] = {}
    for bracket in brackets:
        entity, id = bracket.attributes["EntityID"], bracket.attributes.get("MarkableID", "")
        layer.setdefault(entity, Chain(referring=not entity.endswith("-Pseudo"))).extents.append(bracket.extent)
        if id.startswith("dd_") or (bracket.extent not in draft.markables and bracket.last > bracket.first):
            segments[entity].append(bracket.extent)
        else:
            anaphors[bracket.extent] = entity
    for bracket in brackets:
        for whole in filter(layer.__contains__, _sets_of(bracket)):
            layer[whole].members.append(bracket.attributes["EntityID"])
    for anaphor, entity in anaphors.items():
        if antecedent := {part for id in {entity} | leaves(layer, [entity]) for part in segments[id]}:
            draft.deixis[anaphor] = sorted(antecedent)
    return layer
