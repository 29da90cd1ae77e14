"""An epoch as a sequence of steps, each a few windows with their labelled phrases."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from torch import Tensor

from aforesaid.joint.arrays import Integers
from aforesaid.joint.features import MentionFacts, UtteranceFacts, mention_facts, subwords_of, utterance_facts
from aforesaid.joint.settings import Inputs
from aforesaid.joint.windows import Cursor, Subwords, Utterance, Window
from aforesaid.joint.workspace import Workspace
from aforesaid.training.data.documents import Document, LabelledPhrase

_RUN_SUBWORDS = 300  # a document's windows stay in one step until they hold this many
_RUN_GAP = 0.008  # of an epoch, between one run of a document and its next


@dataclass
class Lesson:
    """One window. Its `workspace` is the document's, and holds the keys of what earlier steps read."""

    document: Document
    window: Window
    phrases: list[LabelledPhrase]
    spans: Integers  # of the phrases, counted in the window
    mentions: list[MentionFacts]
    before: list[MentionFacts]  # the recent mentions of earlier windows
    utterances: list[UtteranceFacts]
    workspace: Workspace[Tensor, Tensor]

    @cached_property
    def asking(self) -> Integers:
        """The phrases whose links are learned."""
        return np.flatnonzero([phrase.weight > 0 and phrase.entity is not None for phrase in self.phrases])

    @property
    def subwords(self) -> tuple[Integers, Integers]:
        """The first and last subword, counted in the window, of the mentions `before` and of its own."""
        return subwords_of(self.before) - self.window.origin, subwords_of(self.mentions) - self.window.origin

    @property
    def hints(self) -> Tensor | None:
        """The teacher's vectors of its words."""
        start = self.window.utterances[0].offset
        return None if self.document.hints is None else self.document.hints[start : start + len(self.window.firsts)]


def lessons_of(document: Document, subwords: Subwords, inputs: Inputs, *, by_turn: bool = False) -> list[Lesson]:
    """With `by_turn`, every turn is a window, as in a live conversation."""
    cursor = Cursor()
    turns = [cursor.read(speaker, sentences, subwords) for speaker, sentences in document.turns]
    starts = [phrase.start for phrase in document.phrases]
    workspace: Workspace[Tensor, Tensor] = Workspace(inputs.recent)
    lessons, rank = [], 0
    facts: list[MentionFacts] = []
    for group in turns if by_turn else _stretches(document, turns):
        for window in cursor.windows(group, subwords, inputs, live=by_turn):
            offset, length = window.utterances[0].offset, len(window.firsts)
            phrases = [
                phrase
                for phrase in document.phrases[bisect_left(starts, offset) : bisect_left(starts, offset + length)]
                if phrase.end - offset <= window.bounds[window.owners[phrase.start - offset], 1]
            ]
            spans = np.array([(phrase.start, phrase.end) for phrase in phrases], np.int64).reshape(-1, 2) - offset
            spans = window.trimmed(spans)
            utterances = utterance_facts(window.utterances, rank)
            mentions, before = mention_facts(window, spans, len(facts)), facts[-inputs.recent :]
            lessons.append(Lesson(document, window, phrases, spans, mentions, before, utterances, workspace))
            facts += mentions
            rank = utterances[-1].rank
    return lessons


def _stretches(document: Document, turns: list[list[Utterance]]) -> Iterator[list[Utterance]]:
    """All of it, or from a live source each stretch up to a turn with a label, so that no answer gives it away."""
    labelled = {phrase.start for phrase in document.phrases if phrase.weight and document.source.live}
    stretch: list[Utterance] = []
    for turn in turns:
        stretch += turn
        if turn and not labelled.isdisjoint(range(turn[0].offset, turn[-1].offset + len(turn[-1].words))):
            yield stretch
            stretch = []
    if not document.source.live:
        yield stretch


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
