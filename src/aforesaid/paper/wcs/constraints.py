"""Section 2.1.4: which clusters a mention may not join."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from aforesaid.english.pronouns import FIRST_SINGULAR, SECOND
from aforesaid.paper.document import WordRange
from aforesaid.paper.wcs.recipe import Constraint


class Traits(NamedTuple):
    """What the constraints test of a mention. None is unknown, and agrees with anything."""

    phrase: WordRange
    head: str  # in lower case
    speaker: str | None
    plural: bool | None
    animate: bool | None


def compatible(mention: Traits, members: Sequence[Traits], constraints: Collection[Constraint]) -> bool:
    """Number and animacy go by the members' majority, so that one wrong tag does not close a cluster for good."""
    return not (
        ("number" in constraints and _outvoted(mention.plural, [member.plural for member in members]))
        or ("animacy" in constraints and _outvoted(mention.animate, [member.animate for member in members]))
        or ("nesting" in constraints and any(member.phrase.contains(mention.phrase) for member in members))
        or ("speaker" in constraints and _speakers_clash(mention, members))
    )


def _outvoted(value: bool | None, others: list[bool | None]) -> bool:
    return value is not None and others.count(not value) > others.count(value)


def _speakers_clash(mention: Traits, members: Sequence[Traits]) -> bool:
    """Two speakers' "I" differ, and so do one speaker's "I" and "you"."""
    first, second = mention.head in FIRST_SINGULAR, mention.head in SECOND
    if mention.speaker is None or not (first or second):
        return False
    for member in members:
        same = member.speaker == mention.speaker
        if member.speaker is not None and member.head in FIRST_SINGULAR and same != first:
            return True
        if member.head in SECOND and same and first:
            return True
    return False
