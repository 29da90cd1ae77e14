"""From turns to the windows of subwords that the encoder reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

import numpy as np
from tokenizers import Tokenizer

from aforesaid.joint.arrays import Integers
from aforesaid.joint.spelling import join, quotations, respell

LONGEST_UTTERANCE = 120  # words; a corpus's longer sentences are cut
MOST_SUBWORDS = 360  # in one utterance, so that it fits the encoder together with its context
WIDEST_SPAN = 30  # words
SPEAKER_LETTERS = "ABCDEFGH"


class Subwords:
    """An encoder's tokenizer."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.opening, self.closing = tokenizer.encode("").ids
        self.speaker_marks = [self._ids(f" {letter}:") for letter in SPEAKER_LETTERS]

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def split(self, words: Sequence[str], quoted: Sequence[bool]) -> tuple[list[int], list[int]]:
        """A sentence's subwords, and for each word the position of the first one that is its own."""
        text, starts = join(words, quoted)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        if not ids:  # only characters that the tokenizer drops
            return self._ids(" ."), [0] * len(words)
        firsts: list[int] = []
        at, last = 0, len(ids) - 1
        for word, start in zip(words, starts, strict=True):
            while at < last and offsets[at][1] <= start:
                at += 1
            if at < last and offsets[at][0] < start - 1 and offsets[at + 1][0] < start + len(word):
                at += 1  # "don" "'t": the first subword belongs to "do"
            firsts.append(at)
        if len(ids) > MOST_SUBWORDS:
            return [ids[first] for first in firsts], list(range(len(words)))
        return ids, firsts


@dataclass(frozen=True, slots=True)
class Utterance:
    """A sentence as the model sees it. `index` and `offset` count the dialogue's earlier utterances and words."""

    index: int
    offset: int
    turn: int
    speaker: int  # in order of appearance, or -1 if unknown
    words: list[str]  # respelled
    quoted: list[bool]
    subwords: list[int]  # led by a letter and a colon where the speaker changes
    firsts: list[int]  # each word's position in `subwords`


@dataclass(frozen=True)
class Window:
    """Whole utterances, after some earlier subwords. `origin` is the position of `ids[0]` in the whole dialogue."""

    utterances: list[Utterance]
    ids: Integers
    firsts: Integers  # each word's position in `ids`
    origin: int

    @cached_property
    def bounds(self) -> Integers:
        """The first and last word of each utterance, counted in this window: (utterances, 2)."""
        ends = np.cumsum([len(utterance.words) for utterance in self.utterances])
        return np.stack([np.concatenate([[0], ends[:-1]]), ends - 1], axis=1)

    @cached_property
    def owners(self) -> Integers:
        """Each word's position in `utterances`."""
        return np.repeat(np.arange(len(self.utterances)), self.bounds[:, 1] - self.bounds[:, 0] + 1)

    @cached_property
    def spans(self) -> Integers:
        """The first and last word of every possible mention: (spans, 2)."""
        room = self.bounds[self.owners, 1] - np.arange(len(self.firsts))
        starts, widths = np.nonzero(np.arange(WIDEST_SPAN) <= room[:, None])
        return np.stack([starts, starts + widths], axis=1)


@dataclass
class Cursor:
    """How far a dialogue has been read. It holds JSON values only, so that a live conversation can be saved."""

    speakers: list[str] = field(default_factory=list)
    speaker: int = -1
    turns: int = 0
    utterances: int = 0
    words: int = 0
    position: int = 0  # subwords that are in windows already
    tail: list[int] = field(default_factory=list)  # the latest of them

    def read(self, speaker: str | None, sentences: Sequence[Sequence[str]], subwords: Subwords) -> list[Utterance]:
        """The next turn's utterances."""
        if speaker is not None and speaker not in self.speakers:
            self.speakers.append(speaker)
        number = -1 if speaker is None else self.speakers.index(speaker)
        pieces = [
            respell(sentence[start : start + LONGEST_UTTERANCE])
            for sentence in sentences
            for start in range(0, len(sentence), LONGEST_UTTERANCE)
        ]
        in_quotes = quotations([word for piece in pieces for word in piece])
        utterances = []
        for words, end in zip(pieces, accumulate(map(len, pieces)), strict=True):
            quoted = in_quotes[end - len(words) : end]
            ids, firsts = subwords.split(words, quoted)
            if number not in (self.speaker, -1):
                mark = subwords.speaker_marks[number % len(SPEAKER_LETTERS)]
                ids, firsts = mark + ids, [first + len(mark) for first in firsts]
            utterances.append(Utterance(self.utterances, self.words, self.turns, number, words, quoted, ids, firsts))
            self.speaker = number
            self.utterances += 1
            self.words += len(words)
        self.turns += 1
        return utterances

    def windows(
        self, utterances: Iterable[Utterance], subwords: Subwords, *, size: int, context: int
    ) -> Iterator[Window]:
        """Pack utterances into windows of about `size` new subwords, each after `context` earlier ones."""
        packed: list[Utterance] = []
        length = 0
        for utterance in utterances:
            if packed and length + len(utterance.subwords) > size:
                yield self._window(packed, subwords, context)
                packed, length = [], 0
            packed.append(utterance)
            length += len(utterance.subwords)
        if packed:
            yield self._window(packed, subwords, context)

    def _window(self, utterances: list[Utterance], subwords: Subwords, context: int) -> Window:
        ids = [subwords.opening, *self.tail]
        origin = self.position - len(ids)
        firsts: list[int] = []
        for utterance in utterances:
            firsts += [len(ids) + first for first in utterance.firsts]
            ids += utterance.subwords
        self.position = origin + len(ids)
        self.tail = ids[max(1, len(ids) - context) :]
        return Window(utterances, np.array([*ids, subwords.closing], np.int64), np.array(firsts, np.int64), origin)
