"""Capitals, when words move to or from the start of a sentence."""

from aforesaid.core.syntax import NAME_TAGS
from aforesaid.english.function_words import FUNCTION_WORDS
from aforesaid.english.nouns import NATIONALITY
from aforesaid.rewriting.english.survey import Survey


def without_sentence_capital(word: str, tag: str, turn: Survey) -> str:
    """A word that opened a sentence of `turn`, as it would be written in the middle of one."""
    if word.lower() in FUNCTION_WORDS and (not word.isupper() or word == "A"):
        return word.lower()
    is_name = tag in NAME_TAGS or word in turn.mid_sentence_words or NATIONALITY.search(word)
    return word if is_name or not word[1:].islower() else word.lower()


def capitalised(text: str) -> str:
    """With a capital first letter, unless the word has its own spelling, as "iPhone" and "spk_0" do."""
    first = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if first.islower() and "_" not in first else text


def cased_like(text: str, typed: str) -> str:
    """`text` with the capitals of the word that it replaces."""
    if len(typed) > 1 and typed.isupper():
        return text.upper()
    return capitalised(text) if typed[0].isupper() else text
