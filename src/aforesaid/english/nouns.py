"""Classes of nouns, and what the wording of a noun phrase shows."""

import re

from aforesaid.english import word_set
from aforesaid.english.function_words import ARTICLES, INDEFINITES
from aforesaid.english.pronouns import DEMONSTRATIVE, PRO_FORMS, PRONOUNS

TIME_NOUNS = word_set("time morning afternoon evening night day week weekend month quarter year spring summer winter")
DATES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december"""
)
MEALS = word_set("breakfast brunch lunch dinner supper coffee tea")
PLACEHOLDERS = word_set("thing things stuff")
# Heads too general for the same words to mean the same thing.
LIGHT_NOUNS = word_set("1 ones thing things time way point part side end bit question place day step rest")
AMOUNTS = word_set("lot bit little few")  # after "a"
LEADING_AMOUNT = re.compile(
    r"(?i)(?:(?:a (?:lot|couple|bunch|number|bit)|lots|plenty|loads) of|a few|a little|some|any|many|several) (?!of )"
)
NATIONALITY = re.compile(r".{2}(?:ian|ican|ese|ish|pean)s?$|^(?:French|Dutch|Greek|German|Roman|Thai|Swiss)s?$")

_OPENERS = ARTICLES | INDEFINITES | PRONOUNS


def informativeness(phrase: str) -> int:
    """How well a phrase names its entity: 0 a pro-form, 1 a long or pointing phrase, 2 a description, 3 a name."""
    words = phrase.split()
    if not words or phrase.lower() in PRO_FORMS:
        return 0
    if len(words) > 8 or words[0].lower() in DEMONSTRATIVE or words[-1].lower() in PRO_FORMS:
        return 1
    content = words[1:] if words[0].lower() in _OPENERS else words
    return 3 if content and content[0][0].isupper() and not content[-1][0].islower() else 2


def plurals(word: str) -> tuple[str, ...]:
    if word.endswith(("s", "x", "ch", "sh")):
        return (f"{word}es",)
    return (f"{word}s", f"{word[:-1]}ies") if word.endswith("y") else (f"{word}s",)
