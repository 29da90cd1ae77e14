"""Trading recall for precision: keeping only what a resolver is sure of."""

from dataclasses import replace

from aforesaid.core.assembly import assemble
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Entity, Resolution
from aforesaid.core.update import Update


def confident(result: Resolution, min_confidence: float) -> Resolution:
    """Undo every link below `min_confidence`.

    A doubtful mention leaves its chain and stands alone, with the rest of the probability as its confidence. Doubtful
    deixis, bridges, members and non-referring mentions are dropped.
    """
    if _keeps_all(min_confidence):
        return result
    firsts = {entity.mentions[0] for entity in result.entities}
    doubtful = {mention.id for mention in result.mentions if mention.confidence < min_confidence}
    mentions = [
        replace(mention, entity=len(result.entities) + mention.id, confidence=round(1 - mention.confidence, 4))
        if mention.id in doubtful and mention.id not in firsts
        else mention
        for mention in result.mentions
        if mention.entity is not None or mention.id not in doubtful
    ]
    return assemble(
        result.dialogue,
        mentions,
        entities=[_without(entity, doubtful, result) for entity in result.entities],
        deixis=[link for link in result.deixis if link.confidence >= min_confidence],
        bridging=[link for link in result.bridging if link.confidence >= min_confidence],
        model=result.model,
        addressees=result.addressees,
    )


def _without(entity: Entity, doubtful: set[int], result: Resolution) -> Entity:
    """An entity does not keep a name that only its doubtful mentions gave it."""
    first, *later = entity.mentions
    kept = [first, *(id for id in later if id not in doubtful)]
    if entity.speaker is None and len(kept) < len(entity.mentions):
        named = any(entity.name.lower() in result.mentions[id].text.lower() for id in kept)
        entity = entity if named else replace(entity, name="")
    return replace(entity, members=()) if first in doubtful else entity


def confident_update(update: Update, min_confidence: float) -> Update:
    """Leave out the mentions and links below `min_confidence`. Ids are the conversation's, so they do not change."""
    if _keeps_all(min_confidence):
        return update
    kept = {mention.id: mention for mention in update.mentions if mention.confidence >= min_confidence}
    return replace(
        update,
        mentions=tuple(kept.values()),
        deixis=tuple(link for link in update.deixis if link.confidence >= min_confidence and link.mention in kept),
        bridging=tuple(link for link in update.bridging if link.confidence >= min_confidence and link.mention in kept),
    )


def _keeps_all(min_confidence: float) -> bool:
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"min_confidence is {min_confidence}; give a probability from 0 to 1")
    return min_confidence == 0
