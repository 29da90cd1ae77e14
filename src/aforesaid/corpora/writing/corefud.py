"""CoNLL-U with CorefUD's Entity, Bridge and SplitAnte attributes, and the three that its reader here describes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from aforesaid.core.resolution import Bridge, Mention
from aforesaid.corpora.grid import Extent
from aforesaid.corpora.reading.corefud import bridge_ends
from aforesaid.corpora.writing.sheet import Line, Sheet, comment, syntax

_ESCAPES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n"}


def write_corefud(sheets: Sequence[Sheet]) -> Iterator[str]:
    extra = [name for sheet in sheets for each in sheet.result.mentions for name in each.annotation.get("fields", ())]
    fields = list(dict.fromkeys(extra)) or ["other"]
    entity_count = 0
    for sheet in sheets:
        if not sheet.grid.words:
            sheet.warn(1, "dialogue without words")
            continue
        yield comment("newdoc id", sheet.id)
        yield comment("global.Entity", "-".join(["eid", "etype", "head", *fields]))
        sentence_of = [line.number for line in sheet.lines() for _ in line.words]
        straddling = {
            (first, last) for first, last in sheet.extents.values() if sentence_of[first] != sentence_of[last]
        }
        sheet.drop(straddling, "mention(s) that run over a sentence's end")
        sheet.drop_crossing(within_entities=True)
        misc = _Links(sheet, fields, entity_count).by_word()
        entity_count += len(sheet.result.entities)  # CorefUD's ids are unique in the whole file
        previous = None
        for line in sheet.lines():
            yield from _comments(sheet, line, previous)
            yield from _rows(sheet, line, misc)
            yield ""
            previous = line


def _comments(sheet: Sheet, line: Line, previous: Line | None) -> Iterator[str]:
    turn = line.turn
    yield from sorted(sheet.sentence_comments(line), key=lambda each: not each.startswith("# newpar"))
    if line.opens_turn:
        paragraph = turn.speaker is None and line.sentence.meta.keys() & {"newpar", "newpar id"}
        if "turn_id" in turn.meta or (previous and previous.turn.speaker == turn.speaker and not paragraph):
            yield comment("turn_id", turn.meta.get("turn_id") or f"t{line.turn_index + 1}")
        if turn.meta.get("setting") is True:
            yield comment("setting")
        for key, time in (("start_time", turn.start_time), ("end_time", turn.end_time)):
            if time is not None:
                yield comment(key, time)
    if turn.speaker is not None:
        yield comment("speaker", turn.speaker)
    yield comment("text", turn.text[line.sentence.start : line.sentence.end])


def _rows(sheet: Sheet, line: Line, misc: dict[int, list[str]]) -> Iterator[str]:
    spacing = [_spacing(sheet, word) for word in line.words]
    others: dict[int, list[str]] = defaultdict(list)
    for index, cells in line.sentence.meta.get("other_rows", ()):
        first, dash, last = cells[0].partition("-")
        spaces: list[str] = []
        if dash and index <= (end := index + int(last) - int(first)) < len(spacing):  # the token has its words' spacing
            spaces = spacing[end]
            spacing[index : end + 1] = [[]] * (end + 1 - index)
        others[index].append(_row(cells, spaces))
    for index, word in enumerate(line.words):
        yield from others[index]
        form = " ".join(sheet.grid.forms[word].split())
        yield _row([str(index + 1), form, *syntax(line.sentence, index)], misc[word] + spacing[index])
    yield from others[len(line.words)]


def _row(cells: Sequence[str], attributes: Sequence[str]) -> str:
    kept = [] if cells[9] == "_" else cells[9].split("|")
    misc = sorted([*kept, *attributes], key=lambda attribute: attribute.partition("=")[0].lower())
    return "\t".join([*cells[:9], "|".join(misc) or "_"])


def _spacing(sheet: Sheet, position: int) -> list[str]:
    """The attributes that bring back a turn's exact white space."""
    words = sheet.grid.words
    word = words[position]
    text = sheet.dialogue.turns[word.turn].text
    attributes = []
    if word.start and (position == 0 or words[position - 1].turn != word.turn):
        attributes.append(f"SpacesBefore={_escaped(text[: word.start])}")
    ends_turn = position + 1 == len(words) or words[position + 1].turn != word.turn
    gap = text[word.end : None if ends_turn else words[position + 1].start]
    if gap != ("" if ends_turn else " "):
        attributes.append(f"SpacesAfter={_escaped(gap)}" if gap else "SpaceAfter=No")
    return attributes


def _escaped(spaces: str) -> str:
    return "".join(_ESCAPES.get(space) or f"\\u{ord(space):04X}" for space in spaces if space.isspace())


def _quoted(value: str, reserved: str) -> str:
    return re.sub(rf"[{reserved}%|=\s]", lambda match: quote(match[0]).replace("-", "%2D"), value)


def _numbers(extent: Extent) -> str:
    return f"{extent[0] + 1}-{extent[1] + 1}"


class _Links:
    """One document's annotation as MISC attributes."""

    def __init__(self, sheet: Sheet, fields: Sequence[str], entities_before: int) -> None:
        self.sheet = sheet
        self.fields = fields
        self.entities_before = entities_before
        self.chains: dict[int | None, list[Extent]] = defaultdict(list)
        for mention in sheet.mentions():
            self.chains[mention.entity].append(sheet.extents[mention.id])

    def by_word(self) -> dict[int, list[str]]:
        values: dict[tuple[int, str], list[str]] = defaultdict(list)
        for word, key, value in (*self._entities(), *self._plurals(), *self._bridging(), *self._own()):
            values[word, key].append(value)
        misc: dict[int, list[str]] = defaultdict(list)
        for (word, key), items in values.items():
            misc[word].append(f"{key}={','.join(items)}")
        return misc

    def _id(self, entity: int) -> str:
        return f"e{self.entities_before + entity + 1}"

    def _opening(self, mention: Mention, entity: int) -> str:
        annotation = mention.annotation
        type = annotation.get("type") if "fields" in annotation else self.sheet.result.entities[entity].type
        head = self.sheet.head(mention)[1] - self.sheet.extents[mention.id][0] + 1
        extra = [annotation.get(name, "") if name in annotation.get("fields", ()) else "" for name in self.fields]
        values = (_quoted(str(value), "-()") for value in (type or "", head, *extra))
        return "-".join([f"({self._id(entity)}", *values]).rstrip("-")

    def _entities(self) -> Iterator[tuple[int, str, str]]:
        cells: dict[str, dict[int, str]] = {part: defaultdict(str) for part in ("opening", "single", "closing")}
        for mention in self.sheet.mentions():
            first, last = self.sheet.extents[mention.id]
            if mention.entity is not None and first == last:
                cells["single"][first] = f"{self._opening(mention, mention.entity)})"
            elif mention.entity is not None:
                cells["opening"][first] += self._opening(mention, mention.entity)
                cells["closing"][last] = f"{self._id(mention.entity)}){cells['closing'][last]}"
        for word in {word for part in cells.values() for word in part}:
            opening, single, closing = (part[word] for part in cells.values())
            yield word, "Entity", closing + opening + single if opening else single + closing

    def _plurals(self) -> Iterator[tuple[int, str, str]]:
        for entity in self.sheet.result.entities:
            for member in entity.members:
                if self.chains[entity.id] and self.chains[member]:
                    yield self.chains[entity.id][0][0], "SplitAnte", f"{self._id(member)}<{self._id(entity.id)}"

    def _bridging(self) -> Iterator[tuple[int, str, str]]:
        """Bridge links entities. Anchor is added on a word where that alone would not give back the same mentions."""
        extents, mentions = self.sheet.extents, self.sheet.result.mentions
        links: dict[int, list[Bridge]] = defaultdict(list)
        for link in self.sheet.result.bridging:
            if link.mention in extents and link.anchor in extents:
                links[extents[link.mention][0]].append(link)
        for word, here in links.items():
            exact = []
            implied = True
            for link in here:
                ends = extents[link.mention], extents[link.anchor]
                relation = f":{_quoted(link.relation, ',:<')}" if link.relation else ""
                exact.append((word, "Anchor", f"{_numbers(ends[0])}>{_numbers(ends[1])}{relation}"))
                entity, anchor = mentions[link.mention].entity, mentions[link.anchor].entity
                if entity is None or anchor is None or entity == anchor:
                    implied = False
                    continue
                yield word, "Bridge", f"{self._id(anchor)}<{self._id(entity)}{relation}"
                implied &= bridge_ends(word, self.chains[entity], self.chains[anchor]) == ends
            if not implied:
                yield from exact

    def _own(self) -> Iterator[tuple[int, str, str]]:
        extents = self.sheet.extents
        for mention in self.sheet.mentions():
            if mention.entity is None:
                yield extents[mention.id][0], "NonReferring", f"{_numbers(extents[mention.id])}:{mention.kind}"
        for link in self.sheet.result.deixis:
            if anaphor := extents.get(link.mention):
                parts = filter(None, (self.sheet.grid.cover(segment.span) for segment in link.antecedent))
                yield anaphor[0], "Deixis", f"{_numbers(anaphor)}>{'+'.join(map(_numbers, parts))}"
