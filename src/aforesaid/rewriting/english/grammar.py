"""Fitting a name into a pronoun's place."""

import re

from aforesaid.core.syntax import NOUN_TAGS
from aforesaid.english.function_words import DETERMINERS, PARTITIVES, POSSESSIVE_DETERMINERS
from aforesaid.english.nouns import MEALS, TIME_NOUNS
from aforesaid.english.pronouns import DEMONSTRATIVE, FIRST_PLURAL, POSSESSIVE_PRONOUNS, THIRD_PLURAL
from aforesaid.english.verbs import NEEDING_A_RECIPIENT, PROVIDING
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english import verbs
from aforesaid.rewriting.english.capitals import capitalised, cased_like
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.naming import Name, Namer

_POSSESSIVES = POSSESSIVE_DETERMINERS - {"her"} | POSSESSIVE_PRONOUNS


def substitution(context: Context, name: Name, entity: int, namer: Namer) -> list[Edit]:
    """The edits that put `name` for the mention in `context`: its own, then any for verbs that must agree."""
    word = context.word
    plural = name.plural and (word in THIRD_PLURAL | FIRST_PLURAL or word.startswith(("these", "those")))
    start, end, text = context.start, context.end, name.text
    whole = context.previous(2)
    agreement: list[Edit] = []
    if _is_possessive(context):
        text = namer.possessive(name, plural=plural)
        end = context.clitic.end if context.clitic else end
    elif context.clitic:
        text += " " + verbs.spelt_out(context, context.clitic.text, singular=not plural)
        end = context.clitic.end
    elif word in ("i", "we", "you", "they") and not plural and not _is_conjunct(context):
        for verb, form in verbs.singular_verbs(context):
            typed = context.turn.text[verb.start : verb.end]
            agreement.append(Edit(verb.start, verb.end, cased_like(form, typed), entity, "agreement"))
    elif plural and context.previous().text == "of" and (whole.text in PARTITIVES or whole.tag == "CD"):
        if name.is_list and whole.text == "both":
            start = context.previous().start
        elif text.islower() and text.split()[0] not in DETERMINERS and not re.search("['’]", text):
            text = f"the {text}"
    if context.opens_sentence and context.typed[0].isupper():
        text = capitalised(text)
    if context.turn.all_capitals and len(context.typed) > 1:
        text = text.upper()
    return [Edit(start, end, text, entity), *agreement]


def resists_a_name(context: Context) -> bool:
    """Is this a place where only a pronoun will do?"""
    word, before, after = context.word, context.previous().text, context.next().text
    abbreviation = context.typed == "IT" and not context.turn.all_capitals
    presented = before in ("here", "there") and after in ("is", "are") and not context.next(2).is_word
    floating = word in ("it", "them") and after == "all" and not context.next(2).is_word
    modified = word in ("that", "those") and after in ("of", "who", "which", "that", "with")
    determiner = word in DEMONSTRATIVE and context.opens_phrase
    pointing = word in ("this", "that") and context.clitic is not None and after in ("me", "you", "it", "right")
    return abbreviation or determiner or pointing or presented or floating or modified or verbs.is_tag(context)


def _is_possessive(context: Context) -> bool:
    if context.word in _POSSESSIVES or context.word.endswith(("'s", "’s")):
        return True
    if context.clitic:  # a slip for "its", or "that company" before its ending
        return context.clitic.text == "s" and (context.opens_phrase or " " in context.word)
    if context.word != "her" or context.next().tag == "CC" or _is_recipient(context):
        return False
    if context.opens_phrase or context.precedes_phrase:
        return context.opens_phrase
    is_owned = context.next().tag in NOUN_TAGS | {"JJ"} and context.next(2).text not in TIME_NOUNS
    return context.tag == "PRP$" and is_owned


def _is_recipient(context: Context) -> bool:
    """The "her" of "I gave her money", which word classes cannot tell from that of "I gave her money to Tom"."""
    verb, noun, after = context.previous().text, context.next(), context.next(2)
    takes_two = NEEDING_A_RECIPIENT.fullmatch(verb) or (PROVIDING.fullmatch(verb) and noun.text in MEALS)
    if not takes_two or noun.tag not in ("NN", "NNS"):
        return False
    return after.text not in ("to", "back", "away") and after.tag not in NOUN_TAGS | {"DT", "POS", "RP"}


def _is_conjunct(context: Context) -> bool:
    """The "I" of "Ben and I agree", whose verb is plural already."""
    if context.previous().tag != "CC" or context.previous(2).tag not in NOUN_TAGS | {"PRP"}:
        return False
    opens_clause = not context.previous(3 + (context.previous(3).tag == "PRP$")).is_word
    return context.closes_phrase or opens_clause
