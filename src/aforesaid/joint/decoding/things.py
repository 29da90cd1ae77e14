"""One thing stays one entity under its name, however long ago that was said, and contrasted things stay apart."""

from bisect import bisect_left
from typing import NamedTuple

from aforesaid.core.resolution import ENTITY_TYPES
from aforesaid.joint.decoding.descriptions import Description, description_of
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Choice
from aforesaid.joint.decoding.referents import Referent, Referents
from aforesaid.joint.features import HE, ME, SHE
from aforesaid.joint.people import words as english

_SURE = 0.95  # that a name said again is the same thing
_LIKELY = 0.7  # the same for a description
_RENAMING = 0.8  # the probability that it takes for a named thing to get another name
_FAMILIAR = 3  # mentions, after which "an Agena" is that Agena too
_PERSON, _TIME = ENTITY_TYPES.index("person"), ENTITY_TYPES.index("time")
_QUANTIFIERS = english.INDEFINITES - {"a", "an"}
_SEXES = {HE: (("male", "male"),), SHE: (("male", "female"),)}


class Thing(NamedTuple):
    """What a phrase says of its referent. A pro-form has no `description`."""

    phrase: Phrase
    description: Description | None
    is_name: bool
    marks: tuple[tuple[str, str], ...]

    def differs_from(self, referent: Referent) -> bool:
        return any(referent.marks.get(name, value) != value for name, value in self.marks)


def thing_of(phrase: Phrase, owner: str | None) -> Thing:
    """`owner` is the participant whose it is. Two stations' "our robot" differ, as does each speaker's "my Kindle"."""
    if phrase.facts.form >= ME:
        return Thing(phrase, None, False, _SEXES.get(phrase.facts.form, ()))
    description = description_of(phrase.text)
    is_name, marks = _is_name(phrase, description), description.marks
    if owner is not None and (description.opener == "my" if is_name else phrase.exchange and phrase.person < 0.5):
        marks += (("owner", owner),)
    return Thing(phrase, description, is_name, marks)


def _is_name(phrase: Phrase, description: Description) -> bool:
    if not description.key or phrase.types[_TIME] > 0.5 or description.opener in _QUANTIFIERS:
        return False
    if description.is_numbered:
        return True
    core = phrase.text.split()[not phrase.before : len(description.modifiers) + 1 + bool(description.opener)]
    if any(word[0].isupper() and word.lower() not in english.FUNCTION_WORDS for word in core):
        return True  # a capital that no sentence's start explains
    if (syntax := phrase.syntax) is None:
        return False
    return syntax.tags[bisect_left(syntax.words, (syntax.head,)) % len(syntax.tags)] in ("NNP", "NNPS")


def namesake(thing: Thing, referents: Referents) -> Referent | None:
    """The entity that these words last meant, unless this phrase cannot mean it."""
    description, phrase = thing.description, thing.phrase
    if description is None or (entity := referents.by_name.get(description.key)) is None:
        return None
    referent = referents[entity]
    if description.opener in english.INDEFINITES:
        is_familiar = referent.names[description.key] and referent.count >= _FAMILIAR
        return referent if is_familiar and thing.is_name else None
    if thing.is_name or not referent.names[description.key]:
        return referent
    likeliest = referent.types.index(max(referent.types))
    is_common_word = phrase.facts.last_subword - phrase.facts.first_subword < len(phrase.words)
    is_other_sense = likeliest == _PERSON and bool(description.opener)
    return None if is_other_sense or (is_common_word and phrase.types[likeliest] < 0.15) else referent  # "the apple"


def reconsidered(thing: Thing, known: Referent | None, choice: Choice, referents: Referents) -> Choice | None:
    """What overrules the network's choice, if anything does. `known` is the phrase's namesake."""
    description = thing.description
    if description is None or (known is not None and choice.entity == known.id and choice.probability > _SURE):
        return None
    chosen = None if choice.entity is None else referents[choice.entity]
    words = set(description.key.split())
    theirs = [set(name.split()) for name, is_name in chosen.names.items() if is_name] if chosen else []
    if known is None:
        is_other_name = thing.is_name and theirs and all(words.isdisjoint(name) for name in theirs)
        return Choice(None, 1 - choice.probability, 1.0) if is_other_name and choice.probability < _RENAMING else None
    if thing.is_name or known.names[description.key]:
        is_nearer_namesake = thing.phrase.person > 0.5 and any(words < name for name in theirs)  # one of two Sams
        return None if is_nearer_namesake and chosen is not known else Choice(known.id, _SURE, 1 - _SURE)
    return Choice(known.id, _LIKELY, 1 - _LIKELY) if chosen is None and _is_term(thing, known) else None


def _is_term(thing: Thing, known: Referent) -> bool:
    """Whether it is one rare word that keeps coming up, as a name does in a recogniser's lower case."""
    facts, words = thing.phrase.facts, thing.phrase.words
    is_rare = facts.last_subword - facts.first_subword >= len(words) and len(words) <= 2
    return is_rare and (thing.phrase.exchange is not None or known.count >= _FAMILIAR)


def remember(thing: Thing, referent: Referent, referents: Referents) -> None:
    if thing.description is not None:
        referent.mark(thing.marks, thing.description)
        if thing.description.key:
            referents.bind(thing.description.key, referent, is_name=thing.is_name)
