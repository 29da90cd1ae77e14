"""What the network is told about a pair besides the two vectors: distances, speakers, pronoun classes, shared words."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from aforesaid.core import pronouns
from aforesaid.joint.arrays import Flags, Integers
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
_PLURAL_YOU = frozenset({"you guys", "you all", "you both", "you two"})
_INDEFINITE = pronouns.word_set("a an some any another no every each many several more other")
_AFTER_HEAD = pronouns.word_set("of in on at for with from to by about that which who where i you we they like , (")
_FILLERS = pronouns.word_set(
    "yeah yes yep no okay ok oh ah uh um mm hmm hm mhm huh right alright well so and but sure kay wow"
)
_EMPTY = _INDEFINITE | _AFTER_HEAD | _FILLERS | pronouns.PRO_FORMS | {"the", "or"}

_MENTION_STEPS = np.array([2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 64, 128, 256])
_UTTERANCE_STEPS = np.array([1, 2, 3, 5, 8, 16, 40])
_TURN_STEPS = np.array([1, 2, 3, 6])
_LENGTH_STEPS = np.array([2, 3, 5, 7, 10, 15, 25])

PAIR_FEATURE_SIZES = (14 * 8, FORMS * FORMS * 3, 6 * 4 * 2, 5 * 3 * 4)
DEIXIS_FEATURE_SIZES = (DEIXIS_REACH * 3, 8 * 3, 8 * 3)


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


def mention_facts(window: Window, spans: Integers, first_number: int) -> list[MentionFacts]:
    """`spans` are in text order and count the window's words."""
    facts = []
    offset = window.utterances[0].offset
    positions = (np.append(window.firsts, len(window.ids) - 1) + window.origin).tolist()
    for number, (start, end) in enumerate(spans.tolist(), start=first_number):
        utterance = window.utterances[window.owners[start]]
        at = offset + start - utterance.offset
        wording = _wording(" ".join(utterance.words[at : at + end - start + 1]).lower())
        place = (number, utterance.index, utterance.turn, utterance.speaker, offset + start, offset + end)
        subwords = (positions[start], max(positions[start], positions[end + 1] - 1))
        facts.append(MentionFacts(*place, *subwords, wording[0], int(utterance.quoted[at]), *wording[1:]))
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


def utterance_facts(utterances: Sequence[Utterance], rank: int) -> list[UtteranceFacts]:
    """`rank` is that of the utterance before these."""
    facts = []
    for utterance in utterances:
        filler = all(word.lower() in _FILLERS or not word[0].isalnum() for word in utterance.words)
        rank += not filler
        facts.append(
            UtteranceFacts(
                utterance.index, rank, int(filler), utterance.speaker, utterance.offset, len(utterance.words)
            )
        )
    return facts


def pair_features(mentions: Sequence[MentionFacts], candidates: Sequence[MentionFacts]) -> tuple[Integers, Flags]:
    """Features (4, mentions, candidates), and which candidates come before each mention (mentions, candidates)."""
    new = MentionFacts(*np.array(mentions).T[:, :, None])
    old = MentionFacts(*np.array(candidates).T[:, None, :])
    speakers = _speakers(new.speaker, old.speaker)
    shared = np.bitwise_and(new.content, old.content)
    overlap = np.where(shared == 0, 0, 1 + (shared == new.content) + 2 * (shared == old.content))
    overlap = np.where(new.text == old.text, 5, overlap)
    nesting = np.where(new.end <= old.end, 1 + (new.end == old.end), 3 * (new.start - old.end <= 2))
    distance = _step(new.number - old.number, _MENTION_STEPS) * 8 + _step(
        new.utterance - old.utterance, _UTTERANCE_STEPS
    )
    features = [
        distance,
        (new.form * FORMS + old.form) * 3 + speakers,
        (overlap * 4 + nesting) * 2 + (new.head == old.head),
        (_step(new.turn - old.turn, _TURN_STEPS) * 3 + speakers) * 4 + new.quoted * 2 + old.quoted,
    ]
    return np.stack(features).astype(np.int64), np.less(old.number, new.number)


def deixis_features(mentions: Sequence[MentionFacts], utterances: Sequence[UtteranceFacts]) -> tuple[Integers, Flags]:
    """Features (3, mentions, utterances), and which utterances are within each mention's reach."""
    by_number = {utterance.number: utterance for utterance in utterances}
    own = UtteranceFacts(*np.array([by_number[mention.utterance] for mention in mentions]).T[:, :, None])
    old = UtteranceFacts(*np.array(utterances).T[:, None, :])
    distance = np.where(own.number == old.number, 0, own.rank + own.filler - old.rank)
    reachable = (own.number == old.number) | ((old.number < own.number) & (old.filler == 0) & (distance < DEIXIS_REACH))
    distance = distance.clip(0, DEIXIS_REACH - 1)
    near = np.minimum(distance, 2)
    position = np.array([mention.start for mention in mentions])[:, None] - own.start
    features = [
        distance * 3 + _speakers(own.speaker, old.speaker),
        _step(old.length, _LENGTH_STEPS) * 3 + near,
        _step(position + 1, _LENGTH_STEPS) * 3 + near,
    ]
    return np.stack(features).astype(np.int64), np.asarray(reachable)


def _speakers(first: int, second: int) -> Integers:
    """0 for different speakers, 1 for the same, and 2 where one is unknown."""
    return np.where(np.minimum(first, second) < 0, 2, np.equal(first, second))


def _step(values: int | Integers, steps: Integers) -> Integers:
    return np.asarray(np.searchsorted(steps, values, side="right"))
