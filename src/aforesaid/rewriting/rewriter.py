"""Taking one conversation through the steps, a turn at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from aforesaid.core.dialogue import Turn
from aforesaid.core.update import Update
from aforesaid.rewriting.doubt import needs_context
from aforesaid.rewriting.edits import RewrittenTurn, apply_edits
from aforesaid.rewriting.english.survey import Survey
from aforesaid.rewriting.history import with_turn
from aforesaid.rewriting.learning import learn
from aforesaid.rewriting.lists import lists_after
from aforesaid.rewriting.memory import Memory
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.parsing import parsed
from aforesaid.rewriting.phrases import NounPhrase
from aforesaid.rewriting.scene import Completer, Scene
from aforesaid.rewriting.steps import STEPS


class Rewriter:
    """It never looks ahead, so whole dialogues and live ones get the same treatment."""

    def __init__(
        self,
        options: Options,
        state: Mapping[str, Any] | None = None,
        *,
        completer: Completer | None = None,
        names: Mapping[int, NounPhrase] | None = None,
    ) -> None:
        self._options = options
        self._completer = completer if options.complete else None
        self._memory = Memory(given=names or {}) if state is None else Memory.from_dict(state)

    def add(self, turn: Turn, update: Update) -> RewrittenTurn:
        """Rewrite the next turn, given what a resolver found in it."""
        scene = self.read(turn, update)
        make_edits(scene)
        if self._completer:
            self.recall(with_turn(self._memory.history, turn))
        return apply_edits(turn, scene.edits, needs_context(scene))

    def read(self, turn: Turn, update: Update) -> Scene:
        """Only learn the next turn's phrases."""
        survey = self.begin(turn, update)
        return self.learn(turn, replace(update, mentions=tuple(survey.mentions)), survey)

    def begin(self, turn: Turn, update: Update) -> Survey:
        """Go on to the next turn. The survey's mentions have their syntax."""
        self._memory.speakers.append(turn.speaker)
        survey = Survey(turn.text, parsed(turn, update.mentions))
        self._memory.lists = lists_after(self._memory.lists, survey)
        return survey

    def learn(self, turn: Turn, update: Update, survey: Survey) -> Scene:
        """Learn the phrases of the turn that was begun, or of the part whose mentions `update` has."""
        phrases = learn(self._memory, turn, update, survey, self._options.min_confidence)
        return Scene(turn, update, survey, phrases, self._memory, self._options, self._completer)

    def recall(self, history: Sequence[Turn]) -> None:
        """Take these as the turns that the next completion may copy from."""
        self._memory.history = list(history)

    def state(self) -> dict[str, Any]:
        """All that is needed to go on elsewhere, as JSON values."""
        return self._memory.to_dict()


def make_edits(scene: Scene) -> None:
    for step in STEPS:
        for group in step(scene):
            scene.make(group)
