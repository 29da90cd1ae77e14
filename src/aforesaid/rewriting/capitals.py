"""Capitals, when words move to or from the start of a sentence."""

import re
from collections.abc import Sequence

from aforesaid.core.resolution import EntityType
from aforesaid.rewriting import lexicon
from aforesaid.rewriting.survey import Survey

_COMMON_ENDING = re.compile(r".{3}(?:tion|sion|ment|ness|ity|ism|ing|ology|ance|ence|ure|itis|osis|apy)$")
_NATIONALITY = re.compile(r".{2}(?:ian|ican|ese|ish|pean)s?$|^(?:French|Dutch|Greek|German|Roman|Thai|Swiss)s?$")


def without_sentence_capital(words: Sequence[str], entity_type: EntityType | None, turn: Survey) -> str:
    """The first of `words`, which opened a sentence of `turn`, as it would be written in the middle of one.

    With no dictionary this is a guess, and in doubt the capital stays: a name without one is the worse mistake.
    """
    first = words[0]
    lower = first.lower()
    if lower in lexicon.FUNCTION_WORDS | lexicon.NUMERALS and (not first.isupper() or first == "A"):
        return lower
    if not first[1:].islower() or not first.isalpha() or _NATIONALITY.search(first):
        return first
    if len(words) > 1 and (not words[1].islower() or (words[1] in ("and", "or", "of") and words[-1].istitle())):
        return first
    if first in turn.mid_sentence_words:
        return first
    if lower in turn.free_words and entity_type != "person":
        return lower
    if lower in lexicon.IRREGULAR_PLURALS:
        return lower
    if entity_type in ("organization", "place", "time"):
        return first
    plural_verb = first in turn.plural_subjects
    return (
        lower if len(words) > 1 or plural_verb or (entity_type != "person" and _COMMON_ENDING.search(first)) else first
    )


def capitalised(text: str) -> str:
    """With a capital first letter, unless the word has its own spelling, as "iPhone" and "spk_0" do."""
    first = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if first.islower() and "_" not in first else text


def cased_like(text: str, typed: str) -> str:
    """`text` with the capitals of the word that it replaces."""
    if len(typed) > 1 and typed.isupper():
        return text.upper()
    return capitalised(text) if typed[0].isupper() else text
