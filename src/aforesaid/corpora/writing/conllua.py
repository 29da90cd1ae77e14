"""CONLLUA with all its layers, as the official Universal Anaphora scorer reads it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from aforesaid.core.resolution import Mention
from aforesaid.corpora.grid import Extent
from aforesaid.corpora.layers import Layer, chain_id, deixis_layer, identity_layer
from aforesaid.corpora.writing.sheet import Line, Sheet, comment, crossing, syntax, unspaced

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM"
_TYPE_NAMES = {"object": "concrete", "place": "space"}

Markables = dict[Extent, dict[str, str | None]]


def write_conllua(sheets: Sequence[Sheet]) -> Iterator[str]:
    yield comment("global.columns", _COLUMNS)
    for sheet in sheets:
        yield comment("newdoc id", sheet.id)
        sheet.drop_crossing(within_entities=False)
        identity, bridging, deixis, semantics = (
            _cells(layer(sheet)) for layer in (_identity, _bridging, _deixis, _semantics)
        )
        speaker = None
        for line in sheet.lines():
            if line.opens_turn:
                yield from _turn_comments(sheet, line, speaker)
                speaker = line.turn.speaker
            yield from sheet.sentence_comments(line)
            yield comment("text", " ".join(sheet.grid.forms[word] for word in line.words))
            for index, word in enumerate(line.words):
                cells = [str(word + 1), sheet.grid.forms[word], *syntax(line.sentence, index)]
                cells += [identity.get(word, "_"), bridging.get(word, "_"), deixis.get(word, "_"), "_"]
                yield "  ".join([*map(unspaced, cells), semantics.get(word, "")]).rstrip()
            yield ""


def _turn_comments(sheet: Sheet, line: Line, previous_speaker: str | None) -> Iterator[str]:
    if line.turn.meta.get("setting") is True:
        yield comment("setting")
    else:
        yield comment("turn_id", line.turn.meta.get("turn_id") or f"{unspaced(sheet.id)}-t{line.turn_index + 1}")
    if line.turn.speaker is not None or previous_speaker is not None:  # a speaker holds until the next is named
        yield comment("speaker", line.turn.speaker or "")


def _cells(markables: Markables) -> dict[int, str]:
    """Closing brackets come first, then openings from the outermost in. The scorer reads no other order."""
    cells: dict[int, str] = defaultdict(str)
    for first, last in markables:
        if last > first:
            cells[last] += ")"
    for first, last in sorted(markables, key=lambda extent: (extent[0], -extent[1])):
        pairs = (f"{key}={_plain(value)}" for key, value in markables[first, last].items() if value)
        cells[first] += f"({'|'.join(pairs)}{')' if first == last else ''}"
    return cells


def _plain(value: str) -> str:
    return re.sub(r"[()|\s]", "_", value)


def _markable_id(mention: int) -> str:
    return f"markable_{mention + 1}"


def _numbers(extent: Extent) -> str:
    return ",".join(str(word + 1) for word in sorted(set(extent)))


def _element_of(layer: Layer) -> dict[Extent, str]:
    """The sets that each chain is in, on its first mention. A set inside itself would hang the scorer, so is cut."""
    sets: dict[str, list[str]] = defaultdict(list)
    for id, chain in layer.items():
        above, pending = set(), [id]
        while pending and chain.members:
            if (each := pending.pop()) not in above:
                above.add(each)
                pending.extend(sets[each])
        for member in dict.fromkeys(chain.members):
            if chain.extents and member not in above:
                sets[member].append(id)
    return {min(layer[id].extents): ",".join(wholes) for id, wholes in sets.items() if layer[id].extents}


def _identity(sheet: Sheet) -> Markables:
    element_of = _element_of(identity_layer(sheet.result, sheet.extents))
    markables: Markables = {}
    seen = set()
    for mention in sheet.mentions():
        if mention.entity is None:
            status: str = "unknown" if mention.kind in ("other", "referring") else mention.kind
        else:
            status = mention.annotation.get("sem_type") or ("do" if mention.entity in seen else "dn")
        seen.add(mention.entity)
        markables[sheet.extents[mention.id]] = {
            "EntityID": chain_id(mention),
            "MarkableID": _markable_id(mention.id),
            "Min": _numbers(sheet.head(mention)),
            "SemType": status,
            "ElementOf": element_of.get(sheet.extents[mention.id]),
        }
    return markables


def _bridging(sheet: Sheet) -> Markables:
    """An anaphor has one anchor here, so of several the latest stands."""
    links = [link for link in sheet.result.bridging if link.mention in sheet.extents and link.anchor in sheet.extents]
    markables: Markables = {
        sheet.extents[link.mention]: {
            "MarkableID": _markable_id(link.mention),
            "Rel": link.relation or "unknown",
            "MentionAnchor": _markable_id(link.anchor),
            "EntityAnchor": chain_id(sheet.result.mentions[link.anchor]),
        }
        for link in sorted(links, key=lambda link: link.anchor)
    }
    sheet.warn(len(links) - len(markables), "further anchor(s) of a bridging mention")
    return markables


def _deixis(sheet: Sheet) -> Markables:
    layer = deixis_layer(sheet.result, sheet.grid.cover)
    element_of = _element_of(layer)
    linked = {link.mention for link in sheet.result.deixis}
    anaphors = {extent: id for id, extent in sheet.extents.items() if id in linked}
    markables: Markables = {}
    for id, chain in layer.items():
        for index, extent in enumerate(chain.extents):
            is_anaphor = extent in anaphors
            markables[extent] = {
                "EntityID": id,
                "MarkableID": _markable_id(anaphors[extent]) if is_anaphor else f"dd_markable_{len(markables) + 1}",
                "Min": _numbers(extent),
                "SemType": "do" if index else "dn",
                "ElementOf": element_of.get(extent),
            }
    crossed = crossing(sorted(markables, key=lambda extent: extent not in anaphors))
    sheet.warn(len(crossed), "deixis span(s) that cross another")
    return {extent: attributes for extent, attributes in markables.items() if extent not in crossed}


def _semantics(sheet: Sheet) -> Markables:
    return {
        sheet.extents[mention.id]: {
            "MarkableID": _markable_id(mention.id),
            "Entity_Type": _type(sheet, mention, mention.annotation),
            "Genericity": mention.annotation.get("genericity", "unknown"),
        }
        for mention in sheet.mentions()
    }


def _type(sheet: Sheet, mention: Mention, annotation: Mapping[str, str]) -> str:
    """The source's own type if that was CONLLUA too, and otherwise ours under this format's name for it."""
    if "genericity" in annotation and "type" in annotation:
        return annotation["type"]
    type = None if mention.entity is None else sheet.result.entities[mention.entity].type
    return _TYPE_NAMES.get(type, type) if type else "unknown"
