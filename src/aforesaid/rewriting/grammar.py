"""Fitting a name into a pronoun's place."""

import re

from aforesaid.core.pronouns import DEMONSTRATIVE, FIRST_SINGULAR, SECOND, THIRD_PLURAL
from aforesaid.rewriting import lexicon, verbs
from aforesaid.rewriting.capitals import capitalised, cased_like
from aforesaid.rewriting.context import Context, is_word
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.naming import Name, Namer

_POSSESSIVES = lexicon.POSSESSIVE_DETERMINERS - {"her"} | lexicon.words("mine yours hers theirs")
_AFTER_AN_OBJECT = (
    lexicon.FUNCTION_WORDS - lexicon.words("other same many few most one")
    | lexicon.AUXILIARIES
    | lexicon.words(
        """up down out away back again today tomorrow yesterday tonight later soon now yet too anymore anyway well
        please but so not already lately recently directly immediately personally earlier once twice instead alone
        before after ago go know come"""
    )
)
_PARTITIVES = lexicon.QUANTIFIERS | lexicon.NUMERALS | lexicon.words("one none half which")


def substitution(context: Context, name: Name, entity: int, namer: Namer) -> list[Edit]:
    """The edits that put `name` for the mention in `context`: its own, then any for verbs that must agree."""
    word = context.word
    plural = name.plural and (word in THIRD_PLURAL or word.startswith(("these", "those")))
    start, end, text = context.start, context.end, name.text
    agreement: list[Edit] = []
    if _is_possessive(context):
        text = namer.possessive(name, plural=plural)
        end = context.clitic.end if context.clitic else end
    elif context.clitic:
        text += " " + verbs.spelt_out(context, context.clitic.text, singular=not plural)
        end = context.clitic.end
    elif word in ("i", "you", "they") and not plural and not _is_conjunct(context):
        for verb, form in verbs.singular_verbs(context):
            typed = context.text[verb.start : verb.end]
            agreement.append(Edit(verb.start, verb.end, cased_like(form.replace("'", namer.apostrophe), typed), entity))
    elif plural and context.previous() == "of" and context.previous(2) in _PARTITIVES:
        if name.is_list and context.previous(2) == "both":
            start = context.before[0].start
        elif text.islower() and text.split()[0] not in lexicon.DETERMINERS and not re.search("['’]", text):
            text = f"the {text}"
    if context.opens_sentence and context.typed[0].isupper():
        text = capitalised(text)
    if context.turn.all_capitals and len(context.typed) > 1:
        text = text.upper()
    return [Edit(start, end, text, entity), *agreement]


def resists_a_name(context: Context) -> bool:
    """Is this a place where only a pronoun will do?"""
    word = context.word
    if word in FIRST_SINGULAR | SECOND:
        return _is_set_phrase(context) or _has_reflexive(context) or context.in_quotation
    abbreviation = context.typed == "IT" and not context.turn.all_capitals
    presented = (
        context.previous() in ("here", "there") and context.next() in ("is", "are") and not is_word(context.next(2))
    )
    floating = word in ("it", "them") and context.next() == "all" and not is_word(context.next(2))
    modified = word in ("that", "those") and context.next() in ("of", "who", "which", "that", "with")
    determiner = word in DEMONSTRATIVE and context.opens_phrase
    pointing = (
        word in ("this", "that") and context.clitic is not None and context.next() in ("me", "you", "it", "right")
    )
    return abbreviation or determiner or pointing or presented or floating or modified or verbs.is_tag(context)


def _is_possessive(context: Context) -> bool:
    if context.word in _POSSESSIVES or context.word.endswith(("'s", "’s")):
        return True
    if context.clitic:  # a slip for "its", or "that company" before its ending
        return context.clitic.text == "s" and (context.opens_phrase or " " in context.word)
    if context.word != "her" or context.next() in lexicon.COORDINATORS:
        return False
    if context.opens_phrase or context.precedes_phrase:
        return context.opens_phrase
    caused = context.previous() in ("let", "lets", "make", "makes", "made")
    timed = context.next() in ("last", "next") and context.next(2) in lexicon.TIME_NOUNS
    return is_word(context.next()) and context.next() not in _AFTER_AN_OBJECT and not caused and not timed


def _is_conjunct(context: Context) -> bool:
    """The "I" of "Ben and I agree", whose verb is plural already."""
    if context.previous() not in ("and", "or") or not is_word(context.previous(2)):
        return False
    short_clause = not is_word(context.previous(3)) or (
        context.previous(3) in lexicon.POSSESSIVE_DETERMINERS and (not is_word(context.previous(4)))
    )
    return context.closes_phrase or (short_clause and context.previous(2) not in lexicon.INTERJECTIONS)


def _is_set_phrase(context: Context) -> bool:
    pair = (context.word, context.next())
    aside = pair in (("you", "know"), ("i", "mean"), ("you", "see")) and context.next(2) == ","
    group = context.word == "you" and context.next() in ("guys", "all", "both", "two")
    return (
        group
        or pair in (("my", "god"), ("my", "gosh"), ("my", "goodness"))
        or (aside and not is_word(context.previous()))
        or context.previous() in ("thank", "excuse", "bless")
    )


def _has_reflexive(context: Context) -> bool:
    """A name would need "himself" or "herself", and the speaker's gender is unknown."""
    sentence = re.split(r"[.!?\n]", " ".join(token.text for token in context.after), maxsplit=1)[0]
    return {"i": "myself", "you": "yourself"}.get(context.word, ".") in sentence.split()
