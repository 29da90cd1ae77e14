"""A live conversation: each turn is read after a short left context, and decoded like any other window."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import InputError
from aforesaid.core.update import Update
from aforesaid.joint.backends import Backend
from aforesaid.joint.decoding.decoder import Decoder
from aforesaid.joint.decoding.state import restore_state, state_of
from aforesaid.joint.passages import Place, place_turn, read_passage
from aforesaid.joint.settings import Settings
from aforesaid.joint.windows import Cursor, Subwords


class JointFollower:
    def __init__(
        self, backend: Backend, subwords: Subwords, settings: Settings, state: Mapping[str, Any] | None
    ) -> None:
        self._backend = backend
        self._subwords = subwords
        self._settings = settings
        self._cursor = Cursor()
        self._decoder = Decoder(backend, settings.decoding)
        if state is not None:
            try:
                self._cursor = Cursor(**deepcopy(state["cursor"]))
                restore_state(self._decoder, state["decoder"])
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise InputError(f"the saved conversation is damaged ({error!r}); start a new one") from error

    def add(self, turn: Turn) -> Update:
        cursor, network = self._cursor, self._settings.network
        places: dict[int, Place] = {}
        utterances = list(place_turn(turn, cursor, self._subwords, places))
        for window in cursor.windows(utterances, self._subwords, size=network.window, context=network.live_context):
            self._decoder.add(read_passage(window, places, self._backend, self._settings.decoding.mention))
        self._decoder.adopted.clear()
        return self._decoder.flush(cursor.turns - 1)

    def state(self) -> dict[str, Any]:
        return {"cursor": asdict(self._cursor), "decoder": state_of(self._decoder)}
