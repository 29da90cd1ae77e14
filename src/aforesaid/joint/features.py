"""What is known of a mention or an utterance without the network: its place, its class and its words."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from aforesaid.english import pronouns
from aforesaid.english.function_words import AFTER_HEAD, INDEFINITES
from aforesaid.english.talk import FILLERS
from aforesaid.joint.arrays import Integers
from aforesaid.joint.windows import Utterance, Window

NAMED, DEFINITE, INDEFINITE, POINTING, ME, US, YOU, HE, SHE, IT, THEY, THAT, PRO_FORM = range(13)
FORMS = 13  # those below ME are full phrases
DEIXIS_REACH = 10  # utterances that say something, the anaphor's own included

_PRONOUN_FORMS = dict.fromkeys(pronouns.PRO_FORMS, PRO_FORM) | {
    word: form
    for form, words in (
        (ME, pronouns.FIRST_SINGULAR | {"i'll", "i'm", "i've", "i'd"}),
        (US, pronouns.FIRST_PLURAL | {"'s"}),
        (YOU, pronouns.SECOND),
        (HE, pronouns.MASCULINE),
        (SHE, pronouns.FEMININE),
        (IT, pronouns.NEUTER),
        (THEY, pronouns.THIRD_PLURAL | {"em"}),
        (THAT, pronouns.DEMONSTRATIVE),
    )
    for word in words
}
_PLURAL_YOU = frozenset(f"you {word}" for word in pronouns.AFTER_A_PLURAL)
_INDEFINITE = INDEFINITES | {"many", "several", "more", "other"}
_AFTER_HEAD = AFTER_HEAD | {",", "("}
_EMPTY = _INDEFINITE | _AFTER_HEAD | FILLERS | pronouns.PRO_FORMS | {"the", "or"}


class MentionFacts(NamedTuple):
    """Positions count from the start of the dialogue. Words are hashed, so that pairs compare as integers."""

    number: int
    utterance: int
    turn: int
    speaker: int
    start: int
    end: int  # inclusive
    first_subword: int
    last_subword: int
    form: int
    quoted: int
    text: int
    head: int
    content: int  # one bit for each content word
    proper: int = 0  # it has a digit, or a capital that no sentence's start explains


class UtteranceFacts(NamedTuple):
    number: int
    rank: int  # how many utterances that say something there are up to and with this one
    filler: int
    speaker: int
    start: int
    length: int


def form_of(words: Sequence[str]) -> int:
    """The class of a phrase, from its lower-case words."""
    if len(words) == 1 and words[0] in _PRONOUN_FORMS:
        return _PRONOUN_FORMS[words[0]]
    if " ".join(words) in _PLURAL_YOU:
        return PRO_FORM
    if words[0] in pronouns.DEMONSTRATIVE:
        return POINTING
    if words[0] in _INDEFINITE:
        return INDEFINITE
    return DEFINITE if words[0] == "the" or words[0] in pronouns.PRONOUNS else NAMED


def head_of(words: Sequence[str]) -> int:
    """A hash of the word that is likely the head of a phrase, from its lower-case words."""
    return _wording(" ".join(words))[2]


def mention_facts(window: Window, spans: Integers, first_number: int) -> list[MentionFacts]:
    """`spans` are in text order and count the window's words."""
    facts = []
    offset = window.utterances[0].offset
    rows = np.hstack([spans, window.subwords_of(spans)]).tolist()
    for number, (start, end, *subwords) in enumerate(rows, start=first_number):
        utterance = window.utterances[window.owners[start]]
        at = offset + start - utterance.offset
        words = utterance.words[at : at + end - start + 1]
        form, *wording = _wording(" ".join(words).lower())
        proper = form < ME and any(word[0].isupper() or word[0].isdigit() for word in words[at == 0 :])
        place = (number, utterance.index, utterance.turn, utterance.speaker, offset + start, offset + end)
        facts.append(MentionFacts._make((*place, *subwords, form, int(utterance.quoted[at]), *wording, int(proper))))
    return facts


@lru_cache(maxsize=2048)
def _wording(phrase: str) -> tuple[int, int, int, int]:
    """A phrase's form, and hashes of its text, of the word that is likely its head, and of its content words."""
    words = phrase.split() or ["_"]
    if len(words) > 1 and words[-1] in ("'s", "'"):
        words.pop()
    cut = next((index for index, word in enumerate(words) if index and word in _AFTER_HEAD), len(words))
    stems = [word.removesuffix("s") for word in words if word not in _EMPTY and word[0].isalnum()]
    content = sum({1 << _hash(stem) % 63 for stem in stems})
    return form_of(words), _hash(" ".join(words)), _hash(words[cut - 1].removesuffix("s")), content


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


def subwords_of(mentions: Sequence[MentionFacts]) -> Integers:
    return np.array([(each.first_subword, each.last_subword) for each in mentions], np.int64).reshape(-1, 2)


def utterance_facts(utterances: Sequence[Utterance], rank: int) -> list[UtteranceFacts]:
    """`rank` is that of the utterance before these."""
    facts = []
    for utterance in utterances:
        filler = all(word.lower() in FILLERS or not word[0].isalnum() for word in utterance.words)
        rank += not filler
        facts.append(
            UtteranceFacts(
                utterance.index, rank, int(filler), utterance.speaker, utterance.offset, len(utterance.words)
            )
        )
    return facts
