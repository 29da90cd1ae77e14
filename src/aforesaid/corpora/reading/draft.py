"""A document as its reader collects it, with words numbered from 0 through the whole of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Sentence, Span, Turn, Word
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Bridge, Deixis, Entity, Kind, Mention, Resolution, Segment
from aforesaid.corpora.grid import Extent
from aforesaid.corpora.vocabulary import ENTITY_TYPE_OF, SYNTAX_COLUMNS


@dataclass
class Markable:
    """A mention by word positions. `entity` is the file's own id for it."""

    entity: str
    kind: Kind = "referring"
    head: Extent | None = None
    annotation: dict[str, Any] = field(default_factory=dict)


@dataclass
class _OpenTurn:
    speaker: str | None
    meta: Mapping[str, Any]
    times: tuple[float | None, float | None]
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    sentences: list[Sentence] = field(default_factory=list)

    def write(self, text: str) -> Word:
        self.pieces.append(text)
        self.length += len(text)
        return Word(self.length - len(text), self.length)


class Draft:
    """Takes sentences and annotation in any order, and gives a Resolution."""

    def __init__(self, id: str, meta: Mapping[str, Any] | None = None) -> None:
        self.id = id
        self.meta = dict(meta or {})
        self.words: list[Span] = []
        self.markables: dict[Extent, Markable] = {}
        self.members: dict[str, list[str]] = defaultdict(list)
        self.deixis: dict[Extent, list[Extent]] = {}
        self.bridging: list[tuple[Extent, Extent, str | None]] = []
        self._turns: list[_OpenTurn] = []
        self._gap = ""

    def start_turn(
        self,
        speaker: str | None,
        meta: Mapping[str, Any] | None = None,
        times: tuple[float | None, float | None] = (None, None),
    ) -> None:
        self._turns.append(_OpenTurn(speaker, meta or {}, times))
        self._gap = ""

    def is_speaking(self, speaker: str | None) -> bool:
        return bool(self._turns) and self._turns[-1].speaker == speaker

    def add_space(self, space: str) -> None:
        """Add white space that is kept even at the edge of a turn."""
        self._turns[-1].write(space)
        self._gap = ""

    def add_sentence(self, forms: Sequence[str], meta: Mapping[str, Any], gaps: Sequence[str] | None = None) -> None:
        """Add words to the current turn. Each is followed by its gap, or else a space, unless it ends the turn."""
        turn = self._turns[-1]
        words = []
        for index, form in enumerate(forms):
            turn.write(self._gap)
            words.append(turn.write(form))
            self._gap = gaps[index] if gaps else " "
        turn.sentences.append(Sentence(tuple(words), meta))
        self.words.extend(Span(len(self._turns) - 1, *word) for word in words)

    def mark(self, extent: Extent, markable: Markable) -> None:
        """Add a mention. Of several with one span, the first stands."""
        self.markables.setdefault(extent, markable)

    def finish(self) -> Resolution:
        turns = tuple(
            Turn(turn.speaker, "".join(turn.pieces), *turn.times, meta=turn.meta, sentences=tuple(turn.sentences))
            for turn in self._turns
        )
        referring = [markable for markable in self.markables.values() if markable.kind == "referring"]
        number = {entity: index for index, entity in enumerate(dict.fromkeys(each.entity for each in referring))}
        ids = {extent: index for index, extent in enumerate(self.markables)}
        mentions = []
        for extent, markable in self.markables.items():
            where = next(self._segments(extent, turns))
            mentions.append(
                Mention(
                    ids[extent],
                    *where.span,
                    text=where.text,
                    kind=markable.kind,
                    entity=number[markable.entity] if markable.kind == "referring" else None,
                    annotation=self._annotation(extent, markable),
                )
            )
        return assemble(
            Dialogue(self.id, turns, self.meta),
            mentions,
            entities=self._entities(referring, number),
            deixis=(
                Deixis(ids[anaphor], tuple(piece for part in sorted(parts) for piece in self._segments(part, turns)))
                for anaphor, parts in self.deixis.items()
                if anaphor in ids
            ),
            bridging=(
                Bridge(ids[anaphor], ids[anchor], relation)
                for anaphor, anchor, relation in self.bridging
                if anaphor in ids and anchor in ids
            ),
        )

    def _entities(self, referring: Sequence[Markable], number: Mapping[str, int]) -> Iterator[Entity]:
        types: dict[str, list[Any]] = defaultdict(list)
        for markable in referring:
            if known := ENTITY_TYPE_OF.get(markable.annotation.get("type", "")):
                types[markable.entity].append(known)
        for entity, index in number.items():
            yield Entity(
                index,
                name="",
                type=Counter(types[entity]).most_common(1)[0][0] if entity in types else None,
                members=tuple(number[member] for member in self.members.get(entity, ()) if member in number),
            )

    def _annotation(self, extent: Extent, markable: Markable) -> dict[str, Any]:
        annotation = {**markable.annotation, "entity_id": markable.entity}
        first, last = extent
        turn = self.words[first].turn
        if markable.head and self.words[markable.head[1]].turn == turn:
            annotation["head"] = Word(self.words[markable.head[0]].start, self.words[markable.head[1]].end)
        if self.words[last].turn != turn:  # a Mention stops at its turn's end, so keep the true length
            annotation["word_count"] = last - first + 1
        return annotation

    def _segments(self, extent: Extent, turns: Sequence[Turn]) -> Iterator[Segment]:
        """The text of an extent, one piece for each turn that it touches."""
        first, last = self.words[extent[0]], self.words[extent[1]]
        for index in range(first.turn, last.turn + 1):
            sentences = self._turns[index].sentences
            start = first.start if index == first.turn else sentences[0].start
            end = last.end if index == last.turn else sentences[-1].end
            yield Segment(index, start, end, turns[index].text[start:end])


@dataclass
class Block:
    """One sentence of a file: its comments, then its rows with their line numbers."""

    comments: dict[str, str | None] = field(default_factory=dict)
    rows: list[tuple[int, str]] = field(default_factory=list)


def documents_in(text: str, default_id: str) -> Iterator[tuple[str, list[Block]]]:
    """Cut CoNLL-U or CONLLUA into documents, each with its id and its sentences."""
    id: str | None = None
    blocks = [Block()]
    count = 0
    for number, line in enumerate([*text.split("\n"), "# newdoc"], start=1):
        if blocks[-1].rows and (not line.strip() or line.startswith("#")):
            blocks.append(Block())
        if line.startswith("#"):
            key, equals, value = (part.strip() for part in line[1:].partition("="))
            if key not in ("newdoc", "newdoc id"):
                blocks[-1].comments[key] = value if equals else None
                continue
            if id is not None or blocks[0].rows:
                count += 1
                yield id or default_id, blocks[:-1]
            id, blocks = value or (f"{default_id}-{count + 1}" if count else default_id), blocks[-1:]
        elif line.strip():
            blocks[-1].rows.append((number, line))


def syntax_of(rows: Sequence[Sequence[str]]) -> dict[str, tuple[str, ...]]:
    """The columns from LEMMA to MISC that hold anything."""
    columns = {name: tuple(row[index] for row in rows) for index, name in enumerate(SYNTAX_COLUMNS, start=2)}
    return {name: column for name, column in columns.items() if set(column) != {"_"}}


def malformed(name: str, line: int, cause: str) -> InputError:
    return InputError(f"{name}, line {line}: {cause}; mend that line, or name the right format with --from")
