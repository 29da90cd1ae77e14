"""Text as the words that names are matched by: in lower case, with numbers as digits, and "T2" in two."""

import re
from functools import lru_cache

from aforesaid.english import any_of
from aforesaid.english.numbers import NUMBERS, TENS, UNITS
from aforesaid.english.people import SHORT_TITLES

MARKS = frozenset(",.?!:;—@")
STOPS = frozenset(".?!")

_TOKEN = re.compile(
    rf"""
    (?:{"|".join(TENS)})[ -](?:{"|".join(UNITS)})\b
    | (?:{any_of(SHORT_TITLES)}|[^\W\d_](?=\.[^\W\d_]\.)|(?<=\.)[^\W\d_])\.
    | [^\W\d_]+ | \d+(?:[.:]\d+)? | (?<=\w)['’](?:s|t|m|d|re|ll|ve)\b
    | [,.?!:;—@] | --+ | (?<=\s)[-–](?=\s)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def tokenise(text: str) -> tuple[list[str], list[re.Match[str]]]:
    """The words and marks, and where each stands."""
    places = list(_TOKEN.finditer(text))
    return [_plain(place[0]) for place in places], places


@lru_cache(maxsize=4096)
def words_of(phrase: str) -> tuple[str, ...]:
    """Those of a short phrase, without marks and a possessive ending."""
    words = [word for word in tokenise(phrase)[0] if word not in MARKS]
    return tuple(words[:-1] if words[-1:] == ["'s"] else words)


@lru_cache(maxsize=8192)
def _plain(token: str) -> str:
    word = token.lower().replace("’", "'")
    return "—" if word[0] in "-–" else NUMBERS.get(word, word.rstrip(".") or ".")
