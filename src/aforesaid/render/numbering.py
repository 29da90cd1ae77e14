"""The numbers that the terminal gives to entities. The page's scripts start with the same."""

from aforesaid.core.resolution import Resolution


def entity_numbers(result: Resolution) -> dict[int, int]:
    """By id, counted from 1. An entity that is mentioned once and linked to nothing gets no number."""
    members = {member for entity in result.entities for member in entity.members}
    linked = [e for e in result.entities if len(e.mentions) > 1 or e.members or e.speaker or e.id in members]
    return {entity.id: number for number, entity in enumerate(linked, 1)}
