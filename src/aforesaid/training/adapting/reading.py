"""Transcripts as the encoder has read them. Its output is kept, so that other heads can be tried at little cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from aforesaid.core.resolution import Resolution
from aforesaid.joint.arrays import Flags, Floats, Integers
from aforesaid.joint.backends import Backend, MentionReading, Reading
from aforesaid.joint.pairs import Pairs
from aforesaid.joint.passages import Passage
from aforesaid.joint.resolver import JointResolver
from aforesaid.joint.windows import Window
from aforesaid.training.adapting.corrections import Transcript, holding
from aforesaid.training.data.documents import Range
from aforesaid.training.progress import Progress

LEAD = 1500  # words that are read before a correction. Those further back seldom change its answer


@dataclass(frozen=True)
class Text:
    """The passages that bear on a transcript's corrections, and the vectors of their words."""

    transcript: Transcript
    passages: list[Passage]
    words: list[Floats]

    def ranges(self, passage: Passage) -> list[Range]:
        return list(map(self.transcript.wording.covered, passage.ranges))

    def narrowed(self, transcript: Transcript) -> "Text":
        """For the same transcript with fewer corrections."""
        needed = _needed(transcript)
        kept = [at for at, passage in enumerate(self.passages) if _is_needed(passage.window, needed)]
        return Text(transcript, [self.passages[at] for at in kept], [self.words[at] for at in kept])

    def described(self, backend: Backend) -> Self:
        """By heads that differ only above the choice of mentions."""
        passages = [
            replace(each, description=backend.describe(words, each.spans, each.window.bounds))
            if len(each.spans)
            else each
            for each, words in zip(self.passages, self.words, strict=True)
        ]
        return replace(self, passages=passages)

    def resolved(self, resolver: JointResolver) -> Resolution:
        return resolver.decode(self.transcript.dialogue, self.passages)


def read(
    transcripts: Sequence[Transcript], resolver: JointResolver, title: str = "reading the transcripts"
) -> list[Text]:
    """The windows are those of the whole transcript, and so are their vectors."""
    texts = []
    with Progress(title, len(transcripts)) as progress:
        for transcript in transcripts:
            backend = _Skimming(resolver.backend, _needed(transcript), resolver.settings.heads.width)
            passages = replace(resolver, backend=backend).passages(transcript.dialogue)
            kept = [passage for passage in passages if start_of(passage.window) in backend.words]
            texts.append(Text(transcript, kept, [backend.words[start_of(passage.window)] for passage in kept]))
            progress.advance()
    return texts


def verdicts(texts: Iterable[Text], resolver: JointResolver) -> list[bool]:
    """Whether each correction holds."""
    return [holds for text in texts for holds in holding(text.transcript, text.resolved(resolver))]


def start_of(window: Window) -> int:
    """Its first word, counted through the transcript."""
    return window.utterances[0].offset


def _needed(transcript: Transcript) -> Flags:
    """For each word. All are needed of a transcript that has no corrections."""
    needed = np.full(len(transcript.wording.lowered), not transcript.corrections)
    for correction in transcript.corrections:
        first, last = correction.words
        needed[max(first - LEAD, 0) : last + 1] = True
        needed[[start for start, _ in (*correction.earlier[-1:], *correction.phrases[-1:])]] = True
    return needed


def _is_needed(window: Window, needed: Flags) -> bool:
    return bool(needed[start_of(window) :][: len(window.firsts)].any())


@dataclass(frozen=True)
class _Skimming:
    """A backend that finds nothing in a window with no needed word, and keeps the word vectors of the others."""

    backend: Backend
    needed: Flags
    width: int
    words: dict[int, Floats] = field(default_factory=dict)  # by the window's start

    @property
    def workers(self) -> int:
        return self.backend.workers

    def read(self, window: Window) -> Reading:
        if not _is_needed(window, self.needed):
            return Reading(np.zeros((len(window.firsts), self.width), np.float32), np.full(len(window.spans), -np.inf))
        reading = self.backend.read(window)
        self.words[start_of(window)] = reading.words
        return reading

    def describe(self, words: Floats, mentions: Integers, utterances: Integers) -> MentionReading:
        return self.backend.describe(words, mentions, utterances)

    def link(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        return self.backend.link(queries, keys, pairs)

    def point(self, queries: Floats, keys: Floats, pairs: Pairs) -> Floats:
        return self.backend.point(queries, keys, pairs)
