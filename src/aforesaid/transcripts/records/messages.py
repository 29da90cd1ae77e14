"""One turn or chat message, in the shapes that OpenAI, Anthropic, Gemini, LangChain and people's own code give it."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from aforesaid.transcripts.nodes import Node, excerpt
from aforesaid.transcripts.options import Options
from aforesaid.transcripts.records import columns, roles
from aforesaid.transcripts.records.columns import named, spelling

SHAPES = 'give a list of {"speaker", "text"} turns, of {"role", "content"} messages, or {"turns": [...]}'

_TEXT = columns.TEXT + columns.TEXT_IF_NO_OTHER
_PIECE_TEXT = (*columns.TEXT, "word")
_WRAPPERS = ("data", "kwargs", "message", "response")
_LANGCHAIN_TYPE = re.compile(r"(?i)(human|ai|system|tool|function)(?:message(?:chunk)?)?")
_TOOL_ITEM = re.compile(
    r"\w+_(?:call|output|result|request|response|tools)|reasoning|item_reference|compaction|service"
)
_SILENT_PART = re.compile(r"\w*(?:thinking|reasoning|summary|tool|function|image|audio|document|file|result)\w*")


def is_turn(value: object, wanted: Options) -> bool:
    if isinstance(value, list | tuple):
        return len(value) == 2 and isinstance(value[1], str) and not _is_nested(value[0])
    if not isinstance(value, Mapping):
        return False
    value = _unwrapped(value)
    keys = _keys(value)
    texts = named(keys, (spelling(wanted.text_column),) if wanted.text_column else columns.TEXT)
    if named(keys, columns.SPEAKER):
        texts = texts or named(keys, _TEXT)
        if not texts and _pieces(value):
            return True
    return "role" in value or any(not holds_objects(value[key]) or spelling(key) == "content" for key in texts)


def is_one_speakers(fields: Mapping[str, Any], key: str) -> bool:
    """Whether the list under `key` is the sentences of the speaker that the object names."""
    has_speaker = any(
        spelling(name).startswith("speaker") and not _is_nested(fields[name])
        for name in named(_keys(fields), columns.SPEAKER)
    )
    return has_speaker and _pieces(fields) == key


def holds_objects(value: object) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and _is_nested(value[0])
    return isinstance(value, Mapping) and any(map(_is_nested, value.values()))


def as_fields(item: Node) -> Node:
    """The turn as one flat object."""
    value = item.value
    if isinstance(value, list | tuple) and len(value) == 2:
        value = {"speaker": value[0], "text": value[1]}
    if not isinstance(value, dict | Mapping):
        raise item.error(f"{excerpt(value)} is not a turn; {SHAPES}")
    value = _unwrapped(value)
    if value.get("content") is None and isinstance(value.get("refusal"), str):
        value = {**value, "content": value["refusal"]}
    if isinstance(value.get("text"), str) and _has_thoughts(value.get("content")):
        value = {key: field for key, field in value.items() if key != "text"}  # it repeats every block, thoughts too
    if not named(_keys(value), _TEXT) and (key := _pieces(value)):
        value = _with_pieces_joined(value, key)
    return item if value is item.value else item._replace(value=value)


def role_of(item: Node) -> str | None:
    """The role, unless the turn names its speaker: one who is called "system" still speaks."""
    role = item.get("role", "Role", "ROLE", "from").value
    return spelling(role) if isinstance(role, str) and not named(_keys(item.value), ("speaker",)) else None


def is_speech(item: Node, all_roles: Collection[str]) -> bool:
    """Instructions, a model's thoughts, tool calls and their results are not."""
    fields, role = item.value, role_of(item)
    if named(_keys(fields), ("speaker",)):
        return True
    if (role and roles.is_silent(role, all_roles)) or fields.get("isThought") is True or fields.get("thought") is True:
        return False
    kind, content = fields.get("type"), item.get("content", "text").value
    if isinstance(kind, str) and not role and kind != "message":
        is_someones = bool(named(_keys(fields), columns.SPEAKER)) and "name" not in fields
        if kind == "service" or (not is_someones and (_TOOL_ITEM.fullmatch(kind) or "user" in all_roles)):
            return False
    if item.get("tool_calls", "function_call").value:
        return bool(content)
    return not ("role" in fields and content is None and ("content" in fields or set(fields) <= {"role", "name", "id"}))


def speaker_of(speaker: Node) -> str | None:
    if isinstance(speaker.value, Mapping):
        speaker = speaker.at("user", "").get("name", "display_name", "displayName", "username", "role", "id")
    return speaker.label()


def text_of(content: Node) -> str | None:
    """The text exactly as given, or None if there are only pictures, tool calls or their results."""
    if isinstance(content.value, Mapping) and content.get("parts", "text", "content").value is not None:
        content = content.get("parts", "text", "content")
    if not isinstance(content.value, list | tuple):
        return content.string()
    if content.value and all(isinstance(part, str) for part in content.value):
        return "\n".join(part.string() for part in content.each())
    said: list[str] = []
    is_broken = False
    for part in content.each():
        kind = str(part.get("type").value or "")
        text = part if isinstance(part.value, str) else part.get("text", "refusal")
        if _SILENT_PART.fullmatch(kind) or part.get("thought").value or (text.value is None and kind != "text"):
            is_broken = True
            continue
        # Blocks are stretches of one text, cut at citations or formatting, unless something else came between them.
        is_apart = said and (is_broken or kind == "input_text")
        said += (
            ["\n", text.string()]
            if is_apart and said[-1][-1:].strip() and text.string()[:1].strip()
            else [text.string()]
        )
        is_broken = False
    return "".join(said) if said else None


def _keys(fields: Iterable[Any]) -> tuple[str, ...]:
    return tuple(key for key in fields if isinstance(key, str))


def _has_thoughts(blocks: object) -> bool:
    kinds = [block.get("type") for block in blocks if isinstance(block, Mapping)] if isinstance(blocks, list) else []
    return "thinking" in kinds and "text" in kinds


def _is_nested(value: object) -> bool:
    return isinstance(value, dict | list | tuple | Mapping)


def _unwrapped(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A message out of its wrapper, with LangChain's `type` as its role."""
    if key := next((key for key in _WRAPPERS if key in fields and _is_wrapped(fields[key], fields)), None):
        outer = {name: value for name, value in fields.items() if name != key}
        if key == "kwargs" and isinstance(outer.get("id"), list) and outer["id"]:
            outer = {"type": outer["id"][-1]}  # the path of its class
        fields = {**outer, **fields[key]}
    kind = fields.get("type")
    role = isinstance(kind, str) and "content" in fields and "role" not in fields and _LANGCHAIN_TYPE.fullmatch(kind)
    if role:
        return {"role": role[1].lower(), **{name: value for name, value in fields.items() if name != "type"}}
    return fields


def _is_wrapped(inner: object, outer: Mapping[str, Any]) -> bool:
    if not isinstance(inner, dict):
        return False
    has_text = any(isinstance(inner.get(key), str | list) for key in ("content", "message", "text"))
    return has_text and ("type" in outer or bool(named(_keys(inner), (*columns.SPEAKER, "type"))))


def _pieces(fields: Mapping[str, Any]) -> str | None:
    """The key under which a speaker's turn lists its sentences or words, none of which has a speaker of its own."""
    for key, value in fields.items():
        if isinstance(value, list) and value and all(isinstance(piece, Mapping) for piece in value):
            keys = _keys(value[0])
            if named(keys, _PIECE_TEXT) and not named(keys, columns.SPEAKER) and named(_keys(fields), columns.SPEAKER):
                return key
    return None


def _with_pieces_joined(fields: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    pieces = fields[key]
    texts = [piece[name] for piece in pieces for name in named(_keys(piece), _PIECE_TEXT)[:1]]
    if not all(isinstance(text, str) for text in texts):
        return fields
    ends = ((pieces[0], columns.START), (pieces[-1], columns.END))
    times = {name: piece[name] for piece, names in ends for name in named(_keys(piece), names)[:1]}
    rest = {name: value for name, value in fields.items() if name != key}
    return {**times, **rest, "text": " ".join(text.strip() for text in texts)}
