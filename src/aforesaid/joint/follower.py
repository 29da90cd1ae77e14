"""A live conversation: each turn is read after some left context, and decoded like any other window."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict, replace
from typing import Any

from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import InputError
from aforesaid.core.roster import Roster
from aforesaid.core.update import Update
from aforesaid.joint.arrays import Integers
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.decoder import Decoder
from aforesaid.joint.decoding.state import restore_state, state_of
from aforesaid.joint.features import subwords_of
from aforesaid.joint.migration import read_again
from aforesaid.joint.passages import Place, place_turn, read_passage
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Cursor, Subwords


class JointFollower:
    def __init__(self, backend: Backend, subwords: Subwords, settings: Settings[Any]) -> None:
        self._backend = backend
        self._subwords = subwords
        self._settings = settings
        self._cursor = Cursor()
        self._decoder = Decoder(backend, settings)

    def add(self, turn: Turn) -> Update:
        cursor, decoder = self._cursor, self._decoder
        if turn.speaker is not None:
            decoder.enrol(turn.speaker)
        places: dict[int, Place] = {}
        utterances = list(place_turn(turn, cursor, self._subwords, places, decoder.participants.addressing.directory))
        for window in cursor.windows(utterances, self._subwords, self._settings.inputs, live=True):
            decoder.add(read_passage(window, places, self._backend, self._settings, self._recent))
        decoder.adopted.clear()
        return replace(decoder.flush(cursor.turns - 1), addressees=decoder.addressees.pop(cursor.turns - 1, ()))

    def extend(self, roster: Roster) -> None:
        self._decoder.extend(roster)

    def state(self) -> dict[str, Any]:
        return {"cursor": asdict(self._cursor), "decoder": state_of(self._decoder)}

    def restore(self, state: Mapping[str, Any], *, other_weights: bool) -> None:
        try:
            self._cursor = Cursor(**deepcopy(state["cursor"]))
            restore_state(self._decoder, state["decoder"])
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"the saved conversation is damaged ({error!r}); start a new one") from error
        if other_weights:
            read_again(self._decoder, self._cursor, self._subwords, self._settings.inputs)

    def _recent(self) -> Integers:
        return subwords_of([slot.facts for slot in self._decoder.workspace.recent])
