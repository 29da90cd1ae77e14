"""Identity and deixis as CONLLUA and its scorer see them: each a layer of chains, some of them sets of others."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields

from aforesaid.core.dialogue import Span
from aforesaid.core.resolution import Deixis, Mention, Resolution
from aforesaid.corpora.grid import Extent, Grid


@dataclass
class Chain:
    """`members` are the ids, in the same layer, of the chains that this one is the set of."""

    extents: list[Extent] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    referring: bool = True


Layer = dict[str, Chain]


@dataclass(frozen=True, slots=True)
class WithDeixisLayer(Resolution):
    """A document whose deixis column says more than links can, such as an antecedent that nothing points to.

    Other systems' responses do that, and are scored on it. `layer` holds only while `deixis` is still `as_read`.
    """

    layer: Layer = field(default_factory=dict, repr=False, compare=False)
    as_read: tuple[Deixis, ...] = field(default=(), repr=False, compare=False)


def with_deixis_layer(result: Resolution, layer: Layer) -> Resolution:
    """`result` itself, unless `layer` cannot be rebuilt from its links."""
    if not layer or _shape(layer) == _shape(deixis_layer(result, Grid(result.dialogue).cover)):
        return result
    parts = {each.name: getattr(result, each.name) for each in fields(Resolution)}
    return WithDeixisLayer(**parts, layer=layer, as_read=result.deixis)


def _shape(layer: Layer) -> set[tuple[frozenset[Extent], frozenset[Extent]]]:
    return {
        (frozenset(chain.extents), frozenset(extent for id in chain.members for extent in layer[id].extents))
        for chain in layer.values()
    }


def chain_id(mention: Mention) -> str:
    return f"{mention.id + 1}-Pseudo" if mention.entity is None else str(mention.entity + 1)


def identity_layer(result: Resolution, extents: Mapping[int, Extent]) -> Layer:
    """The chains of the mentions whose ids are in `extents`. A non-referring mention is a chain by itself."""
    layer: Layer = {}
    mentions = [mention for mention in result.mentions if mention.id in extents]
    for mention in mentions:
        chain = layer.setdefault(chain_id(mention), Chain(referring=mention.entity is not None))
        chain.extents.append(extents[mention.id])
    for entity in result.entities:
        if plural := layer.get(str(entity.id + 1)):
            plural.members.extend(id for member in entity.members if (id := str(member + 1)) in layer)
    by_source_id = {mention.annotation.get("entity_id"): layer[chain_id(mention)] for mention in mentions}
    for mention in mentions:  # CODI-CRAC has non-referring members, which no Entity can list
        for source_id in mention.annotation.get("element_of", ()):
            if source_id in by_source_id:
                by_source_id[source_id].members.append(chain_id(mention))
    return layer


def deixis_layer(result: Resolution, locate: Callable[[Span], Extent | None]) -> Layer:
    """An anaphor joins the chain of its one segment, or starts a chain that is the set of its several."""
    if isinstance(result, WithDeixisLayer) and result.deixis == result.as_read:
        return result.layer
    layer: Layer = {}
    ids: dict[tuple[Extent, ...], str] = {}
    placed: dict[Extent, str] = {}

    def chain_for(parts: tuple[Extent, ...]) -> str:
        if len(parts) == 1 and parts[0] in placed:
            return placed[parts[0]]
        if parts not in ids:
            members = [chain_for((part,)) for part in parts] if len(parts) > 1 else []
            ids[parts] = f"{len(layer) + 1}-DD"
            layer[ids[parts]] = Chain([] if members else [parts[0]], members)
            if not members:
                placed[parts[0]] = ids[parts]
        return ids[parts]

    for link in result.deixis:
        anaphor = locate(result.mentions[link.mention].span)
        if anaphor is None or anaphor in placed:
            continue
        parts = {part for segment in link.antecedent if (part := locate(segment.span)) and part != anaphor}
        id = chain_for(tuple(sorted(parts)) or (anaphor,))
        if parts:
            layer[id].extents.append(anaphor)
            placed[anaphor] = id
    return layer


def leaves(layer: Layer, ids: Iterable[str]) -> set[str]:
    """The chains that these come down to, with sets inside sets opened."""
    seen: set[str] = set()
    pending = list(ids)
    while pending:
        if (id := pending.pop()) not in seen:
            seen.add(id)
            pending.extend(layer[id].members)
    return {id for id in seen if not layer[id].members}
