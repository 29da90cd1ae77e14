"""The ways that one name is written: in any letter case, with any article, and with its numbers spelt out."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from aforesaid.core.errors import UsageError
from aforesaid.english.function_words import BASIC_DETERMINERS
from aforesaid.english.nouns import plurals
from aforesaid.english.numbers import CARDINALS, ORDINALS
from aforesaid.english.pronouns import PRO_FORMS

_ORDINALS = {word: f"{value}th" for word, value in ORDINALS.items()}
_ACCENTS = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
_WORD = re.compile(r"\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+[+#]*(?:['’]t\b)?", re.IGNORECASE)
_JOINT = re.compile(r"""[\s_*"“”'’#/\-‐‑–]*""")  # what may stand between the words of a name
_LONGEST_INITIALISM = 5


class SoughtName:
    """What a user asks for. A name that is also a pronoun, as "US" and "IT" are, is held to its capitals."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not _WORD.search(name):
            raise UsageError(f"the name {name!r} has no word in it; give a name or a noun, such as 'radar'")
        first, *rest = re.sub(r"(?<=\w)['’]s$", "", name.strip()).split()
        bare = " ".join(rest)
        has_determiner = first.lower() in BASIC_DETERMINERS and _WORD.search(bare)
        self.text = bare if has_determiner else " ".join([first, *rest])
        words = list(_words(self.text))
        self.keys = [key for key, _, _ in words]
        self._marks = {self.text[before[2] : after[1]].strip() for before, after in pairwise(words)}
        self._exact = len(self.text) > 1 and self.text.isupper() and self.text.lower() in PRO_FORMS

    def places(self, text: str) -> Iterator[tuple[int, int]]:
        """Where it stands in `text`, as whole words."""
        words = list(_words(text))
        done = 0
        for at, (key, start, _) in enumerate(words):
            if start < done or key[0] != self.keys[0][0] or _is_inside_word(text, start):
                continue
            end = self._end(text, words, at)
            if end and not _is_inside_word(text, end) and (not self._exact or text[start:end] == self.text):
                done = end
                yield start, end

    def is_in(self, text: str) -> bool:
        return any(self.places(text))

    def excludes(self, phrase: str) -> bool:
        """Whether `phrase` is its like under another number: "Engine 7" for "Engine 4"."""
        if phrase.lower() in PRO_FORMS:
            return False
        own, other = set(self.keys), {key for key, _, _ in _words(phrase)} - BASIC_DETERMINERS
        numbers, other_numbers = ({key.rstrip("th") for key in keys if key[0].isdigit()} for keys in (own, other))
        is_alike = bool(own & other) or all(key[0].isdigit() for key in other)
        return is_alike and bool(numbers - other_numbers) and bool(other_numbers - numbers)

    def _end(self, text: str, words: list[tuple[str, int, int]], at: int) -> int | None:
        """Where it ends if it starts at word `at`."""
        first = at
        for position, key in enumerate(self.keys, 1):
            ahead = [each for each, _, _ in words[at : at + _LONGEST_INITIALISM]]
            may_be_plural = position == len(self.keys) and len(key) > 2 and ahead and text[words[at][1]].islower()
            if ahead[:1] == [key] or (may_be_plural and ahead[0] in plurals(key)):
                at += 1
            elif key.isalpha() and ahead[: len(key)] == list(key):  # spelt out, as in "u g v"
                at += len(key)
            else:
                return None
        for (key, _, end), (_, start, _) in pairwise(words[first:at]):
            gap = text[end:start].removeprefix("." if len(key) == 1 else "")
            if not (_JOINT.fullmatch(gap) or gap.strip() in self._marks):
                return None
        return words[at - 1][2]


def is_number(word: str) -> bool:
    return word[:1].isdigit() or word.lower() in CARDINALS


def _words(text: str) -> Iterator[tuple[str, int, int]]:
    """Each run of letters or digits, as a key with its start and end. "UGV1" is two, and "twenty two" one."""
    matches = list(_WORD.finditer(text))
    keys = [_key(match.group()) for match in matches]
    at = 0
    while at < len(matches):
        key, (start, end) = keys[at], matches[at].span()
        at += 1
        if at < len(matches) and text[end : matches[at].start()] in (" ", "-"):
            is_spelt = (matches[at - 1].group() + matches[at].group()).isalpha()
            if is_spelt and re.fullmatch(r"[2-9]0 [1-9](th)?", f"{key} {keys[at]}"):
                key, end = key[0] + keys[at], matches[at].end()
                at += 1
        yield key, start, end


def _key(word: str) -> str:
    word = word.translate(_ACCENTS).casefold().replace("’", "'")
    if word[0].isdigit():
        return re.sub("st|nd|rd", "th", word)
    return CARDINALS.get(word) or _ORDINALS.get(word) or word


def _is_inside_word(text: str, offset: int) -> bool:
    return offset > 0 and bool(re.match(r"[^\W_]{2}", text[offset - 1 : offset + 1]))
