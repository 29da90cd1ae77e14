"""A Resolution laid out by word positions, with the chores that every writer shares."""

import warnings
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue, Sentence, Span, Turn, Word
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.core.tokenising import split_sentences
from aforesaid.corpora.grid import Extent, Grid
from aforesaid.corpora.vocabulary import SYNTAX_COLUMNS
from aforesaid.english.function_words import BASIC_PREPOSITIONS, BASIC_RELATIVES

_AFTER_HEAD = BASIC_PREPOSITIONS | BASIC_RELATIVES | {",", "and", "or", "'s", "’s"}


class Line(NamedTuple):
    """A sentence and where it stands. `number` counts sentences from 1, and `words` are its word positions."""

    number: int
    turn_index: int
    turn: Turn
    sentence: Sentence
    words: range
    opens_turn: bool


class Sheet:
    """`extents` has, by id, the mentions that will be written: at first, all with words of their own."""

    def __init__(self, result: Resolution, id: str) -> None:
        self.result = result
        self.id = id
        self.dialogue = _with_words(result)
        self.grid = Grid(self.dialogue)
        owners: dict[Extent, int] = {}
        for mention in result.mentions:
            if extent := self.grid.extent(mention):
                owners.setdefault(extent, mention.id)
        self.extents = {mention: extent for extent, mention in owners.items()}
        self.warn(len(result.mentions) - len(owners), "mention(s) that have no words, or the same words as another")

    def lines(self) -> Iterator[Line]:
        number = position = 0
        for turn_index, turn in enumerate(self.dialogue.turns):
            for index, sentence in enumerate(turn.sentences or ()):
                number += 1
                words = range(position, position := position + len(sentence.words))
                yield Line(number, turn_index, turn, sentence, words, opens_turn=index == 0)

    def mentions(self) -> list[Mention]:
        """Those that will be written, in text order, the outer before the inner."""
        order = sorted(self.extents, key=lambda id: (self.extents[id][0], -self.extents[id][1]))
        return [self.result.mentions[id] for id in order]

    def drop_crossing(self, *, within_entities: bool) -> None:
        """Of two mentions whose brackets would cross, keep the more confident."""
        groups: dict[int | None, list[Mention]] = defaultdict(list)
        for mention in sorted(self.mentions(), key=lambda mention: -mention.confidence):
            if not within_entities or mention.entity is not None:
                groups[mention.entity if within_entities else None].append(mention)
        crossed = {extent for group in groups.values() for extent in crossing(self.extents[each.id] for each in group)}
        self.drop(crossed, "mention(s) that cross another")

    def drop(self, extents: set[Extent], what: str) -> None:
        self.extents = {id: extent for id, extent in self.extents.items() if extent not in extents}
        self.warn(len(extents), what)

    def warn(self, count: int, what: str) -> None:
        if count:
            warnings.warn(f"{self.id}: left out {count} {what}, which this format cannot hold", stacklevel=2)

    def head(self, mention: Mention) -> Extent:
        """The corpus's head, or else a guess: the last word before a preposition, a clause or a possessive."""
        first, last = self.extents[mention.id]
        given = mention.annotation.get("head")
        if given and (head := self.grid.cover(Span(mention.turn, *given))) and first <= head[0] <= head[1] <= last:
            return head
        word = next((at for at in range(first, last) if self.grid.forms[at + 1].lower() in _AFTER_HEAD), last)
        return word, word

    def sentence_comments(self, line: Line) -> Iterator[str]:
        yield comment("sent_id", line.sentence.meta.get("sent_id") or f"{unspaced(self.id)}-{line.number}")
        for key, value in line.sentence.meta.items():
            if key != "sent_id" and (value is None or isinstance(value, str)):
                yield comment(key, value)


def sheets_of(results: Sequence[Resolution]) -> list[Sheet]:
    """Scorers pair documents by id, so a repeated id gets a number."""
    sheets: dict[str, Sheet] = {}
    copies: dict[str, int] = defaultdict(lambda: 1)
    for result in results:
        id = base = " ".join(result.id.split()) or "dialogue"
        while id in sheets:
            copies[base] += 1
            id = f"{base}-{copies[base]}"
        sheets[id] = Sheet(result, id)
    return list(sheets.values())


def crossing(extents: Iterable[Extent]) -> set[Extent]:
    """The extents that overlap an earlier one of them, kept, without either lying inside the other."""
    ends: dict[int, list[int]] = defaultdict(list)
    starts: dict[int, list[int]] = defaultdict(list)
    found = set()
    for first, last in extents:
        leaves = any(end > last for word in range(first + 1, last + 1) for end in ends[word])
        if leaves or any(start < first for word in range(first, last) for start in starts[word]):
            found.add((first, last))
        else:
            ends[first].append(last)
            starts[last].append(first)
    return found


def syntax(sentence: Sentence, index: int) -> list[str]:
    """A word's columns from LEMMA to MISC."""
    return [sentence.meta[name][index] if name in sentence.meta else "_" for name in SYNTAX_COLUMNS]


def comment(key: str, value: object = None) -> str:
    return " ".join(f"# {key}{'' if value is None else f' = {value}'}".split())


def unspaced(text: str) -> str:
    return "_".join(text.split()) or "_"


def _with_words(result: Resolution) -> Dialogue:
    """Where the source fixes no words, choose them so that each mention is whole words of one sentence."""
    mentions: dict[int, list[Span]] = defaultdict(list)
    for mention in result.mentions:
        mentions[mention.turn].append(mention.span)
    turns = (
        turn if turn.sentences is not None else replace(turn, sentences=_sentences_around(turn.text, mentions[index]))
        for index, turn in enumerate(result.turns)
    )
    return replace(result.dialogue, turns=tuple(turns))


def _sentences_around(text: str, mentions: Sequence[Span]) -> tuple[Sentence, ...]:
    cuts = sorted({edge for mention in mentions for edge in (mention.start, mention.end)})
    inside = {at for mention in mentions for at in range(mention.start + 1, mention.end)}
    groups: list[list[Word]] = []
    for sentence in split_sentences(text):
        if not groups or sentence.start not in inside:
            groups.append([])
        for start, end in sentence.words:
            edges = [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
            groups[-1].extend(Word(*pair) for pair in pairwise(edges))
    return tuple(Sentence(tuple(group)) for group in groups)
