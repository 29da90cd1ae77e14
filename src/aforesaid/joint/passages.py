"""A window after the network has read it: its mentions and their vectors, with nothing linked yet."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np

from aforesaid.core.dialogue import Span, Turn, Word
from aforesaid.core.tokenising import sentences_of
from aforesaid.english.function_words import BASIC_PREPOSITIONS
from aforesaid.english.pronouns import RELATIVES
from aforesaid.english.radio import ACKNOWLEDGEMENTS, BETWEEN_CALLS
from aforesaid.joint.arrays import Floats, Integers, sigmoid
from aforesaid.joint.backends import Backend, MentionReading
from aforesaid.joint.pairs import Attention
from aforesaid.joint.people.calls import sure_names
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Cursor, Subwords, Utterance, Window

_PREPOSITIONS = BASIC_PREPOSITIONS | {"like"}
_SURE = 0.999


@dataclass(frozen=True, slots=True)
class Place:
    """Where an utterance stands in the user's text."""

    turn: Turn
    words: Sequence[Word]
    given: Sequence[Span] | None  # the mentions that start in it, if they are not to be detected
    names: Sequence[tuple[int, int]] = ()  # the ranges that start in it, and are surely mentions


@dataclass(frozen=True, slots=True)
class Passage:
    window: Window
    places: list[Place]  # one for each utterance
    spans: Integers  # the mentions' first and last words in the window
    ranges: list[Span]  # the same in characters
    certainty: Floats  # the probability that each is a mention
    description: MentionReading
    attention: Attention | None
    recent: Integers  # the first and last subwords of the latest mentions, for the next window's attention


def place_turn(
    turn: Turn,
    cursor: Cursor,
    subwords: Subwords,
    places: dict[int, Place],
    directory: Directory,
    given: Sequence[Span] | None = None,
) -> Iterator[Utterance]:
    """A turn's utterances, each of which is also entered in `places`. `given` is in text order."""
    sentences = sentences_of(turn)
    words = [word for sentence in sentences for word in sentence.words]
    texts = [[turn.text[word.start : word.end] for word in sentence.words] for sentence in sentences]
    starts = [span.start for span in given or ()]
    names = sure_names(turn, directory) if given is None else []
    done, taken = 0, 0
    for utterance in cursor.read(turn.speaker, texts, subwords):
        own = words[done : done + len(utterance.words)]
        done += len(own)
        upto = len(starts) if done == len(words) else bisect_left(starts, own[-1].end)
        named = names[bisect_left(names, (own[0].start,)) : bisect_left(names, (own[-1].end,))]
        places[utterance.index] = Place(turn, own, None if given is None else given[taken:upto], named)
        taken = upto
        yield utterance


def read_passage(
    window: Window,
    places: Mapping[int, Place],
    backend: Backend,
    settings: Settings[Any],
    earlier: Callable[[], Integers],
) -> Passage:
    """`earlier` gives the `recent` of the passage before. It is asked late, since another thread may be on it."""
    own = [places[utterance.index] for utterance in window.utterances]
    reading = backend.read(window)
    if own[0].given is None:
        probabilities = _with_names(sigmoid(reading.span_scores), window, own)
        chosen = _nested_spans(window, probabilities, settings.decoding.mention)
        spans, certainty = window.spans[chosen], probabilities[chosen]
        words = [word for place in own for word in place.words]
        turns = [utterance.turn for utterance in window.utterances]
        ranges = [Span(turns[window.owners[a]], words[a].start, words[b].end) for a, b in _balanced(window, spans)]
    else:
        ranges = [span for place in own for span in place.given or ()]
        spans = np.array(list(_given_spans(own, window.bounds[:, 0].tolist())), np.int64).reshape(-1, 2)
        certainty = np.ones(len(spans))
    # A window without mentions is still described, for its utterances; the stand-in mention is never used.
    description = backend.describe(reading.words, spans if len(spans) else window.bounds[:1], window.bounds)
    attention, recent = None, window.subwords_of(spans)
    if reading.attention:
        from aforesaid.joint.attention import attention_between  # SciPy is slow to import

        before = earlier()
        if len(spans):
            asking = np.arange(len(spans))
            attention = attention_between(reading.attention, before - window.origin, recent - window.origin, asking)
        recent = np.concatenate([before, recent])
    return Passage(window, own, spans, ranges, certainty, description, attention, recent[-settings.inputs.recent :])


def _with_names(probabilities: Floats, window: Window, places: Sequence[Place]) -> Floats:
    """A station's name is a mention. No part of it is one, nor is a run of names, as in "medic eight dispatch"."""
    starts, ends = window.spans.T
    for place, offset, utterance in zip(places, window.bounds[:, 0].tolist(), window.utterances, strict=True):
        if not place.names:
            continue
        firsts, lasts = ({word[side]: at for at, word in enumerate(place.words, start=offset)} for side in (0, 1))
        names = [(firsts[start], lasts[end]) for start, end in place.names if start in firsts and end in lasts]
        for first, last in names:
            holds = (starts <= first) & (ends >= last)
            probabilities[(starts <= last) & (ends >= first) & ~holds] = 0
            probabilities[(starts == first) & (ends == last)] = _SURE
            if first > offset and utterance.words[first - 1 - offset].lower() in ACKNOWLEDGEMENTS:
                probabilities[(starts < first) & (ends == last)] = 0
        for (first, last), (following, end) in pairwise(names):
            if set(utterance.words[last + 1 - offset : following - offset]) <= BETWEEN_CALLS:
                probabilities[(starts <= first) & (ends == end)] = 0
    return probabilities


def _balanced(window: Window, spans: Integers) -> Iterator[tuple[int, int]]:
    """Each span with the unread mark that closes or opens one inside it: "the **Kestrel" ends after the next "**"."""
    words = [word for utterance in window.utterances for word in utterance.words]
    marks = {words[at] for at in np.flatnonzero(~window.read).tolist() if not words[at][0].isalnum()} - set(",.-?!")
    for start, end in spans.tolist():
        first, last = window.bounds[window.owners[start]] if marks else (start, end)
        for mark in sorted(marks):
            if words[start : end + 1].count(mark) % 2:
                opened_before = words[first:start].count(mark) % 2
                start -= bool(opened_before and words[start - 1] == mark)
                end += bool(not opened_before and end < last and words[end + 1] == mark)
        yield start, end


def _nested_spans(window: Window, probabilities: Floats, threshold: float) -> list[int]:
    """The likely spans, in text order with the outer first.

    Of two that cross, the likelier stays. So too of two readings of one phrase: "the man" and "the man who called".
    """
    words = [word.lower() for utterance in window.utterances for word in utterance.words]
    likely = np.flatnonzero(probabilities > threshold)
    likely = likely[np.argsort(-probabilities[likely], kind="stable")][: 2 * len(words)]
    kept: dict[int, list[tuple[int, int, int]]] = {}  # by utterance
    for index, (start, end) in zip(likely.tolist(), window.spans[likely].tolist(), strict=True):
        others = kept.setdefault(int(window.owners[start]), [])
        if not any(
            a < start <= b < end or start < a <= end < b or (a == start and _is_modified(words, min(b, end)))
            for a, b, _ in others
        ):
            others.append((start, end, index))
    return [index for _, _, index in sorted(chain(*kept.values()), key=lambda span: (span[0], -span[1]))]


def _is_modified(words: Sequence[str], last: int) -> bool:
    """Whether a preposition or a relative clause follows the word at `last`, which is not the window's last."""
    following = words[last + 1 : last + 3]
    return following[0] in _PREPOSITIONS or following[-1 if following[0] == "," else 0] in RELATIVES


def _given_spans(places: Iterable[Place], offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The words that each given mention touches, as far as its utterance goes."""
    for place, offset in zip(places, offsets, strict=True):
        starts, ends = zip(*place.words, strict=True)
        for span in place.given or ():
            first = min(bisect_right(ends, span.start), len(ends) - 1)
            yield offset + first, offset + max(first, bisect_left(starts, span.end) - 1)
