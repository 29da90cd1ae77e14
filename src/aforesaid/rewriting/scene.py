"""One turn while it is being edited: what the steps are given, and what they have made of it so far."""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import Mention
from aforesaid.core.update import Update
from aforesaid.english.pronouns import DEMONSTRATIVE
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.english.survey import Survey
from aforesaid.rewriting.memory import Memory
from aforesaid.rewriting.naming import Namer
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.phrases import NounPhrase

MAX_POINTING_WORDS = 3  # "that old server" may need a name; a longer phrase says enough itself
LONGEST_TURN = 80  # words that are completed
CHATBOTS = frozenset({"assistant", "ai", "model", "bot", "gpt", "chatbot"})  # whose answers are not completed


class Completion(NamedTuple):
    edits: tuple[Edit, ...]
    lacks: float  # the probability that the turn lacks more than they add, if they are right
    chances: Mapping[str, float]  # for each earlier content word, as a stem: that the turn needs it


class Completer(Protocol):
    def complete(self, history: Sequence[Turn], turn: Turn, least: float) -> Completion | None: ...


@dataclass
class Scene:
    turn: Turn
    update: Update  # of the whole turn, or of the part of it that is edited
    survey: Survey
    phrases: Mapping[int, NounPhrase]  # by mention
    memory: Memory
    options: Options
    completer: Completer | None
    edits: list[Edit] = field(default_factory=list)  # in order

    @cached_property
    def completion(self) -> Completion | None:
        turn = self.turn
        if self.completer is None or str(turn.speaker).lower() in CHATBOTS or len(turn.text.split()) > LONGEST_TURN:
            return None
        return self.completer.complete(self.memory.history, turn, self.options.min_confidence)

    @cached_property
    def namer(self) -> Namer:
        return Namer(self.memory, self.turn.speaker, "’" if "’" in self.turn.text else "'", self.options.name_speakers)

    @cached_property
    def mentions(self) -> dict[int, Mention]:
        """By id, and without those in Markdown code."""
        return {mention.id: mention for mention in self.update.mentions if mention.start not in self.survey.code}

    @cached_property
    def named(self) -> set[int]:
        """The entities that the turn names. Once is enough."""
        return {
            self.memory.current(mention.entity)
            for mention in self.update.mentions
            if mention.entity is not None and mention.id in self.phrases and not points(mention)
        }

    def names(self, entity: int) -> bool:
        members = {self.memory.current(member) for member in self.memory.recall(entity).members}
        return self.memory.current(entity) in self.named or (len(members) > 1 and members <= self.named)

    def links(self, least: float) -> list[tuple[Mention, int]]:
        """Each mention that may give way to a name, with its entity."""
        deictic = {link.mention for link in self.update.deixis}
        return [
            (mention, self.memory.current(mention.entity))
            for mention in self.mentions.values()
            if mention.entity is not None
            and (mention.checked or (mention.id not in deictic and mention.confidence >= least))
        ]

    def context(self, mention: Mention) -> Context:
        return Context.around(self.survey, mention)

    def make(self, group: Sequence[Edit]) -> None:
        """Whole or not at all. What was made earlier has the right of way."""
        if not any(map(self._collides, group)):
            for edit in group:
                insort(self.edits, edit, key=lambda other: (other.start, other.end))

    def _collides(self, edit: Edit) -> bool:
        before = bisect_left(self.edits, edit.end, key=lambda other: other.start)
        return before > 0 and edit.overlaps(self.edits[before - 1])


def points(mention: Mention) -> bool:
    """Is it a demonstrative, alone or before a short description?"""
    words = mention.text.lower().split()
    return 0 < len(words) <= MAX_POINTING_WORDS and words[0] in DEMONSTRATIVE
