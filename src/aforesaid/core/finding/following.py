"""From the places where a name is written to every mention of what it names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set

from aforesaid.core.errors import UsageError
from aforesaid.core.finding.wording import SoughtName, is_number
from aforesaid.core.resolution import Entity, Mention, Resolution
from aforesaid.english.function_words import BASIC_DETERMINERS, TAIL_PREPOSITIONS
from aforesaid.english.pronouns import PRO_FORMS, RELATIVES

NO_ID = -1  # of words that are in no mention

_TAIL_OPENERS = TAIL_PREPOSITIONS | RELATIVES - {"whom"}
_GRAMMAR = PRO_FORMS | BASIC_DETERMINERS | _TAIL_OPENERS | {"will", "may", "can"}  # names only if they are mentions
_TOKEN = re.compile(r"['’]s\b|\w+(?:-\w+)*|[,;:(]")


def mentions_of(result: Resolution, wanted: str, min_confidence: float) -> list[Mention]:
    if not (isinstance(min_confidence, int | float) and 0 <= min_confidence <= 1):
        raise UsageError(f"min_confidence is {min_confidence!r}; give a probability from 0 to 1")
    name = SoughtName(wanted)
    written = list(_written(result, name))
    naming = {mention.id for mention in written if _names(name, mention.text, _entity(result, mention))}
    naming.discard(NO_ID)
    things = _things(result, name, naming)
    linked = [
        mention
        for entity in result.entities
        for mention in _followed(entity, name, naming, things, result)
        if mention.checked or mention.confidence >= min_confidence
    ]
    found = {(mention.turn, mention.start, -mention.end): mention for mention in written + linked}
    return [found[place] for place in sorted(found)]


def is_likely(mention: Mention) -> bool:
    return mention.checked or mention.confidence >= 0.5


def _written(result: Resolution, name: SoughtName) -> Iterator[Mention]:
    """The smallest mention around each place where the name is written, or else those words themselves."""
    mentions: dict[int, list[Mention]] = defaultdict(list)
    for mention in result.mentions:
        mentions[mention.turn].append(mention)
    is_person = any(
        (entity.speaker or entity.type == "person") and entity.name[:1].isupper() and _is_called(entity, name)
        for entity in result.entities
    )
    for index, turn in enumerate(result.turns):
        for start, end in name.places(turn.text):
            typed = turn.text[start:end]
            around = (mention for mention in mentions[index] if mention.start <= start and end <= mention.end)
            holder = min(around, key=lambda mention: mention.end - mention.start, default=None)
            is_common = is_person and len(name.keys) == 1 and typed.islower() and not turn.text.islower()
            is_other_word = is_common or typed.lower() in _GRAMMAR  # "mark the spot", "it will hold"
            if not is_other_word or (holder and holder.end == end):
                yield holder or Mention(NO_ID, index, start, end, typed, "other")


def _entity(result: Resolution, mention: Mention) -> Entity | None:
    return None if mention.entity is None else result.entities[mention.entity]


def _names(name: SoughtName, phrase: str, entity: Entity | None) -> bool:
    """Whether the phrase is the thing itself, as "the old radar" and "Helen Park" are, and "radar lock-on" is not."""
    for start, end in name.places(phrase):
        before, after = _TOKEN.findall(phrase[:start].lower()), _TOKEN.findall(phrase[end:])
        if _TAIL_OPENERS.intersection(before[1:]):
            continue
        tails = (at for at, word in enumerate(after) if word.lower() in _TAIL_OPENERS or word in ",;:(")
        rest = after[: next(tails, None)]
        if rest and rest[0][0] in "'’":
            return len(rest) == 1
        is_person = entity is not None and entity.type == "person" and not before and phrase.islower()
        is_capitalised = phrase[start].isupper() and not phrase.isupper()
        if is_person or all(is_number(word) or (is_capitalised and word[0].isupper()) for word in rest):
            return True
    return False


def _is_called(entity: Entity, name: SoughtName) -> bool:
    if entity.speaker is None:
        return _names(name, entity.name, entity)
    return name.is_in(entity.speaker) or name.is_in(entity.name)


def _things(result: Resolution, name: SoughtName, naming: Set[int]) -> set[int]:
    """The entities that go by the name. One participant never goes by another's."""
    called = {entity.id for entity in result.entities if _is_called(entity, name)}
    is_speaker = any(result.entities[id].speaker for id in called)
    return called | {
        entity.id
        for mention in (result.mentions[id] for id in naming)
        if (entity := _entity(result, mention))
        and (is_likely(mention) or mention.id == entity.mentions[0])
        and not (entity.speaker and (is_speaker or name.excludes(entity.speaker)))
    }


def _followed(
    entity: Entity, name: SoughtName, naming: Set[int], things: Set[int], result: Resolution
) -> Iterator[Mention]:
    """The mentions that a link alone ties to the name.

    A resolver may have joined two things. So a pronoun goes with the last full phrase of its chain, and after
    "Engine 7" nothing is "Engine 4" until that is said again.
    """
    chain = [result.mentions[id] for id in entity.mentions]
    is_thing = entity.id in things or not things.isdisjoint(entity.members)
    if naming.isdisjoint(entity.mentions) or entity.members or entity.speaker:
        others = (mention for mention in chain if is_thing and not name.is_in(mention.text))
        yield from (each for each in others if each.checked or not (entity.speaker and name.excludes(each.text)))
        return
    is_about = is_thing and not name.excludes(entity.name)
    for mention in chain:
        if mention.id in naming:
            is_about = True
            continue
        if mention.text.lower() not in PRO_FORMS and (not is_thing or name.excludes(mention.text)):
            is_about = False
        if (is_about or (mention.checked and _is_called(entity, name))) and not name.is_in(mention.text):
            yield mention
