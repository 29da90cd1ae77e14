"""What a speaker's label says of its bearer, and all the ways in which it may be said."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, product

from aforesaid.english import people, radio, talk
from aforesaid.english.numbers import MISHEARD
from aforesaid.joint.people.tokens import words_of

Key = tuple[str, ...]

# How well a wording fits a name, the best first.
WHOLE, SHORT, PART, NUMBER, LOOSE, UNKNOWN = range(6)

_LONGEST = 6  # words of a name
_MOST_SPELLINGS = 32


@lru_cache(maxsize=1024)
def name_words(name: str) -> Key:
    """Without titles and additions: "Dr. AnnLee (EU)" is ann, lee."""
    bare = re.sub(r"[(\[].*?[)\]]|(?<=\w)@\S+", " ", name[:200])
    words = words_of(re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", bare))
    return untitled(words)[:_LONGEST]


def untitled(words: Key) -> Key:
    return tuple(word for word in words if word not in people.TITLES) or words


@lru_cache(maxsize=1024)
def kind_of(label: str) -> str:
    """ "spk_0" is a voice, "Caller" a role, "CDR" a code, "Engine 4" a team, "Kestrel 2" numbered, and "Ana" named."""
    words = name_words(label)
    long = [word for word in words if len(word) > 1 and not word.isdigit()]
    is_numbered = any(word.isdigit() for word in words)
    if set(long) <= people.VOICES:
        return "numbered" if is_numbered and not long and words[0] not in ("s", "p") and words[0].isalpha() else "voice"
    if set(long) <= people.VOICES | people.ROLES:
        return "role"
    if long[-1] in people.TEAMS or (len(words) == 2 and words[0] in people.TEAMS and _is_index(words[1])):
        return "team"
    if is_numbered:
        return "team" if long[-1] in people.STATIONS else "numbered"
    return "code" if label.isupper() and len(label) <= 3 and long[0] not in people.STATIONS else "named"


def is_anonymous(label: str) -> bool:
    """Whether it says nothing of who it is."""
    return kind_of(label) in ("voice", "role")


def _is_index(word: str) -> bool:
    return word.isdigit() or len(word) == 1 or radio.SPELLING.get(word[0]) == word


def wordings(name: str) -> Iterator[tuple[Key, int]]:
    """Each with its fit. For "UGV 1" they include "u g v one", "U1", "ugv" and "one"."""
    words = name_words(name)
    if not words or (len(words) == 1 and (len(words[0]) == 1 or words[0].isdigit())):
        return
    for key, fit in chain([(words, WHOLE)], () if is_anonymous(name) else _shortened(words)):
        if len(key) > 1 or key[0] not in talk.STOCK_WORDS or (name.istitle() and key[0] not in ("the", "of")):
            for spelling in islice(product(*map(_spellings, key)), _MOST_SPELLINGS):
                yield tuple(chain(*spelling)), fit
    if len(unsplit := untitled(words_of(name[:200]))) < len(words):  # "DeShawn"
        yield from ((key, WHOLE if key == unsplit else PART) for key in {unsplit, *zip(unsplit)})


def _shortened(words: Key) -> Iterator[tuple[Key, int]]:
    *stem, last = words
    at = next((at for at, word in enumerate(words) if word.isdigit()), len(words))
    if 0 < at < len(words):
        stem, number = list(words[:at]), words[at:]
        for short in (stem[:1], stem[-1:], [stem[0][0]], ["".join(word[0] for word in stem)]):
            yield (*short, *number), SHORT
        yield (f"{stem[-1]}s", *number), SHORT  # "teams two and three"
        yield number, NUMBER
        yield from (((*stem, heard), LOOSE) for heard in MISHEARD.get(last, ()) if len(number) == 1)
    elif stem:
        yield (stem[0], last), SHORT
        yield ("".join(word[0] for word in words),), LOOSE
    for start in range(at):
        for end in range(start + 1, at + 1):
            if end - start > 1 or len(words[start]) > 1 or _is_index(last):
                yield words[start:end], PART
    for word in words[:at]:  # "Chris" for Christopher, and "command" for the commander
        yield from (((word[:length],), LOOSE) for length in range(3, len(word)))


def _spellings(word: str) -> list[Key]:
    spellings: list[Key] = [(word,)]
    if word.isdigit() and len(word) > 1:
        spellings += [tuple(word), tuple("oh" if digit == "0" else digit for digit in word), (word[:-2], word[-2:])]
        spellings.append((str(int(word)),))
    elif len(word) == 1 and word in radio.SPELLING:
        spellings.append((radio.SPELLING[word],))
    elif radio.SPELLING.get(word[0]) == word and word not in radio.GIVEN_NAMES:
        spellings.append((word[0],))
    elif len(word) <= 4:
        spellings.append(tuple(word))
    return [spelling for spelling in dict.fromkeys(spellings) if all(spelling)]
