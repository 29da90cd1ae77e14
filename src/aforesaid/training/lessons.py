"""An epoch as a sequence of steps, each a few windows with their labelled phrases."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from aforesaid.joint.arrays import Integers
from aforesaid.joint.features import MentionFacts, UtteranceFacts, mention_facts, utterance_facts
from aforesaid.joint.windows import Cursor, Subwords, Window
from aforesaid.joint.workspace import Workspace
from aforesaid.training.documents import Document, Phrase

_RUN_SUBWORDS = 300  # a document's windows stay in one step until they hold this many
_RUN_GAP = 0.008  # of an epoch, between one run of a document and its next


@dataclass
class Lesson:
    """One window. Its `workspace` is the document's, and holds the keys of what earlier steps read."""

    document: Document
    window: Window
    phrases: list[Phrase]
    spans: Integers  # of the phrases, counted in the window
    mentions: list[MentionFacts]
    utterances: list[UtteranceFacts]
    workspace: Workspace[Tensor, Tensor]


def lessons_of(document: Document, subwords: Subwords, *, size: int, context: int) -> list[Lesson]:
    """With `size` 0, every turn is a window, as in a live conversation."""
    cursor = Cursor()
    turns = [cursor.read(speaker, sentences, subwords) for speaker, sentences in document.turns]
    groups = [[utterance for turn in turns for utterance in turn]] if size else turns
    starts = [phrase.start for phrase in document.phrases]
    workspace: Workspace[Tensor, Tensor] = Workspace()
    lessons, count, rank = [], 0, 0
    for group in groups:
        for window in cursor.windows(group, subwords, size=size or _RUN_SUBWORDS, context=context):
            offset, length = window.utterances[0].offset, len(window.firsts)
            phrases = [
                phrase
                for phrase in document.phrases[bisect_left(starts, offset) : bisect_left(starts, offset + length)]
                if phrase.end - offset <= window.bounds[window.owners[phrase.start - offset], 1]
            ]
            spans = np.array([(phrase.start, phrase.end) for phrase in phrases], np.int64).reshape(-1, 2) - offset
            utterances = utterance_facts(window.utterances, rank)
            mentions = mention_facts(window, spans, count)
            lessons.append(Lesson(document, window, phrases, spans, mentions, utterances, workspace))
            count, rank = count + len(phrases), utterances[-1].rank
    return lessons


def steps_of(documents: Sequence[list[Lesson]], step_subwords: int, rng: random.Random) -> list[list[Lesson]]:
    """Shuffle documents into one another. Each stays in order and close together, so that its stored keys are fresh."""
    timed: list[tuple[float, list[Lesson]]] = []
    for lessons in documents:
        runs = list(_packed([[lesson] for lesson in lessons], _RUN_SUBWORDS))
        gap = min(_RUN_GAP, 1 / max(len(runs), 1))
        start = rng.uniform(0, 1 - gap * len(runs))
        timed += [(start + gap * index, run) for index, run in enumerate(runs)]
    return list(_packed([run for _, run in sorted(timed, key=lambda pair: pair[0])], step_subwords))


def _packed(runs: list[list[Lesson]], subwords: int) -> Iterator[list[Lesson]]:
    packed: list[Lesson] = []
    for run in runs:
        packed += run
        if sum(len(lesson.window.ids) for lesson in packed) >= subwords:
            yield packed
            packed = []
    if packed:
        yield packed
