"""Dialogues whose addressees are known, wholly or in part; recipes/README.md describes our own files."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from aforesaid.core.dialogue import Dialogue, Span, Turn
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Resolution
from aforesaid.corpora import read_split
from aforesaid.english.numbers import NUMBERS
from aforesaid.english.pronouns import FIRST_SINGULAR
from aforesaid.training.data.bracketed import TO, read_bracketed

EVERYBODY, NOBODY = ("*",), ("-",)

_YOU = re.compile(
    r"(?i)(?<!thank )\b(?:you(?! know\b| guys| all| both| two)|yours?|yourself)\b|(?<=do )you(?= know)|(?<=did )you"
)
_SPOKEN = {digits: word for word, digits in reversed(NUMBERS.items()) if "-" not in word}


@dataclass(frozen=True)
class Labelled:
    """`to` has the addressees of some turns, and `you` the participant that some words mean."""

    dialogue: Dialogue
    to: dict[int, tuple[str, ...]] = field(default_factory=dict)
    you: dict[Span, str] = field(default_factory=dict)

    def addressees(self, turn: int) -> set[str]:
        to, speaker = self.to[turn], self.dialogue.turns[turn].speaker
        return set(self.dialogue.speakers) - {speaker} if to == EVERYBODY else set(to) - set(NOBODY)

    def without(self, speaker: str) -> "Labelled":
        """As if one station were never heard, though it is still called."""
        kept = [index for index, turn in enumerate(self.dialogue.turns) if turn.speaker != speaker]
        to = {new: self.to[old] for new, old in enumerate(kept) if old in self.to}
        return Labelled(replace(self.dialogue, turns=tuple(self.dialogue.turns[index] for index in kept)), to)

    def first(self, count: int) -> "Labelled":
        to = {index: labels for index, labels in self.to.items() if index < count}
        return Labelled(replace(self.dialogue, turns=self.dialogue.turns[:count]), to)

    def as_recognised(self) -> "Labelled":
        """Without capitals, marks and digits. Its "you" are left out, since their places change."""

        def spoken(text: str) -> str:
            words = re.findall(r"[^\W\d_]+(?:'[a-z]+)?|\d+", text.lower())
            return " ".join(_SPOKEN.get(word, word) for word in words)

        turns = tuple(Turn(turn.speaker, spoken(turn.text)) for turn in self.dialogue.turns)
        return Labelled(replace(self.dialogue, turns=turns), self.to)


def read_labelled(path: Path, data: Path) -> list[Labelled]:
    """One of our files, or else a split of a corpus."""
    if path.suffix == ".txt":
        return [_made_up(key) for key in read_bracketed(path)]
    if path.name == "excerpts.jsonl":
        return list(_excerpts(path, data))
    return [_of_corpus(key) for key in read_split(data, path) if len(key.dialogue.speakers) > 2]


def _made_up(key: Resolution) -> Labelled:
    """A "you" without brackets is the addressee."""
    to = {index: tuple(turn.meta[TO]) for index, turn in enumerate(key.turns) if TO in turn.meta}
    marked = {mention.span for mention in key.mentions}
    bare = {span: label for turn in to for span, label in _you_of(key.dialogue, turn, to) if span not in marked}
    return Labelled(key.dialogue, to, bare | _marked_you(key))


def _you_of(dialogue: Dialogue, turn: int, to: dict[int, tuple[str, ...]]) -> Iterator[tuple[Span, str]]:
    if len(to[turn]) == 1 and to[turn][0] in dialogue.speakers:
        text = dialogue.turns[turn].text
        for word in _YOU.finditer(text):
            if text.count('"', 0, word.start()) % 2 == 0:
                yield Span(turn, *word.span()), to[turn][0]


def _marked_you(key: Resolution) -> dict[Span, str]:
    """Where a corpus does not say which entity a speaker is, it is the one of most of their "I"."""
    own = Counter(
        (mention.entity, speaker)
        for mention in key.mentions
        if mention.text.lower() in FIRST_SINGULAR and (speaker := key.turns[mention.turn].speaker)
    )
    commonest = {speaker: entity for (entity, speaker), _ in reversed(own.most_common())}
    speakers = {entity: speaker for speaker, entity in commonest.items() if entity is not None}
    speakers |= {entity.id: entity.speaker for entity in key.entities if entity.speaker}
    return {
        mention.span: speakers[mention.entity]
        for mention in key.mentions
        if mention.text.lower() in ("you", "your", "yours", "yourself")
        and mention.entity in speakers
        and speakers[mention.entity] != key.turns[mention.turn].speaker
    }


def _of_corpus(key: Resolution) -> Labelled:
    """GUM gives each sentence's addressees. A turn has those of its last."""
    speakers, to = set(key.dialogue.speakers), dict[int, tuple[str, ...]]()
    for index, turn in enumerate(key.turns):
        if turn.sentences and (listed := turn.sentences[-1].meta.get("addressee")):
            labels = set(listed.split(","))
            if listed in ("Court", "Justices") or (len(labels) > 1 and len(labels) >= len(speakers) - 2):
                to[index] = EVERYBODY
            elif labels <= speakers - {turn.speaker}:
                to[index] = tuple(sorted(labels))
    return Labelled(key.dialogue, to, _marked_you(key))


def _excerpts(path: Path, data: Path) -> Iterator[Labelled]:
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    texts = {}
    for source in {record["source"] for record in records}:
        file = data / "unlabelled" / f"{source}.jsonl"
        if not file.is_file():
            raise InputError(f"{path}: its text is in {file}, which is missing; check --data")
        texts[source] = {each["id"]: each["turns"] for each in map(json.loads, file.read_bytes().splitlines())}
    for record in records:
        first, end = record["turns"]
        turns = tuple(Turn(turn["speaker"], turn["text"]) for turn in texts[record["source"]][record["id"]][first:end])
        dialogue = Dialogue(f"{record['source']}/{record['id']}/{first}", turns)
        to = {index: tuple(labels) for index, labels in enumerate(record["to"]) if labels is not None}
        yield Labelled(
            dialogue, to, dict(pair for turn in record["you"] for pair in _you_of(dialogue, turn - first, to))
        )
