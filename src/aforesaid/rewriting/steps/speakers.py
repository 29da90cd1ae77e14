"""A participant's name for "I", "you" and "we"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aforesaid.core.resolution import Mention
from aforesaid.core.syntax import NAME_TAGS
from aforesaid.english import talk
from aforesaid.english.function_words import DETERMINERS
from aforesaid.english.pronouns import AFTER_A_PLURAL, FIRST_PLURAL, FIRST_SINGULAR, REFLEXIVES
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english import grammar
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.naming import Name
from aforesaid.rewriting.scene import Scene

_LISTENER = ("you", "your", "yours")


def propose(scene: Scene) -> Iterator[Sequence[Edit]]:
    for mention, entity in scene.links(scene.options.min_confidence) if scene.options.name_speakers else ():
        name = _name_for(mention, entity, scene)
        if name is not None and name.text and not _keeps_its_pronoun(context := scene.context(mention), name.text):
            own, *verbs = grammar.substitution(context, name, entity, scene.namer)
            if name.text[0].islower() and name.text == scene.memory.recall(entity).speaker and own.text[1:].islower():
                own = replace(own, text=name.text[0] + own.text[1:])  # a handle keeps its spelling
            yield [replace(edit, confidence=mention.confidence) for edit in (replace(own, kind="speaker"), *verbs)]


def _name_for(mention: Mention, entity: int, scene: Scene) -> Name | None:
    word, known = mention.text.lower(), scene.memory.recall(entity)
    is_own = known.speaker is not None and known.speaker == scene.turn.speaker
    if word.endswith(("self", "selves")) or (mention.text == "US" and not scene.survey.all_capitals):
        return None
    if is_own:
        return scene.namer.participant(known) if word in FIRST_SINGULAR | FIRST_PLURAL else None
    if word in FIRST_PLURAL:
        return _name_for_we(entity, scene)
    if word not in _LISTENER:
        return None
    if known.speaker is not None:
        return scene.namer.participant(known)
    is_called = entity in scene.named and known.phrase is not None and not known.members
    name = scene.namer.name(entity) if is_called else None  # "Robot 1, can you", to one who has not spoken
    return name if name and not name.plural and name.text.split()[0].lower() not in DETERMINERS else None


def _name_for_we(entity: int, scene: Scene) -> Name | None:
    """The speaker's team, or a pair of participants. A longer list may have left someone out."""
    members = [scene.memory.recall(member) for member in scene.memory.recall(entity).members]
    speakers = [member.speaker for member in members]
    if scene.turn.speaker is None or scene.turn.speaker not in speakers:
        return None
    if len(members) == 1:
        if not any(each.id == entity and each.type == "organization" for each in scene.update.entities):
            return None
        team = f"{scene.namer.possessive(scene.namer.participant(members[0]), plural=False)} team"
        return Name(team, team)
    return scene.namer.name(entity) if len(members) == 2 else None


def _keeps_its_pronoun(context: Context, name: str) -> bool:
    """Beside a reflexive, a name would need "himself" or "herself", and the speaker's gender is unknown."""
    has_reflexive = any(token.text == REFLEXIVES.get(context.word) for token in context.after)
    is_quoted = context.turn.in_quotation(context.start)
    return has_reflexive or is_quoted or _is_set_phrase(context) or _introduces(context, name)


def _is_set_phrase(context: Context) -> bool:
    word, before, after = context.word, context.previous().text, context.next().text
    aside = (word, after) in talk.ASIDES and context.next(2).text == ","
    group = word in ("you", "we", "us") and after in AFTER_A_PLURAL
    return (
        group
        or (word == "us" and before in ("of", "let"))
        or (word == "my" and after in talk.OATHS)
        or (aside and not context.previous().is_word)
        or before in talk.COURTESIES
    )


def _introduces(context: Context, name: str) -> bool:
    """The pronoun of "I'm Jo Park", "we are Team 2", "my name is Jo" and "call me Jo"."""
    after = [token for token in (context.clitic, *context.after) if token is not None]
    if context.word == "my":
        return "name" in (context.next().text, context.next(2).text)
    is_naming = context.word == "me" and context.previous().text == "call"
    if not is_naming and (context.word == "you" or not after or after.pop(0).text not in ("m", "am", "re", "are")):
        return False
    return any(said.tag in NAME_TAGS or said.text in name.lower().split()[:2] for said in after[:1])
