"""Dialogues and turns from values that are already in memory: a Python caller's, or those of a request."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.errors import InputError
from aforesaid.transcripts.detection import parse_source, spoken
from aforesaid.transcripts.doubts import reporting, signs
from aforesaid.transcripts.nodes import Node, excerpt, well_formed
from aforesaid.transcripts.options import Caller, Options
from aforesaid.transcripts.records import messages
from aforesaid.transcripts.records.json_turns import dialogues_in, read_message
from aforesaid.transcripts.source import Source

_NAME = "dialogue"
_FORM = 'send one object for each turn, like {"speaker": "Ana", "text": "Hello."}'
_MAX_ROLES = 100
_EXTENSION = re.compile(
    r"\.(?:txt|text|md|log|vtt|srt|sbv|docx|xlsx|zip|cha|eaf|textgrid|jsonl?|ndjson|csv|tsv|conll\w*|\w+_conll)$",
    re.IGNORECASE,
)


class MessageReader:
    """Reads the messages of one live conversation as they come, by the rules for a file of them."""

    def __init__(self) -> None:
        self._roles: set[str] = set()

    def read(self, message: object) -> Turn | None:
        """The turn, or None for a message that is not speech, such as a system prompt or a tool's result."""
        if not isinstance(message, Mapping):
            raise InputError(f"it is not an object; {_FORM}")
        item = messages.as_fields(Node(message, "the message"))
        role = messages.role_of(item)
        roles = self._roles | {role or ""} if role and len(self._roles) < _MAX_ROLES else self._roles
        if role == "developer" and roles == {role} and not item.has("content"):
            roles = roles | {"person"}  # no one else has spoken yet, but an instruction would be a chat message
        if messages.is_speech(item, roles) and not messages.is_turn(item.value, Options()):
            raise InputError(f'it has no "text"; {_FORM}')
        turns = read_message(item, roles, Options(id_column="none")).turns
        self._roles = roles
        return turns[0] if turns else None


def from_python(value: object, warn: reporting.Warn = reporting.warn, caller: Caller = "python") -> Dialogue:
    """A Dialogue from a Dialogue, (speaker, text) pairs, chat messages, turn dictionaries or a transcript string."""
    if isinstance(value, Dialogue):
        turns = tuple(replace(turn, text=well_formed(turn.text)) for turn in value.turns)
        return value if turns == value.turns else replace(value, turns=turns)
    if isinstance(value, os.PathLike) or (isinstance(value, str) and _is_file_name(value.strip())):
        raise InputError(
            f"{excerpt(str(value))} is a file's name, not a transcript; "
            "read the file with aforesaid.read(path), and pass one of its dialogues"
        )
    doubts: list[str] = []
    if isinstance(value, str):
        source = Source(_NAME, well_formed(value).encode(), Options(encoding="utf-8", caller=caller))
        dialogues = parse_source(source, doubts.append)
    elif isinstance(value, Iterable) and not isinstance(value, bytes | bytearray | set | frozenset):
        items = value if isinstance(value, Mapping) else [_as_json(item) for item in value]
        source = Source(_NAME, b"", Options(caller=caller))
        dialogues = spoken(dialogues_in([Node(items, _NAME)], source), _NAME)
        doubts = reporting.doubts_about(source, dialogues, signs.OF_VALUES, "json")
    else:
        raise InputError(
            f"cannot read a value of type {type(value).__name__} as a dialogue; "
            "give (speaker, text) pairs, chat messages, a transcript as a string, or a Dialogue"
        )
    if len(dialogues) > 1:
        raise InputError(f"this holds {len(dialogues)} dialogues; pass them one at a time")
    for doubt in doubts:
        warn(doubt)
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
    """Our own turns, and the message objects of OpenAI, Anthropic, LangChain and LlamaIndex, as dictionaries."""
    if isinstance(item, Dialogue):
        raise InputError("this is a list of dialogues, as aforesaid.read returns; pass them one at a time")
    if isinstance(item, Turn):
        return item.to_dict()
    dump = getattr(item, "model_dump", None)
    if not callable(dump):
        return item
    fields = dump(exclude_none=True)
    if "blocks" in fields and "role" in fields:  # LlamaIndex's, whose text is a property
        return {"role": getattr(fields["role"], "value", fields["role"]), "content": getattr(item, "content", None)}
    return fields
