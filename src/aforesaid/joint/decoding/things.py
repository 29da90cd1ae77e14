"""One thing stays one entity under its name, however long ago that was said, and contrasted things stay apart."""

from bisect import bisect_left
from typing import NamedTuple

from aforesaid.core.resolution import ENTITY_TYPES
from aforesaid.english import people, talk
from aforesaid.english.function_words import INDEFINITES
from aforesaid.joint.decoding.descriptions import Description, description_of
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.policy import Choice
from aforesaid.joint.decoding.referents import Referent, Referents
from aforesaid.joint.features import HE, ME, SHE

_SURE = 0.95  # that a name said again is the same thing
_LIKELY = 0.7  # the same for a description
_RENAMING = 0.5  # the probability that it takes for a named thing to get another name
_RENAMING_ON_AIR = 0.8
_FAMILIAR = 3  # mentions, after which "an Agena" is that Agena too
_PERSON, _TIME = ENTITY_TYPES.index("person"), ENTITY_TYPES.index("time")
_QUANTIFIERS = INDEFINITES - {"a", "an"}
_SEXES = {HE: (("male", "male"),), SHE: (("male", "female"),)}


class Thing(NamedTuple):
    """What a phrase says of its referent. A pro-form has no `description`."""

    phrase: Phrase
    description: Description | None
    is_name: bool
    marks: tuple[tuple[str, str], ...]

    def differs_from(self, referent: Referent) -> bool:
        return any(referent.marks.get(name, value) != value for name, value in self.marks) if self.marks else False


def thing_of(phrase: Phrase, owner: str | None) -> Thing:
    """`owner` is the participant whose it is. Two stations' "our robot" differ, as does each speaker's "my Kindle"."""
    if phrase.facts.form >= ME:
        return Thing(phrase, None, False, _SEXES.get(phrase.facts.form, ()))
    description = description_of(phrase.text)
    is_name, marks = _is_name(phrase, description), description.marks
    if owner is not None and (description.opener == "my" if is_name else phrase.exchange and phrase.person < 0.5):
        marks += (("owner", owner),)
    if phrase.exchange and description.head in people.AGES:  # elsewhere, "the girl" is often a woman
        marks += (("age", people.AGES[description.head]),)
    return Thing(phrase, description, is_name, marks)


def _is_name(phrase: Phrase, description: Description) -> bool:
    if not description.key or phrase.types[_TIME] > 0.5 or description.opener in _QUANTIFIERS:
        return False
    if description.is_numbered:
        return True
    core = phrase.text.split()[not phrase.before : len(description.modifiers) + 1 + bool(description.opener)]
    if any(word[0].isupper() and word.lower() not in talk.STOCK_WORDS for word in core):
        return True  # a capital that no sentence's start explains
    is_capital = phrase.text[0].isupper() and not description.opener
    return (is_capital or phrase.exchange is not None or _is_rare(phrase)) and _is_tagged(phrase)


def _is_tagged(phrase: Phrase) -> bool:
    """Whether the model takes its head for a proper noun."""
    syntax = phrase.syntax
    return syntax is not None and syntax.tags[bisect_left(syntax.words, (syntax.head,)) % len(syntax.tags)][:3] == "NNP"


def _is_rare(phrase: Phrase) -> bool:
    """Whether it is short, and has a word that the encoder only knows in pieces."""
    return phrase.facts.last_subword - phrase.facts.first_subword >= len(phrase.words) and len(phrase.words) <= 2


def namesake(thing: Thing, referents: Referents) -> Referent | None:
    """The entity that these words last meant, unless this phrase cannot mean it."""
    description = thing.description
    if description is None or (entity := referents.by_name.get(description.key)) is None:
        return None
    referent = referents[entity]
    if description.opener in INDEFINITES:
        is_familiar = referent.names[description.key] and referent.count >= _FAMILIAR
        return referent if is_familiar and thing.is_name else None
    is_other_sense = bool(description.opener) and not thing.is_name and referent.types[_PERSON] == max(referent.types)
    return None if is_other_sense else referent  # "the bill" is not Bill


def reconsidered(thing: Thing, known: Referent | None, choice: Choice, referents: Referents) -> Choice | None:
    """What overrules the network's choice, if anything does. `known` is the phrase's namesake."""
    description, phrase = thing.description, thing.phrase
    if description is None or not (thing.is_name or known):
        return None
    chosen = None if choice.entity is None else referents[choice.entity]
    words = set(description.key.split())
    theirs = [set(name.split()) for name, is_name in chosen.names.items() if is_name] if chosen else []
    if known is None:
        beginnings = {word[:3] for word in words}
        is_other_name = theirs and not any(word[:3] in beginnings for name in theirs for word in name)
        is_doubtful = choice.probability < (_RENAMING_ON_AIR if phrase.exchange else _RENAMING)
        return Choice(None, 1 - choice.probability, 1.0) if is_other_name and is_doubtful else None
    if thing.is_name or (known.names[description.key] and _is_rare(phrase)):
        is_open = phrase.person > 0.5 or known.count == 1  # one of two Sams, or a name that has hardly been used
        if chosen is not known and is_open and any(words < name for name in theirs):
            return None
        return Choice(known.id, max(_SURE, choice.probability * (chosen is known)), 0.0)
    is_familiar = known.count >= _FAMILIAR and description.opener in ("", "the", "your", "our")
    is_term = (known.names[description.key] and phrase.exchange) or _is_rare(phrase) or _is_tagged(phrase)
    return Choice(known.id, _LIKELY, 0.0) if chosen is None and is_term and (is_familiar or phrase.exchange) else None


def remember(thing: Thing, referent: Referent, referents: Referents) -> None:
    if thing.description is not None:
        referent.mark(thing.marks, thing.description)
        if thing.description.key:
            referents.bind(thing.description.key, referent, is_name=thing.is_name)
