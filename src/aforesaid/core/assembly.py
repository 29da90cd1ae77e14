"""Building a well-formed Resolution from loose parts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.resolution import Bridge, Deixis, Entity, Mention, Resolution
from aforesaid.core.update import Update
from aforesaid.english.nouns import informativeness


def assemble(
    dialogue: Dialogue,
    mentions: Iterable[Mention],
    *,
    entities: Iterable[Entity] = (),
    deixis: Iterable[Deixis] = (),
    bridging: Iterable[Bridge] = (),
    model: str | None = None,
    addressees: Iterable[tuple[str, ...]] = (),
) -> Resolution:
    """Put parts with any unique ids in order, and renumber them by position.

    Chains come from each mention's `entity`. `entities` only adds names, types, speakers and members; an entity
    without a name takes its most informative mention. Entities without mentions and links to absent parts are dropped.
    """
    ordered = sorted(mentions, key=lambda mention: (mention.turn, mention.start, -mention.end))
    position = {mention.id: index for index, mention in enumerate(ordered)}
    chains: dict[int, list[Mention]] = {}
    for mention in ordered:
        if mention.entity is not None:
            chains.setdefault(mention.entity, []).append(mention)
    number = {old: new for new, old in enumerate(chains)}
    described = {entity.id: entity for entity in entities}

    def entity_of(old: int, chain: list[Mention]) -> Entity:
        given = described.get(old) or Entity(old, "")
        return Entity(
            id=number[old],
            name=given.name or given.speaker or max((mention.text for mention in chain), key=informativeness),
            type=given.type,
            speaker=given.speaker,
            mentions=tuple(position[mention.id] for mention in chain),
            members=tuple(sorted({number[member] for member in given.members if member in number and member != old})),
        )

    deictic = [replace(link, mention=position[link.mention]) for link in deixis if link.mention in position]
    bridged = [
        replace(link, mention=position[link.mention], anchor=position[link.anchor])
        for link in bridging
        if link.mention in position and link.anchor in position
    ]
    return Resolution(
        dialogue=dialogue,
        model=model,
        mentions=tuple(
            replace(mention, id=index, entity=None if mention.entity is None else number[mention.entity])
            for index, mention in enumerate(ordered)
        ),
        entities=tuple(entity_of(old, chain) for old, chain in chains.items()),
        deixis=tuple(sorted(deictic, key=lambda link: link.mention)),
        bridging=tuple(sorted(bridged, key=lambda link: link.mention)),
        addressees=tuple(addressees),
    )


def gather(dialogue: Dialogue, updates: Sequence[Update], *, model: str | None) -> Resolution:
    """The Resolution that a conversation's updates add up to, with their merges applied."""
    merged = {merge.source: merge.into for update in updates for merge in update.merges}

    def final(entity: int) -> int:
        while entity in merged:
            entity = merged[entity]
        return entity

    latest = {entity.id: entity for update in updates for entity in update.entities if entity.id not in merged}
    addressees = {update.turn: update.addressees for update in updates}
    return assemble(
        dialogue,
        (
            replace(mention, entity=final(mention.entity)) if mention.entity in merged else mention
            for update in updates
            for mention in update.mentions
        ),
        entities=(replace(entity, members=tuple(map(final, entity.members))) for entity in latest.values()),
        deixis=(link for update in updates for link in update.deixis),
        bridging=(link for update in updates for link in update.bridging),
        model=model,
        addressees=(addressees.get(turn, ()) for turn in range(len(dialogue.turns))),
    )
