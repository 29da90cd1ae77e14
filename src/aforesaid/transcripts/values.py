"""Dialogues from what a Python caller holds."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import InputError
from aforesaid.transcripts.detection import parse_source, spoken
from aforesaid.transcripts.formats.json_turns import dialogues_in
from aforesaid.transcripts.nodes import Node, excerpt, well_formed
from aforesaid.transcripts.source import Source

_NAME = "dialogue"
_EXTENSION = re.compile(r"\.(?:txt|text|md|log|vtt|srt|docx|jsonl?|ndjson|csv|tsv|conll\w*|\w+_conll)$", re.IGNORECASE)


def from_python(value: object) -> Dialogue:
    """A Dialogue from a Dialogue, (speaker, text) pairs, chat messages, turn dictionaries or a transcript string."""
    if isinstance(value, Dialogue):
        turns = tuple(replace(turn, text=well_formed(turn.text)) for turn in value.turns)
        return value if turns == value.turns else replace(value, turns=turns)
    if isinstance(value, os.PathLike) or (isinstance(value, str) and _is_file_name(value.strip())):
        raise InputError(
            f"{excerpt(str(value))} is a file's name, not a transcript; "
            "read the file with aforesaid.read(path), and pass one of its dialogues"
        )
    if isinstance(value, str):
        dialogues = parse_source(Source(_NAME, well_formed(value).encode("utf-8-sig")))
    elif isinstance(value, Iterable) and not isinstance(value, bytes | bytearray | set | frozenset):
        items = value if isinstance(value, Mapping) else [_as_json(item) for item in value]
        dialogues = spoken(dialogues_in([Node(items, _NAME)], Source(_NAME, b"")), _NAME)
    else:
        raise InputError(
            f"cannot read a value of type {type(value).__name__} as a dialogue; "
            "give (speaker, text) pairs, chat messages, a transcript as a string, or a Dialogue"
        )
    if len(dialogues) > 1:
        raise InputError(f"this holds {len(dialogues)} dialogues; pass them one at a time")
    return dialogues[0]


def rename_speakers(dialogue: Dialogue, mapping: Mapping[str, str]) -> Dialogue:
    """Give participants new names, all at once. A recogniser's "Speaker 0" also answers to "0"."""

    def renamed(turn: Turn) -> Turn:
        if turn.speaker is None:
            return turn
        short = turn.speaker.removeprefix("Speaker ")
        fallback = turn.speaker if short in speakers else mapping.get(short, turn.speaker)
        return replace(turn, speaker=mapping.get(turn.speaker, fallback))

    speakers = set(dialogue.speakers)
    return replace(dialogue, turns=tuple(map(renamed, dialogue.turns)))


def _is_file_name(text: str) -> bool:
    """A sentence may end in a file's name too, so one with spaces counts only if it is a path or the file exists."""
    if len(text) > 1000 or "\n" in text or ": " in text or not _EXTENSION.search(text):
        return False
    return " " not in text or bool(re.match(r"[.~]{0,2}/|[A-Za-z]:[\\/]", text)) or os.path.isfile(text)  # noqa: PTH113


def _as_json(item: object) -> object:
    """Our own turns, and the message objects of the OpenAI and Anthropic clients, as dictionaries."""
    if isinstance(item, Dialogue):
        raise InputError("this is a list of dialogues, as aforesaid.read returns; pass them one at a time")
    if isinstance(item, Turn):
        return item.to_dict()
    dump = getattr(item, "model_dump", None)
    return dump(exclude_none=True) if callable(dump) else item
