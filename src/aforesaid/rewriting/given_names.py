"""The names that a person's corrections give to entities, which come before any phrase of the conversation."""

import re
from dataclasses import replace
from itertools import takewhile

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import Entity, Mention, Resolution
from aforesaid.core.syntax import SYNTAX
from aforesaid.english.function_words import ARTICLES, POSSESSIVE_DETERMINERS
from aforesaid.english.nouns import informativeness
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.english.survey import Survey
from aforesaid.rewriting.parsing import parsed
from aforesaid.rewriting.phrases import NounPhrase, Piece
from aforesaid.rewriting.trimming import phrase_of


def given_names(result: Resolution) -> dict[int, NounPhrase]:
    """For each entity that was renamed, or that has a checked pronoun before anything describes it."""
    phrases = {}
    for entity in result.entities:
        chain = [result.mentions[id] for id in entity.mentions]
        if entity.speaker is not None or not chain or not informativeness(entity.name):
            continue
        if _is_renamed(entity, chain) or _is_needed_early(chain):
            namesake = next((mention for mention in chain if _bare(mention.text) == _bare(entity.name)), None)
            said = namesake and _as_said(namesake, entity, result)
            phrases[entity.id] = said or _as_typed(entity.name, result.turns[(namesake or chain[0]).turn].speaker)
    return phrases


def _is_renamed(entity: Entity, chain: list[Mention]) -> bool:
    """A resolver names an entity by its first most informative mention, and a plural by listing its members."""
    texts = [mention.text for mention in chain]
    own = {_bare(max(texts, key=informativeness)), max(map(_bare, texts), key=informativeness)}
    return _bare(entity.name) not in own and not (entity.members and " and " in entity.name)


def _is_needed_early(chain: list[Mention]) -> bool:
    first = next((mention for mention in chain if mention.checked or informativeness(mention.text)), None)
    return first is not None and not informativeness(first.text)


def _bare(text: str) -> str:
    return re.sub(r"(?i) ?['’]s?$", "", text) or text


def _as_said(mention: Mention, entity: Entity, result: Resolution) -> NounPhrase | None:
    turn = result.turns[mention.turn]
    survey = Survey(turn.text, parsed(turn, [mention]))
    owners = {
        inner.start: inner.entity
        for inner in takewhile(lambda each: each.span < (mention.turn, mention.end), result.mentions[mention.id + 1 :])
        if inner.entity is not None and inner.text.lower() in POSSESSIVE_DETERMINERS - {"my"}  # "my" is the speaker's
    }
    if not survey.mentions:
        return None
    return phrase_of(Context.around(survey, survey.mentions[0]), turn.speaker, entity.type, owners)


def _as_typed(name: str, speaker: str | None) -> NounPhrase:
    """Word for word, but that "a pump" is "the pump" once it has been mentioned."""
    words = name.split()
    if len(words) > 1 and words[0].lower() in ARTICLES and words[1].islower():
        words[0] = "the"
    phrase = NounPhrase(tuple(map(Piece, words)), speaker)
    text = " ".join(words)
    read = parsed(Turn(None, text), [Mention(0, 0, 0, len(text), text)])
    return replace(phrase, plural=any(mention.annotation[SYNTAX].plural for mention in read))
