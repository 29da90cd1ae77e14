"""From turns to the windows of subwords that the encoder reads."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress

import numpy as np
from tokenizers import Tokenizer

from aforesaid.english.pronouns import DEMONSTRATIVE, THIRD
from aforesaid.joint.arrays import Flags, Integers
from aforesaid.joint.settings import Inputs
from aforesaid.joint.spelling import join, quotations, respell

LONGEST_UTTERANCE = 120  # words; a corpus's longer sentences are cut
MOST_SUBWORDS = 360  # in one utterance, so that it fits the encoder together with its context
LONGEST_WINDOW = 512  # subwords
WIDEST_SPAN = 30  # words
SPEAKER_LETTERS = "ABCDEFGH"

_LOOKING_BACK = THIRD | DEMONSTRATIVE - {"that"}  # "that" is in every other turn, and means something just said


class Subwords:
    """An encoder's tokenizer, and the fillers and marks that it is spared."""

    def __init__(self, tokenizer: Tokenizer, unread: Collection[str] = ()) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.unread = frozenset(unread)
        self.opening, self.closing = tokenizer.encode("").ids
        self.speaker_marks = [self._ids(f" {letter}:") for letter in SPEAKER_LETTERS]

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def worth_reading(self, words: Sequence[str]) -> list[bool]:
        """All but the unread words, and a comma or hyphen after a spoken one. "ER" and "UM" are names."""
        read: list[bool] = []
        after_filler = False
        for word in words:
            is_unread = word.lower() in self.unread and not word.isupper()
            read.append(not is_unread and not (after_filler and word in (",", "-")))
            after_filler = is_unread and word.isalpha()
        return read if all(read) or any(word[0].isalnum() for word in compress(words, read)) else [False] * len(words)

    def split(self, words: Sequence[str], quoted: Sequence[bool], read: Sequence[bool]) -> tuple[list[int], list[int]]:
        """A sentence's subwords, and the position of each word's first. One that is not `read` has the next one's."""
        if not any(read):
            return [], [0] * len(words)
        ids, firsts = self._split(list(compress(words, read)), list(compress(quoted, read)))
        firsts.append(len(ids))
        return ids, [firsts[before] for before in accumulate(read[:-1], initial=0)]

    def _split(self, words: Sequence[str], quoted: Sequence[bool]) -> tuple[list[int], list[int]]:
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
    read: list[bool]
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
        spans = np.stack([starts, starts + widths], axis=1)
        readable: Integers = spans[self.read[starts] & self.read[starts + widths]]
        return readable

    @cached_property
    def read(self) -> Flags:
        """Whether the encoder reads each word. One that it does not neither starts nor ends a mention."""
        return np.concatenate([utterance.read for utterance in self.utterances])

    def subwords_of(self, spans: Integers) -> Integers:
        """The first and last subword of each span of words, counted from the start of the dialogue."""
        first, after = self.firsts[spans[:, 0]], np.append(self.firsts, len(self.ids) - 1)[spans[:, 1] + 1]
        return np.stack([first, np.maximum(first, after - 1)], axis=1) + self.origin

    def trimmed(self, spans: Integers) -> Integers:
        """Without unread words at their ends, if anything is left of them."""
        kept = np.flatnonzero(self.read)
        first, after = np.searchsorted(kept, spans[:, 0]), np.searchsorted(kept, spans[:, 1], side="right")
        some = first < after
        trimmed = spans.copy()
        trimmed[some] = np.stack([kept[first[some]], kept[after[some] - 1]], axis=1)
        return trimmed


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
            read = subwords.worth_reading(words)
            ids, firsts = subwords.split(words, quoted, read)
            if ids and number not in (self.speaker, -1):
                mark = subwords.speaker_marks[number % len(SPEAKER_LETTERS)]
                ids, firsts = mark + ids, [first + len(mark) for first in firsts]
            place = self.utterances, self.words, self.turns, number
            utterances.append(Utterance(*place, words, quoted, read, ids, firsts))
            self.speaker = number if ids else self.speaker
            self.utterances += 1
            self.words += len(words)
        self.turns += 1
        return utterances

    def windows(
        self, utterances: Iterable[Utterance], subwords: Subwords, inputs: Inputs, *, live: bool = False
    ) -> Iterator[Window]:
        """Pack utterances into windows. The last is what a chatbot asks about, so its pronouns see further back."""
        context = inputs.live_context if live else inputs.context
        longest = max(context, inputs.pronoun_context)
        packed: list[Utterance] = []
        length = 0
        for utterance in utterances:
            if packed and length + len(utterance.subwords) > inputs.window:
                yield self._window(packed, subwords, context, longest)
                packed, length = [], 0
            packed.append(utterance)
            length += len(utterance.subwords)
        if packed:
            has_pronoun = any(word.lower() in _LOOKING_BACK for utterance in packed for word in utterance.words)
            yield self._window(packed, subwords, longest if has_pronoun else context, longest)

    def _window(self, utterances: list[Utterance], subwords: Subwords, context: int, kept: int) -> Window:
        new = [subword for utterance in utterances for subword in utterance.subwords]
        context = min(context, len(self.tail), LONGEST_WINDOW - 2 - len(new))
        ids = [subwords.opening, *self.tail[len(self.tail) - context :], *new, subwords.closing]
        starts = accumulate((len(utterance.subwords) for utterance in utterances), initial=1 + context)
        firsts = [start + first for start, each in zip(starts, utterances, strict=False) for first in each.firsts]
        origin = self.position - 1 - context
        self.position += len(new)
        self.tail += new
        del self.tail[: max(0, len(self.tail) - kept)]
        return Window(utterances, np.array(ids, np.int64), np.array(firsts, np.int64), origin)
