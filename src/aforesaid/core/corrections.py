"""Making a result that a person has edited agree with itself."""

from dataclasses import replace

from aforesaid.core.assembly import assemble
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Entity, Mention, Resolution


def reconciled(result: Resolution, place: str) -> Resolution:
    """The entities' `mentions` follow each checked mention's `entity`. Any other disagreement is refused.

    A result that needs no mending keeps its ids.
    """
    listed: dict[int, set[int]] = {mention.id: set() for mention in result.mentions}
    for entity in result.entities:
        for id in entity.mentions:
            listed[id].add(entity.id)
    mentions = tuple(_mended(mention, listed[mention.id], place) for mention in result.mentions)
    entities = [_without_lost_name(entity, mentions) for entity in result.entities]
    whole = assemble(result.dialogue, mentions, entities=entities, deixis=result.deixis, bridging=result.bridging)
    if _chains(whole) == _chains(result) and all(entity.name for entity in entities):
        return replace(result, mentions=mentions)
    return replace(
        result, mentions=whole.mentions, entities=whole.entities, deixis=whole.deixis, bridging=whole.bridging
    )


def _mended(mention: Mention, listers: set[int], place: str) -> Mention:
    subject = f"{place}: mention {mention.id} ({mention.text[:40]!r})"
    own = set() if mention.entity is None else {mention.entity}
    if listers == own:
        if own and mention.kind != "referring" and mention.checked:
            raise InputError(
                f'{subject} is of the kind "{mention.kind}" and has an entity; '
                'make its kind "referring", or its entity null'
            )
        return mention
    if not mention.checked:
        has = "no entity" if mention.entity is None else f"entity {mention.entity}"
        lists = " and ".join(f"entity {id}" for id in sorted(listers)) or "no entity"
        raise InputError(
            f'{subject} has {has}, but is in the "mentions" of {lists}; '
            'make the two agree, or give the mention "checked": true if its own "entity" is right'
        )
    return replace(mention, kind="referring" if own else "other" if mention.kind == "referring" else mention.kind)


def _without_lost_name(entity: Entity, mentions: tuple[Mention, ...]) -> Entity:
    """A name goes with the only mention that gave it."""
    namesakes = [mentions[id] for id in entity.mentions if mentions[id].text == entity.name]
    is_lost = namesakes and entity.speaker is None and all(mention.entity != entity.id for mention in namesakes)
    return replace(entity, name="") if is_lost else entity


def _chains(result: Resolution) -> tuple[list[tuple[int, int, int]], set[tuple[int, ...]]]:
    return [mention.span for mention in result.mentions], {entity.mentions for entity in result.entities}
