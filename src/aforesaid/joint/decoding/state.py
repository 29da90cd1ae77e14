"""A decoder between two turns, as JSON values. Lists keep their order, since it settles ties."""

import base64
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import asdict
from typing import Any

import numpy as np

from aforesaid.core.resolution import Segment
from aforesaid.core.validation import build
from aforesaid.joint.arrays import Floats
from aforesaid.joint.decoding.decoder import Decoder
from aforesaid.joint.decoding.floor import Floor, Register
from aforesaid.joint.decoding.participants import Participants
from aforesaid.joint.decoding.referents import Referent, Referents
from aforesaid.joint.features import MentionFacts, UtteranceFacts
from aforesaid.joint.people.addressing import Addressing, Traffic
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.workspace import Slot, Workspace


def state_of(decoder: Decoder) -> dict[str, Any]:
    workspace, floor = decoder.workspace, decoder.participants.floor
    addressing = decoder.participants.addressing
    return {
        "mention_count": decoder.mention_count,
        "turn": decoder.turn,
        "next_entity": decoder.referents.next_id,
        "entities": [asdict(referent) for referent in decoder.referents.by_id.values()],
        "floor": asdict(floor),
        "names": [[label, list(names)] for label, names in addressing.directory.names.items()],
        "silent": sorted(addressing.directory.silent),
        "traffic": asdict(addressing.traffic),
        "recent": [_stored(slot) for slot in workspace.recent],
        "history": [[filed_under, *_stored(slot)] for (filed_under, _), slot in workspace.history.items()],
        "utterances": [[list(facts), _text(key), text.to_dict()] for facts, (key, text) in workspace.utterances],
    }


def restore_state(decoder: Decoder, state: Mapping[str, Any]) -> None:
    decoder.mention_count, decoder.turn = int(state["mention_count"]), int(state["turn"])
    referents = [Referent(**deepcopy(stored)) for stored in state["entities"]]
    decoder.referents = Referents({referent.id: referent for referent in referents}, int(state["next_entity"]))
    decoder.participants = Participants(_register(decoder.referents, state))
    history = [(filed_under, _slot(*stored)) for filed_under, *stored in state["history"]]
    decoder.workspace = Workspace(
        size=decoder.workspace.size,
        recent=[_slot(*stored) for stored in state["recent"]],
        history={(filed_under, slot.facts.text): slot for filed_under, slot in history},
        utterances=[(UtteranceFacts(*facts), (_key(key), Segment(**text))) for facts, key, text in state["utterances"]],
    )
    slots = decoder.workspace.slots
    if {slot.entity for slot in slots} - {None, *decoder.referents.by_id} or len({len(s.payload) for s in slots}) > 1:
        raise ValueError("its mentions do not fit its entities")


def _register(referents: Referents, state: Mapping[str, Any]) -> Register:
    """Earlier releases kept no other names than that of a participant's entity, and nothing of who spoke to whom."""
    floor = build(deepcopy(state["floor"]), Floor)
    in_order = sorted(floor.entities.items(), key=lambda item: item[1])
    names = state.get("names", [(label, [referents[entity].name]) for label, entity in in_order])
    traffic = build(deepcopy(state.get("traffic", {})), Traffic)
    return Register(referents, floor, Addressing(Directory(names, state.get("silent", ())), traffic))


def _stored(slot: Slot[Floats]) -> list[Any]:
    """The bits of content words go as text: tools that read JSON numbers as doubles would round them."""
    facts = [str(value) if name == "content" else value for name, value in slot.facts._asdict().items()]
    return [facts, slot.entity, _text(slot.payload), slot.belief]


def _slot(facts: list[Any], entity: int | None, key: str, belief: Iterable[Any] = ()) -> Slot[Floats]:
    return Slot(MentionFacts(*map(int, facts)), entity, _key(key), tuple((int(a), float(b)) for a, b in belief))


def _text(key: Floats) -> str:
    return base64.b64encode(key.astype("<f2").tobytes()).decode()


def _key(text: str) -> Floats:
    return np.frombuffer(base64.b64decode(text, validate=True), "<f2")
