"""Keeping the verb right when its subject is replaced: contractions, and agreement with a singular."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from aforesaid.english.function_words import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS
from aforesaid.english.nouns import AMOUNTS
from aforesaid.english.verbs import IRREGULAR_PASTS, NAMING, NEVER_PASSIVE, SINGULAR, SPELT_OUT, STATES, third_person
from aforesaid.rewriting.english.context import Context, Token


def spelt_out(context: Context, clitic: str, *, singular: bool) -> str:
    """The verb that a clitic stands for. "'s" and "'d" each have two, and what follows tells which."""
    verb, after, later = [*_past_adverbs(context.after), Token(), Token(), Token()][:3]
    if clitic == "d":
        return "had" if verb.text == "better" or _is_past(verb) else "would"
    if clitic == "s":
        if verb.text in NEVER_PASSIVE:
            return "has"
        if not _is_past(verb) or verb.tag == "JJ" or after.text == "by" or verb.text in NAMING | {"considered"}:
            return "is"
        has_object = after.tag in ("DT", "PRP", "PRP$") and later.text not in AMOUNTS
        return "has" if has_object or (context.word in ("he", "she") and verb.text not in STATES) else "is"
    spelt = SPELT_OUT[clitic]
    return SINGULAR.get(spelt, spelt) if singular else spelt


def singular_verbs(context: Context) -> list[tuple[Token, str]]:
    """The verbs to change, with their new forms, when "I", "you" or "they" gives way to a singular name."""
    if context.previous().text in PREPOSITIONS - {"like", "than"}:
        return []
    if auxiliary := _inverted(context):
        return [(auxiliary, SINGULAR[auxiliary.text])] if auxiliary.text in SINGULAR else []
    verb, joining, second = [*_past_adverbs(context.after), Token(), Token(), Token()][:3]
    is_subject = context.word != "you" or not context.previous().is_word
    if not (verb.tag == "VBP" or (is_subject and verb.tag != "MD") or verb.text in SINGULAR.keys() - {"do", "have"}):
        return []
    verbs = [verb, second] if joining.tag == "CC" and second.tag in ("VBP", "VB") else [verb]
    return [(each, third_person(each.text)) for each in takewhile(_may_agree, verbs)]


def is_tag(context: Context) -> bool:
    """The pronoun of "isn't it?", where a name is never said."""
    negative = context.previous().text == "n't" and context.previous(3).text not in ("", "why")
    positive = context.previous().text in AUXILIARIES and context.previous(2).text == ","
    return (negative or positive) and context.next().text in ("?", ".", "")


def _inverted(context: Context) -> Token | None:
    """The auxiliary that stands before its subject in "do you", but not in "I have you down for Friday"."""
    negated = context.previous().text == "n't"
    verb, earlier = context.previous(1 + negated), context.previous(2 + negated)
    is_auxiliary = negated or verb.text in SINGULAR or verb.text in AUXILIARIES or verb.text == "'d"
    has_subject = earlier.tag in ("PRP", "MD", "TO")
    is_clause = context.next().text in ("am", "are", "were") or verb.text in ("is", "was")
    return verb if is_auxiliary and not has_subject and not is_clause else None


def _past_adverbs(tokens: Sequence[Token]) -> list[Token]:
    return list(dropwhile(lambda token: token.tag in ("RB", "UH") or token.text in ("all", "both", "each"), tokens))


def _is_past(verb: Token) -> bool:
    return verb.tag in ("VBN", "VBD") or verb.text in IRREGULAR_PASTS or bool(re.search(r".[^e]ed$", verb.text))


def _may_agree(verb: Token) -> bool:
    if verb.text in SINGULAR or verb.text == "like":
        return True
    is_closed = verb.text in FUNCTION_WORDS or verb.text in AUXILIARIES or verb.text in ("ca", "wo")
    is_inflected = _is_past(verb) or re.search(r"[aeiouy].*ing$|[^su]s$", verb.text)
    return verb.tag not in ("CD", "NNP", "CC") and verb.text.isalpha() and not is_closed and not is_inflected
