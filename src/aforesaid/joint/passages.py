"""A window after the network has read it: its mentions and their vectors, with nothing linked yet."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from aforesaid.core.dialogue import Span, Turn, Word
from aforesaid.core.pronouns import word_set
from aforesaid.core.tokenising import sentences_of
from aforesaid.joint.arrays import Floats, Integers, sigmoid
from aforesaid.joint.backends import Backend, Description
from aforesaid.joint.windows import Cursor, Subwords, Utterance, Window

_PREPOSITIONS = word_set("of in on at for with from to by about like")
_RELATIVES = word_set("who whom whose which that where")


@dataclass(frozen=True, slots=True)
class Place:
    """Where an utterance stands in the user's text."""

    turn: Turn
    words: Sequence[Word]
    given: Sequence[Span] | None  # the mentions that start in it, if they are not to be detected


@dataclass(frozen=True, slots=True)
class Passage:
    window: Window
    places: list[Place]  # one for each utterance
    spans: Integers  # the mentions' first and last words in the window
    ranges: list[Span]  # the same in characters
    certainty: Floats  # the probability that each is a mention
    description: Description
    attention: Any


def place_turn(
    turn: Turn, cursor: Cursor, subwords: Subwords, places: dict[int, Place], given: Sequence[Span] | None = None
) -> Iterator[Utterance]:
    """A turn's utterances, each of which is also entered in `places`. `given` is in text order."""
    sentences = sentences_of(turn)
    words = [word for sentence in sentences for word in sentence.words]
    texts = [[turn.text[word.start : word.end] for word in sentence.words] for sentence in sentences]
    starts = [span.start for span in given or ()]
    done, taken = 0, 0
    for utterance in cursor.read(turn.speaker, texts, subwords):
        own = words[done : done + len(utterance.words)]
        done += len(own)
        upto = len(starts) if done == len(words) else bisect_left(starts, own[-1].end)
        places[utterance.index] = Place(turn, own, None if given is None else given[taken:upto])
        taken = upto
        yield utterance


def read_passage(window: Window, places: Mapping[int, Place], backend: Backend, threshold: float) -> Passage:
    own = [places[utterance.index] for utterance in window.utterances]
    reading = backend.read(window)
    if own[0].given is None:
        probabilities = sigmoid(reading.span_scores)
        chosen = _nested_spans(window, probabilities, threshold)
        spans, certainty = window.spans[chosen], probabilities[chosen]
        words = [word for place in own for word in place.words]
        turns = [utterance.turn for utterance in window.utterances]
        ranges = [Span(turns[window.owners[a]], words[a].start, words[b].end) for a, b in spans.tolist()]
    else:
        ranges = [span for place in own for span in place.given or ()]
        spans = np.array(list(_given_spans(own, window.bounds[:, 0].tolist())), np.int64).reshape(-1, 2)
        certainty = np.ones(len(spans))
    # A window without mentions is still described, for its utterances; the stand-in mention is never used.
    description = backend.describe(reading.words, spans if len(spans) else window.bounds[:1], window.bounds)
    return Passage(window, own, spans, ranges, certainty, description, reading.attention)


def _nested_spans(window: Window, probabilities: Floats, threshold: float) -> list[int]:
    """The likely spans, in text order with the outer first.

    Of two that cross, the likelier stays. So too of two readings of one phrase: "the man" and "the man who called".
    """
    words = [word.lower() for utterance in window.utterances for word in utterance.words]
    likely = np.flatnonzero(probabilities > threshold)
    likely = likely[np.argsort(-probabilities[likely], kind="stable")][: 2 * len(words)]
    kept: list[tuple[int, int, int]] = []
    for index, (start, end) in zip(likely.tolist(), window.spans[likely].tolist(), strict=True):
        if not any(
            a < start <= b < end or start < a <= end < b or (a == start and _is_modified(words, min(b, end)))
            for a, b, _ in kept
        ):
            kept.append((start, end, index))
    return [index for _, _, index in sorted(kept, key=lambda span: (span[0], -span[1]))]


def _is_modified(words: Sequence[str], last: int) -> bool:
    """Whether a preposition or a relative clause follows the word at `last`, which is not the window's last."""
    following = words[last + 1 : last + 3]
    return following[0] in _PREPOSITIONS or following[-1 if following[0] == "," else 0] in _RELATIVES


def _given_spans(places: Iterable[Place], offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The words that each given mention touches, as far as its utterance goes."""
    for place, offset in zip(places, offsets, strict=True):
        starts, ends = zip(*place.words, strict=True)
        for span in place.given or ():
            first = min(bisect_right(ends, span.start), len(ends) - 1)
            yield offset + first, offset + max(first, bisect_left(starts, span.end) - 1)
