"""What a phrase's wording says of which thing it is: the words that name it, and those that tell it from others."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from aforesaid.english import people, radio, talk
from aforesaid.english.contrasts import CONTRASTS, UNLIKE
from aforesaid.english.function_words import AFTER_HEAD, BASIC_DETERMINERS, COMMON_PREPOSITIONS, INDEFINITES
from aforesaid.english.nouns import LIGHT_NOUNS
from aforesaid.english.numbers import COUNTED, ORDINALS, QUANTITIES
from aforesaid.joint.people.tokens import words_of

_LONGEST = 120  # characters that are read
_OPENERS = BASIC_DETERMINERS | INDEFINITES
_AFTER_HEAD = AFTER_HEAD | COMMON_PREPOSITIONS
_SPELLED = re.compile(r"(?<=\b[a-z]) (?=[a-z] [a-z]\b|[a-z]\b)")
_CAPITALS = re.compile(r"(?<= )[A-Z]\S+|^[A-Z]{2}\S*")
_ORDINAL_DIGITS = re.compile(r"\b(\d+) (?:st|nd|rd|th)\b")
_ORDINALS = {word: digits for word, digits in ORDINALS.items() if int(digits) <= 10}
_ORDINAL_WORDS = {digits: word for word, digits in _ORDINALS.items()}


class Description(NamedTuple):
    """`key` is the same for "the Agena", "your Agena" and "agena". It is empty where the words could mean anything.

    Two phrases that have different `marks` under one name are about different things.
    """

    opener: str
    key: str
    head: str
    modifiers: tuple[str, ...]
    marks: tuple[tuple[str, str], ...]
    is_numbered: bool


@lru_cache(maxsize=4096)
def description_of(text: str) -> Description:
    words = list(words_of(text[:_LONGEST])) or [""]
    opener = words.pop(0) if len(words) > 1 and words[0] in _OPENERS else ""
    plain = _ORDINAL_DIGITS.sub(lambda digits: _ORDINAL_WORDS.get(digits[1], digits[0]), " ".join(words))
    words = _SPELLED.sub("", re.sub(r"(?<=\w) number (?=\d)", " ", plain)).split() or [""]
    cut = next((at for at, word in enumerate(words) if at and word in _AFTER_HEAD), len(words))
    core = words[:cut]
    is_numbered = _is_numbered(core) and not (opener and text.lower().endswith(" one"))
    *modifiers, head = core[:-1] if is_numbered else core
    marks = [*_marks(core, is_numbered), *((f"{head} {name}", value) for name, value in _marks_of_tail(words[cut:]))]
    if modifiers and (capitals := _CAPITALS.findall(text[:_LONGEST].partition(f" {head}")[0])) and f" {head}" in text:
        marks.append((f"{head} name", capitals[-1].lower()))  # the Zephyr contract is not the Atlas contract
    names = [name for name, _ in marks]
    is_vague = head in LIGHT_NOUNS or not head[:1].isalpha() or not UNLIKE.isdisjoint([opener, *core])
    key = "" if is_vague or len(words) > 6 else " ".join(words)
    unique = tuple(mark for mark in marks if names.count(mark[0]) == 1)
    return Description(opener, key, head, tuple(modifiers), unique, is_numbered)


def _is_numbered(core: list[str]) -> bool:
    """ "Engine 4" and "stairwell B", but not "the other two"."""
    if len(core) < 2 or not (core[-1].isdigit() or len(core[-1]) == 1 or core[-1] in radio.SPELLING.values()):
        return False
    noun = core[-2]
    others = (talk.STOCK_WORDS, UNLIKE, CONTRASTS, _ORDINALS, QUANTITIES)
    return noun.isalpha() and not any(noun in words for words in others)


def _marks(core: list[str], is_numbered: bool) -> Iterator[tuple[str, str]]:
    head = core[-1 - is_numbered]
    if is_numbered:
        index = core[-1] if core[-1].isdigit() else core[-1][0]
        yield f"{head} number", index
        if index in ("1", "2", "3"):  # "victim 2" is not the first victim, though Engine 4 may be the first engine
            yield f"{head} order", index
    elif core[0] in _ORDINALS and len(core) > 1 and (len(core) == 2 or core[1] not in COUNTED):
        yield from (("order", _ORDINALS[core[0]]), (f"{head} order", _ORDINALS[core[0]]))
    owned = core[len(core) - core[::-1].index("'s") :] if "'s" in core else core
    yield from (CONTRASTS[word] for word in owned[:-1] if word in CONTRASTS)
    if head in people.SEXES and "and" not in core:
        yield "male", people.SEXES[head]


def _marks_of_tail(tail: list[str]) -> Iterator[tuple[str, str]]:
    """Those of "in room 4" and "on the north stairs"."""
    words = [word for word in tail[1:] if word not in _OPENERS]
    if 1 < len(words) <= 3 and tail[0] in COMMON_PREPOSITIONS:
        yield from _marks(words, _is_numbered(words))
