"""Keeping the verb right when its subject is replaced: contractions, and agreement with a singular."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from aforesaid.core.pronouns import word_set
from aforesaid.rewriting.english import lexicon
from aforesaid.rewriting.english.context import Context, Token

_SINGULAR = {
    "am": "is",
    "are": "is",
    "ai": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "arent": "isnt",
    "havent": "hasnt",
    "dont": "doesnt",
}
_NEVER_PASSIVE = word_set(
    """been got gotten had become come happened arrived fallen grown risen begun started stopped worked died
    failed lasted existed appeared disappeared evolved seemed"""
)
_STATES = word_set(
    """known supposed based located married engaged divorced retired qualified prepared allowed involved injured hurt
    stuck lost done gone born used employed expected scheduled required committed"""
)
_NAMING = word_set("called named considered")
# The fast model often takes these for the present tense.
_IRREGULAR_PASTS = word_set(
    """ate became been began begun bent bit bitten blew blown born bought broke broken brought built burnt came
    caught chose chosen dealt done drank drawn drew driven drove drunk dug eaten fallen fed fell felt flew flown
    forgave forgot forgotten fought found froze frozen gave given gone got gotten grew grown had heard held hid
    hidden hung kept knew known laid learnt led left lent lit lost made meant met paid ran rang ridden risen rode
    rose said sang sank sat saw seen sent shook shot shown slept slid sold sought spent spoke spoken stole stolen
    stood struck stuck sung sunk swam swore taken taught thought threw thrown told took tore torn understood went
    woke woken won wore worn written wrote"""
)


def spelt_out(context: Context, clitic: str, *, singular: bool) -> str:
    """The verb that a clitic stands for. "'s" and "'d" each have two, and what follows tells which."""
    verb, after, later = [*_past_adverbs(context.after), Token(), Token(), Token()][:3]
    if clitic == "d":
        return "had" if verb.text == "better" or _is_past(verb) else "would"
    if clitic == "s":
        if verb.text in _NEVER_PASSIVE:
            return "has"
        if not _is_past(verb) or verb.tag == "JJ" or after.text == "by" or verb.text in _NAMING:
            return "is"
        has_object = after.tag in ("DT", "PRP", "PRP$") and later.text not in ("lot", "bit", "little", "few")
        return "has" if has_object or (context.word in ("he", "she") and verb.text not in _STATES) else "is"
    spelt = {"re": "are", "m": "am", "ve": "have", "ll": "will"}[clitic]
    return _SINGULAR.get(spelt, spelt) if singular else spelt


def singular_verbs(context: Context) -> list[tuple[Token, str]]:
    """The verbs to change, with their new forms, when "I", "you" or "they" gives way to a singular name."""
    if context.previous().text in lexicon.PREPOSITIONS - {"like", "than"}:
        return []
    if auxiliary := _inverted(context):
        return [(auxiliary, _SINGULAR[auxiliary.text])] if auxiliary.text in _SINGULAR else []
    verb, joining, second = [*_past_adverbs(context.after), Token(), Token(), Token()][:3]
    is_subject = context.word != "you" or not context.previous().is_word
    if not (verb.tag == "VBP" or (is_subject and verb.tag != "MD") or verb.text in _SINGULAR.keys() - {"do", "have"}):
        return []
    verbs = [verb, second] if joining.tag == "CC" and second.tag in ("VBP", "VB") else [verb]
    return [(each, _third_person(each.text)) for each in takewhile(_may_agree, verbs)]


def is_tag(context: Context) -> bool:
    """The pronoun of "isn't it?", where a name is never said."""
    negative = context.previous().text == "n't" and context.previous(3).text not in ("", "why")
    positive = context.previous().text in lexicon.AUXILIARIES and context.previous(2).text == ","
    return (negative or positive) and context.next().text in ("?", ".", "")


def _inverted(context: Context) -> Token | None:
    """The auxiliary that stands before its subject in "do you", but not in "I have you down for Friday"."""
    negated = context.previous().text == "n't"
    verb, earlier = context.previous(1 + negated), context.previous(2 + negated)
    is_auxiliary = negated or verb.text in _SINGULAR or verb.text in lexicon.AUXILIARIES or verb.text == "'d"
    has_subject = earlier.tag in ("PRP", "MD", "TO")
    is_clause = context.next().text in ("am", "are", "were") or verb.text in ("is", "was")
    return verb if is_auxiliary and not has_subject and not is_clause else None


def _past_adverbs(tokens: Sequence[Token]) -> list[Token]:
    return list(dropwhile(lambda token: token.tag in ("RB", "UH") or token.text in ("all", "both", "each"), tokens))


def _is_past(verb: Token) -> bool:
    return verb.tag in ("VBN", "VBD") or verb.text in _IRREGULAR_PASTS or bool(re.search(r".[^e]ed$", verb.text))


def _may_agree(verb: Token) -> bool:
    if verb.text in _SINGULAR or verb.text == "like":
        return True
    is_closed = verb.text in lexicon.FUNCTION_WORDS or verb.text in lexicon.AUXILIARIES or verb.text in ("ca", "wo")
    is_inflected = _is_past(verb) or re.search(r"[aeiouy].*ing$|[^su]s$", verb.text)
    return verb.tag not in ("CD", "NNP", "CC") and verb.text.isalpha() and not is_closed and not is_inflected


def _third_person(verb: str) -> str:
    if verb in _SINGULAR:
        return _SINGULAR[verb]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
