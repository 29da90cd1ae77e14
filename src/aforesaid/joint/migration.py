"""Taking over a conversation that other weights saved.

Its counts, participants and entities mean the same to any model, but its vectors and subwords do not. So the text that
it holds is read again: the name of each entity from further back, and then its latest utterances.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aforesaid.core.tokenising import split_words
from aforesaid.joint.arrays import Floats
from aforesaid.joint.decoding.decoder import Decoder
from aforesaid.joint.features import ME, mention_facts
from aforesaid.joint.settings import Inputs
from aforesaid.joint.windows import LONGEST_UTTERANCE, WIDEST_SPAN, Cursor, Subwords
from aforesaid.joint.workspace import Slot, Workspace


class _Text(NamedTuple):
    """One utterance to read, and the mentions in it with their first and last words."""

    speaker: str | None
    words: list[str]
    mentions: list[tuple[Slot[Floats], int, int]]


def read_again(decoder: Decoder, cursor: Cursor, subwords: Subwords, inputs: Inputs) -> None:
    old = decoder.workspace
    said = list(_utterances(decoder, cursor))
    names = list(_names(decoder, {id(slot) for text in said for slot, _, _ in text.mentions}))
    texts = names + said
    reader = Cursor(speakers=list(cursor.speakers), position=cursor.position)
    utterances = [reader.read(text.speaker, [text.words], subwords)[0] for text in texts]
    slots: list[Slot[Floats]] = []
    utterance_keys: list[Floats] = []
    for window in reader.windows(utterances, subwords, inputs):
        own = [
            (slot, (start + first, start + last))
            for utterance, start in zip(window.utterances, window.bounds[:, 0].tolist(), strict=True)
            for slot, first, last in texts[utterance.index].mentions
        ]
        spans = np.array([span for _, span in own], np.int64).reshape(-1, 2)
        words = decoder.backend.read(window).words
        description = decoder.backend.describe(words, spans if own else window.bounds[:1], window.bounds)
        for (slot, _), now, key in zip(own, mention_facts(window, spans, 0), description.keys, strict=False):
            facts = slot.facts._replace(
                first_subword=now.first_subword, last_subword=now.last_subword, proper=now.proper
            )
            slots.append(Slot(facts, slot.entity, key.astype(np.float16)))
        utterance_keys += list(description.utterance_keys.astype(np.float16))
    spoken = zip(old.utterances, utterance_keys[len(names) :], strict=True)
    decoder.workspace = Workspace(old.size)
    decoder.workspace.add(slots, [(facts, (key, segment)) for (facts, (_, segment)), key in spoken])
    cursor.speaker, cursor.position, cursor.tail = reader.speaker, reader.position, reader.tail
    for slot in slots:
        if slot.entity is not None:
            decoder.referents[slot.entity].note_place(slot.facts)


def _utterances(decoder: Decoder, cursor: Cursor) -> Iterator[_Text]:
    slots = sorted(decoder.workspace.slots, key=lambda slot: (slot.facts.start, -slot.facts.end))
    for facts, (_, segment) in decoder.workspace.utterances:
        words = _words(segment.text)[:LONGEST_UTTERANCE]
        inside = [
            (slot, slot.facts.start - facts.start, slot.facts.end - facts.start)
            for slot in slots
            if slot.facts.utterance == facts.number and slot.facts.end - facts.start < len(words)
        ]
        yield _Text(cursor.speakers[facts.speaker] if facts.speaker >= 0 else None, words, inside)


def _names(decoder: Decoder, taken: set[int]) -> Iterator[_Text]:
    """An entity's name stands in for its latest full phrase, unless that is among the `taken` slots."""
    latest = {slot.entity: slot for slot in decoder.workspace.slots if slot.facts.form < ME}
    for entity, slot in sorted(latest.items(), key=lambda item: item[1].facts.number):
        if entity is not None and id(slot) not in taken and (words := _words(decoder.referents[entity].name)):
            yield _Text(None, [*words[:WIDEST_SPAN], "."], [(slot, 0, min(len(words), WIDEST_SPAN) - 1)])


def _words(text: str) -> list[str]:
    return [text[start:end] for start, end in split_words(text)]
