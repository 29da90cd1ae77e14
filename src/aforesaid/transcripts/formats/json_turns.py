"""JSON and JSON Lines of turns, pairs or chat messages, alone or in dialogues. Their text is kept exactly as given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts import columns
from aforesaid.transcripts.columns import Columns, named, spelling
from aforesaid.transcripts.nodes import Node, excerpt, looks_like_json
from aforesaid.transcripts.results import check_schema
from aforesaid.transcripts.rows import Layout, layout_of, with_times
from aforesaid.transcripts.source import Source

_TURN_LISTS = (
    *("turns", "messages", "chatmessages", "utterances", "conversation", "conversations", "dialogue", "dialog"),
    *("transcript", "segments", "sentences", "chat", "history", "contents", "entries", "lines"),
)
_NOT_META = ("schema", "meta", "mentions", "entities", "deixis", "bridging", "system", "tools", "functions")
_SILENT_TYPES = ("function_call", "function_call_output", "reasoning", "service")
_TEXT_PARTS = (None, "text", "input_text", "output_text", "refusal")
_TEXT = columns.TEXT + columns.TEXT_IF_NO_OTHER
_SHAPES = 'give a list of {"speaker", "text"} turns, of {"role", "content"} messages, or {"turns": [...]}'


def matches(source: Source) -> bool:
    return looks_like_json(source.text)


def read(source: Source) -> list[Dialogue]:
    return dialogues_in(source.records, source)


def dialogues_in(records: Sequence[Node], source: Source) -> list[Dialogue]:
    wanted = source.columns
    if len(records) == 1 and not wanted.text:
        _check_lone(records[0])
    found = [dialogue for holder, items in _holders(records, wanted) for dialogue in _read(holder, items, wanted)]
    return [
        replace(dialogue, id=dialogue.id or source.dialogue_id(index, len(found)))
        for index, dialogue in enumerate(found)
    ]


def _check_lone(record: Node) -> None:
    """Refuse what only looks like a file of one turn: a list of two lines, or a service's {"message": "Not Found"}."""
    value = record.value
    if isinstance(value, list | tuple) and value and all(isinstance(item, str) for item in value):
        raise record.error(f"a list of strings does not say who speaks; {_SHAPES}")
    is_reply = record.has("message") and isinstance(value["message"], str) and not _turn_list(record, Columns())
    if is_reply and not named(map(str, value), columns.SPEAKER) and not any(map(_holds_objects, value.values())):
        raise record.error(f"it holds no dialogue, only the message {excerpt(value['message'])}; {_SHAPES}")


def _holders(nodes: Sequence[Node], wanted: Columns) -> Iterator[tuple[Node, Sequence[Node]]]:
    """Each list of turns among or inside `nodes`, with the object that holds it."""
    if not nodes:
        return
    if any(_is_turn(node, wanted) for node in nodes[:20]) and not _turn_list(nodes[0], wanted):
        yield nodes[0]._replace(value=None, path=""), nodes
        return
    for node in nodes:
        check_schema(node)
        fields = node.value if isinstance(node.value, Mapping) else {}
        inner = [key for key, value in fields.items() if _holds_objects(value) and key not in _NOT_META]
        if node.path.count("[") + node.path.count(".") > 8:
            raise node.error(f"no turns were found this deep; {_SHAPES}")
        if key := _turn_list(node, wanted):
            yield node._replace(value={k: v for k, v in fields.items() if k != key}), node.get(key).elements()
        elif isinstance(node.value, list | tuple):
            yield from _holders(node.elements(), wanted)
        elif inner := named(map(str, inner), (*_TURN_LISTS, "dialogues", "data", "results", "items")) or inner:
            # An envelope, or dialogues under their ids.
            for key in inner if len(inner) == len(fields) and not named(map(str, inner), ("data",)) else inner[:1]:
                for holder, items in _holders([node.get(key)], wanted):
                    is_id = holder.value is None and len(inner) == len(fields) > 1
                    yield holder._replace(value={"id": key}) if is_id else holder, items
        else:
            keys = ", ".join(map(excerpt, list(fields)[:8]))
            found = f"an object with the keys {keys}" if keys else excerpt(node.value)
            raise node.error(f"{found} is not a turn or a dialogue that we know; {_SHAPES}, or use --text-column")


def _holds_objects(value: object) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], Mapping | list | tuple)
    return isinstance(value, Mapping) and any(isinstance(item, Mapping | list | tuple) for item in value.values())


def _turn_list(node: Node, wanted: Columns) -> str | None:
    """The key under which an object holds its turns."""
    keys = [key for key in node.value if isinstance(key, str)] if isinstance(node.value, Mapping) else []
    for key in named(keys, _TURN_LISTS):
        items = node.value[key]
        if isinstance(items, list | tuple) and (
            key == "turns" or not items or any(_is_turn(Node(item, ""), wanted) for item in items[:20])
        ):
            return key if items or not named(keys, columns.TEXT) else None
    return None


def _is_turn(node: Node, wanted: Columns) -> bool:
    value = node.value
    if isinstance(value, list | tuple):
        return len(value) == 2 and isinstance(value[1], str) and not isinstance(value[0], Mapping | list | tuple)
    if not isinstance(value, Mapping) or _turn_list(node, wanted):
        return False
    keys = [key for key in value if isinstance(key, str)]
    texts = named(keys, (spelling(wanted.text),) if wanted.text else columns.TEXT)
    if named(keys, columns.SPEAKER):
        texts = texts or named(keys, _TEXT)
    return "role" in value or any(not _holds_objects(value[key]) or spelling(key) == "content" for key in texts)


def _read(holder: Node, items: Sequence[Node], wanted: Columns) -> Iterator[Dialogue]:
    items = [item for item in map(_as_object, items) if not _is_silent(item)]
    keys = [key for key in holder.value or () if isinstance(key, str)]
    id_key = next(iter(named(keys, ("id", *columns.DIALOGUE[:11], "uuid"))), "id")
    is_result = holder.has("schema")
    meta = _meta(holder, {"id", *_NOT_META, *(["model"] if is_result else [])})
    name = holder.get(id_key).label() or ""
    if not items:
        yield Dialogue(name, (), meta)
        return
    if holder.value is not None and not wanted.id:
        wanted = wanted._replace(id=columns.NO_COLUMN)
    layout = layout_of([item.value for item in items], wanted, items[0].error)
    groups: dict[str, list[tuple[Turn, Any]]] = {}
    for item in items:
        if turn := _turn(item, layout):
            group = item.get(layout.dialogue).label() if layout.dialogue else None
            groups.setdefault(group or name, []).append((turn, item.value))
    for group, pairs in (groups or {name: []}).items():
        yield Dialogue(group, tuple(with_times([turn for turn, _ in pairs], [row for _, row in pairs], layout)), meta)


def _as_object(item: Node) -> Node:
    if isinstance(item.value, list | tuple) and len(item.value) == 2:
        return item._replace(value=dict(zip(("speaker", "text"), item.value, strict=True)))
    if not isinstance(item.value, Mapping):
        raise item.error(f"{excerpt(item.value)} is not a turn; {_SHAPES}")
    if item.get("content").value is None and isinstance(item.get("refusal").value, str):
        return item._replace(value={**item.value, "content": item.value["refusal"]})
    return item


def _is_silent(item: Node) -> bool:
    """Instructions, tool calls and their results are not speech. A speaker who is called "system" still speaks."""
    if named(map(str, item.value), ("speaker",)):
        return False
    role = item.get("role", "Role", "ROLE", "from").value
    if (isinstance(role, str) and spelling(role) in columns.SILENT_ROLES) or item.get("type").value in _SILENT_TYPES:
        return True
    content = item.get("content", "text").value
    if item.get("tool_calls", "function_call").value:
        return not content
    return item.has("role") and content is None and (item.has("content") or set(item.value) <= {"role", "name", "id"})


def _turn(item: Node, layout: Layout) -> Turn | None:
    text_key = next((key for key in layout.texts if item.get(key).value is not None), layout.texts[0])
    speaker_key = next((key for key in layout.speakers if item.get(key).value not in (None, "")), None)
    speaker_key = speaker_key or next(iter(layout.speakers), "")
    speaker, content = item.get(speaker_key), item.get(text_key)
    if isinstance(speaker.value, Mapping):
        speaker = speaker.get("name", "display_name", "displayName", "username", "role", "id")
    if isinstance(content.value, list | tuple):
        parts = [part for part in content.elements() if part.get("type").value in _TEXT_PARTS]
        texts = [
            part if isinstance(part.value, str) else part.get("text", "refusal")
            for part in parts
            if isinstance(part.value, str) or part.has("text") or part.has("type")
        ]
        if not (said := [text.string() for text in texts]):
            return None  # only pictures, tool calls or their results
        text = "\n".join(said)
    else:
        text = content.string()
    used = {text_key, speaker_key, layout.dialogue, layout.start, layout.end, "meta", "tool_calls", "function_call"}
    return Turn(speaker.label(), text, meta=_meta(item, used | {"rewritten", "edits"}))


def _meta(node: Node, used: set[Any]) -> dict[str, Any]:
    """The object's own `meta`, and its other fields that we have no place for."""
    own = node.get("meta").value
    extra = {key: value for key, value in (node.value or {}).items() if key not in used}
    return dict(node._replace(value={**extra, **(own if isinstance(own, Mapping) else {})}).plain())
