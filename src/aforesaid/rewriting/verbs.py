"""Keeping the verb right when its subject is replaced: contractions, and agreement with a singular."""

import re
from collections.abc import Sequence

from aforesaid.rewriting import lexicon
from aforesaid.rewriting.context import Context, Token, is_word

_SINGULAR = {
    "am": "is",
    "are": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "aren't": "isn't",
    "ain't": "isn't",
    "weren't": "wasn't",
    "haven't": "hasn't",
    "don't": "doesn't",
    "arent": "isnt",
    "havent": "hasnt",
    "dont": "doesnt",
}
_UNCHANGING = lexicon.MODALS | lexicon.words("was had is has does cant wont didnt gotta gonna wanna better")
_ADVERBS_IN_LY = re.compile(r"(?<!app)(?<!rep)(?<!upp)(?<!omp)(?<!^re)(?<!^f)(?<!tip)(?<!^ral)ly$")
_ONLY_AFTER_HAS = lexicon.words(
    """been got gotten had become come happened arrived fallen grown risen begun started stopped worked died
    failed lasted existed appeared disappeared evolved seemed"""
)
_STATES = lexicon.words(
    """called named considered known supposed based located made married engaged tired bored worried interested
    excited scared pleased concerned confused surprised disappointed retired divorced qualified prepared allowed
    involved injured hurt stuck lost done gone born used employed stressed depressed delighted annoyed drunk
    expected scheduled required committed determined experienced thrilled"""
)
_OBJECT_OPENERS = lexicon.ARTICLES | lexicon.POSSESSIVE_DETERMINERS | lexicon.words("me you him it us them some")
_BEFORE_A_CLAUSE = (
    lexicon.QUESTION_WORDS
    | lexicon.SUBORDINATORS
    | lexicon.INTERJECTIONS
    | lexicon.words("and or think thought know hope guess say said mean wish glad suppose assume maybe like")
)
_COMMON_VERBS = lexicon.words(
    """want need like know think mean see say use get take feel prefer make find go live tell own give keep try come ask
    pay buy eat choose send bring lose seem remember understand believe recommend suggest expect"""
)


def spelt_out(context: Context, clitic: str, *, singular: bool) -> str:
    """The verb that a clitic stands for. "'s" and "'d" each have two, and what follows tells which."""
    following = [token.text for token in _past_adverbs(context.after)] + ["", "", ""]
    verb, after = following[:2]
    if clitic == "d":
        either = verb in ("come", "put", "run", "let", "cut", "set", "hit", "hurt", "cost", "read", "become", "quit")
        return "had" if verb == "better" or (lexicon.is_participle(verb) and not either) else "would"
    if clitic == "s":
        if verb in _ONLY_AFTER_HAS:
            return "has"
        if not lexicon.is_participle(verb) or after == "by" or verb in ("called", "named", "considered"):
            return "is"
        has_object = after in _OBJECT_OPENERS and following[2] not in ("lot", "bit", "little", "few")
        return "has" if has_object or (context.word in ("he", "she") and verb not in _STATES) else "is"
    verb = {"re": "are", "m": "am", "ve": "have", "ll": "will"}[clitic]
    return _SINGULAR.get(verb, verb) if singular else verb


def singular_verbs(context: Context) -> list[tuple[Token, str]]:
    """The verbs to change, with their new forms, when "I", "you" or "they" gives way to a singular name."""
    if context.clitic or context.previous() in lexicon.PREPOSITIONS - {"like", "than"}:
        return []
    if _is_inverted(context):
        auxiliary = context.before[0]
        return [(auxiliary, _SINGULAR[auxiliary.text])] if auxiliary.text in _SINGULAR else []
    following = _past_adverbs(context.after)
    if not following or (context.word == "you" and not _is_subject(context, following[0].text)):
        return []
    verbs = [following[0]]
    if len(following) > 2 and following[1].text in ("and", "or"):
        verbs.append(following[2])
    forms = [(verb, _third_person(verb.text)) for verb in verbs]
    return [(verb, form) for verb, form in forms if form] if forms[0][1] else []


def is_tag(context: Context) -> bool:
    """The pronoun of "isn't it?", where a name is never said."""
    auxiliary = context.previous()
    negative = auxiliary.endswith("n't") and context.previous(2) != "" and context.previous(2) != "why"
    positive = auxiliary in lexicon.AUXILIARIES and context.previous(2) == ","
    return (negative or positive) and context.next() in ("?", ".", "")


def _is_inverted(context: Context) -> bool:
    """Does an auxiliary stand before its subject, as in "do you", but not in "I have you down for Friday"?"""
    previous = context.previous()
    auxiliary = previous in _SINGULAR or previous in lexicon.MODALS or previous.endswith(("n't", "'d"))
    earlier = context.previous(2)
    has_subject = earlier in lexicon.SUBJECTS | lexicon.MODALS or earlier == "to" or earlier.endswith(("'ll", "'d"))
    return auxiliary and not has_subject and context.next() not in ("am", "are", "were")


def _is_subject(context: Context, verb: str) -> bool:
    """Is this "you" a subject, unlike the one in "I will help you move"?"""
    previous = context.previous()
    if previous in lexicon.words("let lets help helps helped make makes made see saw hear heard watch have had"):
        return verb in ("are", "were") or verb.endswith("n't")
    return not is_word(previous) or previous in _BEFORE_A_CLAUSE or verb in _SINGULAR or verb in _COMMON_VERBS


def _past_adverbs(tokens: Sequence[Token]) -> Sequence[Token]:
    skipped = 0
    for token in tokens:
        if token.text not in lexicon.ADVERBS and not _ADVERBS_IN_LY.search(token.text):
            break
        skipped += 1
    return tokens[skipped:]


def _third_person(verb: str) -> str | None:
    """None for a word that keeps its form: a modal, a past tense, or no verb at all."""
    if verb in _SINGULAR:
        return _SINGULAR[verb]
    past = verb in lexicon.IRREGULAR_PASTS or (lexicon.is_participle(verb) and verb not in ("come", "run", "become"))
    no_verb = verb != "like" and verb in lexicon.FUNCTION_WORDS | lexicon.INTERJECTIONS | lexicon.NUMERALS
    inflected = re.search(r"[aeiouy].*ing$|[^su]s$", verb)
    if past or no_verb or inflected or verb in _UNCHANGING or len(verb) < 2 or not verb.replace("-", "").isalpha():
        return None
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
