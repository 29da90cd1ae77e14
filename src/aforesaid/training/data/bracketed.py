"""The bracket notation of our made-up training dialogues; recipes/dialogues/README.md describes it.

Run this module on files to check them.
"""

import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from aforesaid.core.assembly import assemble
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Bridge, Deixis, Entity, Kind, Mention, Resolution, Segment
from aforesaid.core.tokenising import split_words
from aforesaid.english.pronouns import FIRST_SINGULAR

TO = "to"  # the key of a turn's addressees in its `meta`

_MARK = re.compile(
    r"[\[{}]|\](?:(?P<empty>0[piqc]?)|(?P<label>[A-Za-z](?!\+))?"
    r"(?:=?(?P<members>[A-Za-z](?:\+[A-Za-z])+)|<(?P<anchor>[A-Za-z])|(?P<deictic>>))?)"
)
_ARROW = " > "  # between a speaker and the addressees
_KINDS: dict[str, Kind] = {"0": "expletive", "0p": "predicate", "0i": "idiom", "0q": "quantifier", "0c": "coordination"}


def read_bracketed(path: Path) -> list[Resolution]:
    """The dialogues of one file."""
    return [_dialogue(path, block) for block in _blocks(path)]


def _blocks(path: Path) -> list[list[tuple[int, str]]]:
    blocks: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), start=1):
        if not line.strip():
            blocks.append([])
        elif not line.startswith("#"):
            blocks[-1].append((number, line))
    return [block for block in blocks if block]


def _dialogue(path: Path, block: list[tuple[int, str]]) -> Resolution:
    speakers = list(dict.fromkeys(line.partition(": ")[0].partition(_ARROW)[0] for _, line in block))
    reader = _Reader({chr(ord("A") + index): speaker for index, speaker in enumerate(speakers)})
    for number, line in block:
        try:
            reader.add(line)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    return assemble(
        Dialogue(f"{path.stem}-{block[0][0]}", tuple(reader.turns)),
        reader.mentions,
        entities=reader.entities.values(),
        deixis=reader.deixis,
        bridging=reader.bridging,
    )


@dataclass
class _Reader:
    speakers: dict[str, str]  # by capital letter
    turns: list[Turn] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    entities: dict[str, Entity] = field(default_factory=dict)  # by label
    deixis: list[Deixis] = field(default_factory=list)
    bridging: list[Bridge] = field(default_factory=list)
    clause: Segment | None = None

    def add(self, line: str) -> None:
        heading, colon, marked = line.replace("\\n", "\n").partition(": ")
        speaker, _, to = heading.partition(_ARROW)
        addressees = to.split(", ") if to else []
        if not colon:
            raise ValueError("no speaker; write 'Name: text'")
        if to not in ("*", "-") and (unknown := set(addressees) - (set(self.speakers.values()) - {speaker})):
            raise ValueError(f"{unknown.pop()} is no other speaker; write - for someone who never speaks")
        turn, known = len(self.turns), len(self.mentions)
        text, done = "", 0
        opened: dict[str, list[int]] = {"[": [], "{": []}
        links: list[tuple[Mention, str]] = []
        for mark in _MARK.finditer(marked):
            text, done = text + marked[done : mark.start()], mark.end()
            sign = mark.group()[0]
            if sign in opened:
                opened[sign].append(len(text))
                continue
            starts = opened["[" if sign == "]" else "{"]
            if not starts or starts[-1] == len(text):
                raise ValueError(f"{sign} closes nothing; balance the brackets")
            start = starts.pop()
            if sign == "}":
                self.clause = Segment(turn, start, len(text), text[start:])
                continue
            mention = self._mention(Mention(len(self.mentions), turn, start, len(text), text[start:]), mark)
            self.mentions.append(mention)
            if mark["anchor"]:
                links.append((mention, mark["anchor"]))
        if any(opened.values()):
            raise ValueError("a bracket stays open; balance the brackets")
        text += marked[done:]
        self._add_speaker(
            speaker, text, {mention.start for mention in self.mentions[known:] if " " not in mention.text}
        )
        for mention, anchor in links:
            self._bridge(mention, anchor)
        self.turns.append(Turn(speaker, text, meta={TO: addressees} if to else {}))

    def _entity(self, label: str) -> Entity:
        return self.entities.setdefault(label, Entity(len(self.entities), "", speaker=self.speakers.get(label)))

    def _mention(self, mention: Mention, mark: re.Match[str]) -> Mention:
        if mark["empty"]:
            return replace(mention, kind=_KINDS[mark["empty"]])
        label = mark["label"] or mark["members"] or f"#{mention.id}"
        entity = self._entity(label)
        if mark["members"]:
            members = tuple(self._entity(member).id for member in mark["members"].split("+"))
            self.entities[label] = replace(entity, members=members)
        if mark["deictic"]:
            if self.clause is None:
                raise ValueError(f"no {{clause}} ends before [{mention.text}]>; put braces around its antecedent")
            self.deixis.append(Deixis(mention.id, (self.clause,)))
        return replace(mention, entity=entity.id)

    def _add_speaker(self, speaker: str, text: str, marked: set[int]) -> None:
        """A bare "I" is the speaker."""
        label = next(label for label, name in self.speakers.items() if name == speaker)
        for start, end in split_words(text):
            if text[start:end].lower() in FIRST_SINGULAR and start not in marked:
                entity = self._entity(label).id
                self.mentions.append(
                    Mention(len(self.mentions), len(self.turns), start, end, text[start:end], entity=entity)
                )

    def _bridge(self, mention: Mention, label: str) -> None:
        entity = self._entity(label).id
        anchors = [other for other in self.mentions if other.entity == entity and other.span < mention.span]
        if not anchors:
            raise ValueError(f"[{mention.text}]<{label} has no earlier mention of {label}; label its anchor")
        self.bridging.append(Bridge(mention.id, max(anchors, key=lambda anchor: anchor.span).id))


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        for lines in _blocks(file):
            try:
                _dialogue(file, lines)
            except InputError as problem:
                print(problem)
