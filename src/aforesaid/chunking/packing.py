"""Filling chunks a sentence at a time. What a sentence must name depends on where its chunk starts."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from aforesaid.chunking import cutting
from aforesaid.chunking.chunk import Chunk
from aforesaid.core.dialogue import Span, Turn
from aforesaid.core.errors import UsageError
from aforesaid.core.resolution import Entity, Mention, Resolution
from aforesaid.core.update import Update
from aforesaid.english.nouns import informativeness
from aforesaid.rewriting import Options, Rewriter
from aforesaid.rewriting.edits import edited
from aforesaid.rewriting.given_names import given_names
from aforesaid.rewriting.replay import updates_of
from aforesaid.rewriting.rewriter import make_edits
from aforesaid.rewriting.scene import Scene

LONGEST_PIECE = 40  # words of an unpunctuated run
LONGEST_NAME = 10  # words of an entity that is listed


class _Stretch(NamedTuple):
    """A sentence, or a piece of a run, as it reads at its place in a chunk."""

    span: Span
    text: str
    words: int  # with the speaker's label, if it starts a line
    mentions: Sequence[Mention]
    named: frozenset[int]  # the entities that its line has named so far


def checked_options(words: int, **options: Any) -> Options:
    if type(words) is not int or words < 1:
        raise UsageError(f"words is {words!r}; give a whole number of 1 or more")
    checked = Options.checked(**options)
    if checked.complete:
        raise UsageError("chunks are not completed; leave out complete, or use rewrite")
    return checked


def chunks_of(result: Resolution, words: int, options: Options) -> list[Chunk]:
    packer = _Packer(words, Rewriter(options, names=given_names(result)))
    for turn, update in zip(result.turns, updates_of(result), strict=True):
        packer.add(turn, update)
    return [_chunk(result, index, each, options) for index, each in enumerate(packer.chunks) if each]


@dataclass
class _Packer:
    limit: int
    rewriter: Rewriter
    chunks: list[list[_Stretch]] = field(default_factory=lambda: [[]])
    used: int = 0  # words of the last chunk

    def add(self, turn: Turn, update: Update) -> None:
        survey = self.rewriter.begin(turn, update)
        entities = {entity.id: entity for entity in update.entities}
        waiting = deque(cutting.sentences(turn))
        while waiting:
            place = waiting.popleft()
            text, mentions = turn.text[place.start : place.stop], _within(survey.mentions, place)
            size = len(text.split())
            is_whole = size == 1 or cutting.is_closed(text)
            if is_whole or size <= self.limit:
                scene = self.rewriter.learn(turn, _narrowed(update, mentions, entities), survey)
                if self._place(scene, place, must=is_whole):
                    continue
            most = min(LONGEST_PIECE, max(min(size, self.limit) // 2, 1))
            waiting.extendleft(reversed(list(cutting.pieces(turn.text, place, mentions, most))))

    def _place(self, scene: Scene, place: range, *, must: bool) -> bool:
        """Put it in the last chunk, or else in a new one. Unless it `must`, it never goes over the limit."""
        last = self.chunks[-1]
        stretch = _rewritten(scene, place, last[-1] if last and last[-1].span.turn == scene.update.turn else None)
        if self.used + stretch.words > self.limit:
            stretch = _rewritten(scene, place, None)
            if stretch.words > self.limit and not must:
                return False
            if last:
                self.chunks.append([])
            self.used = 0
        self.chunks[-1].append(stretch)
        self.used += stretch.words
        return True


def _within(mentions: Sequence[Mention], place: range) -> Sequence[Mention]:
    first, last = (bisect_left(mentions, at, key=lambda mention: mention.start) for at in (place.start, place.stop))
    return mentions[first:last]


def _narrowed(update: Update, mentions: Sequence[Mention], entities: Mapping[int, Entity]) -> Update:
    ids = {mention.id for mention in mentions}
    touched = [mention.entity for mention in mentions if mention.entity is not None]
    touched += [member for entity in touched for member in entities[entity].members]
    return replace(
        update,
        mentions=tuple(mentions),
        entities=tuple(entities[entity] for entity in dict.fromkeys(touched)),
        deixis=tuple(link for link in update.deixis if link.mention in ids),
        bridging=tuple(link for link in update.bridging if link.mention in ids),
    )


def _rewritten(learned: Scene, place: range, before: _Stretch | None) -> _Stretch:
    """`before` is what it follows in the same turn and chunk."""
    scene = replace(learned, edits=[])
    scene.named.update(before.named if before else ())
    make_edits(scene)
    text = edited(scene.turn.text, scene.edits, place)
    words = len((text if before else _line(scene.turn, text)).split())
    span = Span(scene.update.turn, place.start, place.stop)
    return _Stretch(span, text, words, scene.update.mentions, frozenset(scene.named))


def _line(turn: Turn, text: str) -> str:
    return text if turn.speaker is None else f"{turn.speaker}: {text}"


def _chunk(result: Resolution, index: int, stretches: Sequence[_Stretch], options: Options) -> Chunk:
    spans, lines = [], []
    for number, group in groupby(stretches, key=lambda stretch: stretch.span.turn):
        turn, own = result.turns[number], list(group)
        text, done = "", own[0].span.start
        for stretch in own:
            text += turn.text[done : stretch.span.start] + stretch.text
            done = stretch.span.end
        spans.append(Span(number, own[0].span.start, done))
        lines.append(_line(turn, text))
    turns = [result.turns[span.turn] for span in spans]
    times = [time for turn in turns for time in (turn.start_time, turn.end_time) if time is not None]
    names = [name for each in stretches for mention in each.mentions for name in _names(mention, result, options)]
    spellings: dict[str, str] = {}
    for name in names:
        if informativeness(name) and len(name.split()) <= LONGEST_NAME:
            spellings.setdefault(name.casefold(), name)
    return Chunk(
        result.id,
        index,
        "\n".join(lines),
        "\n".join(_line(turn, turn.text[span.start : span.end]) for turn, span in zip(turns, spans, strict=True)),
        tuple(dict.fromkeys(turn.speaker for turn in turns if turn.speaker is not None)),
        min(times, default=None),
        max(times, default=None),
        tuple(spellings.values()),
        tuple(spans),
    )


def _names(mention: Mention, result: Resolution, options: Options) -> Iterator[str]:
    """The name of its entity or of its members, and any other name that it is. A doubtful one gives only its words."""
    if mention.entity is None:
        return
    entity = result.entities[mention.entity]
    if mention.confidence < options.min_confidence:
        yield mention.text
        return
    yield from (result.entities[id].name for id in entity.members or [entity.id])
    own, name = mention.text.casefold(), entity.name.casefold()
    if informativeness(mention.text) == 3 and not (own in name or name in own or entity.members):
        yield mention.text
