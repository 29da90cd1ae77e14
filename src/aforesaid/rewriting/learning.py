"""What the rewriter keeps of a turn: the phrase that each mention gives its entity."""

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import Mention
from aforesaid.core.stopping import checkpoint
from aforesaid.core.syntax import NAME_TAGS
from aforesaid.core.update import Update
from aforesaid.english.function_words import FUNCTION_WORDS, POSSESSIVE_DETERMINERS
from aforesaid.english.nouns import DATES
from aforesaid.english.verbs import NAMING
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.english.survey import Survey
from aforesaid.rewriting.memory import Memory
from aforesaid.rewriting.phrases import NounPhrase
from aforesaid.rewriting.trimming import phrase_of


def learn(memory: Memory, turn: Turn, update: Update, survey: Survey, threshold: float) -> dict[int, NounPhrase]:
    """Remember what `update` holds of the turn, and give the phrase of each mention that has one."""
    for merge in update.merges:
        memory.note_merge(merge)
    for entity in update.entities:
        memory.note_entity(entity)
    types = {entity.id: entity.type for entity in update.entities}
    owners = {
        mention.start: mention.entity
        for mention in update.mentions
        if mention.entity is not None
        and mention.text.lower() in POSSESSIVE_DETERMINERS
        and mention.confidence >= threshold
    }
    phrases = {}
    for mention in update.mentions:
        checkpoint()
        if mention.entity is None:
            continue
        memory.note_mention(mention.id, mention.entity)
        if mention.text.lower() in FUNCTION_WORDS and (survey.all_capitals or not mention.text[1:].isupper()):
            continue
        context = Context.around(survey, mention)
        if phrase := phrase_of(context, turn.speaker, types.get(mention.entity), owners):
            phrases[mention.id] = phrase
            if phrase.rank < 2 and (name := _name_given(context)):
                phrase = phrase_of(Context.around(survey, name), turn.speaker, None, owners) or phrase
            memory.note_phrase(mention.entity, phrase, sure=mention.confidence >= threshold)
    return phrases


def _name_given(subject: Context) -> Mention | None:
    """The "Dana Wu" of "My manager is Dana Wu", which as a predicate is in no chain."""
    after = [subject.clitic, *subject.after] if subject.clitic else list(subject.after)
    if subject.closes_phrase or not after or after[0].text not in ("is", "was"):
        return None
    rest = [token for token in after[1:] if token.text not in NAMING]
    name = subject.turn.starting.get(rest[0].start) if rest else None
    if name is None or rest[0].text in DATES:
        return None
    own = [token for token in rest if token.start < name.end]
    is_name = own[0].tag in NAME_TAGS and all(token.tag in NAME_TAGS | {"CD"} for token in own)
    return name if is_name and all(token.text != "'s" for token in rest[: len(own) + 1]) else None
