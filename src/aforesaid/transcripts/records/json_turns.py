"""JSON and JSON Lines of turns, pairs or chat messages, alone or in dialogues. Their text is kept exactly as given."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.resolution import SCHEMA
from aforesaid.transcripts.doubts.leftovers import Leftovers
from aforesaid.transcripts.nodes import Node, excerpt
from aforesaid.transcripts.options import Options
from aforesaid.transcripts.records import columns, exchanges, messages
from aforesaid.transcripts.records.columns import named
from aforesaid.transcripts.records.messages import SHAPES, holds_objects
from aforesaid.transcripts.records.rows import Gathering, Layout, layout_of
from aforesaid.transcripts.source import Source

MAX_ENVELOPES = 8

_TURN_LISTS = (
    *("turns", "messages", "chatmessages", "utterances", "conversation", "conversations", "dialogue", "dialog"),
    *("transcript", "segments", "sentences", "chat", "history", "chathistory", "contents", "entries", "lines"),
)
_ANNOTATION = ("mentions", "entities", "deixis", "bridging", "addressees")
_NOT_META = ("schema", "meta", *_ANNOTATION, "system", "tools", "functions")
_NOT_TURN_META = ("meta", "tool_calls", "function_call", "rewritten", "edits")


class _Turns(NamedTuple):
    """A list of turns, and the other fields of the object that holds it. Each line of JSON Lines is a Node already."""

    holder: Node
    items: Node | Sequence[Node]

    def each(self) -> Iterator[Node]:
        return self.items.each() if isinstance(self.items, Node) else iter(self.items)


def matches(source: Source) -> bool:
    return source.first_record.value is not None


def read(source: Source) -> list[Dialogue]:
    return dialogues_in(source.records, source)


def dialogues_in(records: Sequence[Node], source: Source) -> list[Dialogue]:
    wanted, leftovers = source.options, Leftovers()
    if len(records) == 1 and not wanted.text_column:
        _check_lone(records[0], wanted)
    lists = _lists(_Turns(records[0]._replace(value=None), records), wanted, leftovers)
    found = [dialogue for turns in lists for dialogue in _read(turns, wanted, leftovers)]
    source.doubts.extend(leftovers.doubts(found))
    for index, dialogue in enumerate(found):
        found[index] = dialogue if dialogue.id else replace(dialogue, id=source.dialogue_id(index, len(found)))
    return found


def read_message(item: Node, all_roles: Collection[str], wanted: Options) -> Dialogue:
    """One message of a live conversation, which has no turn if it is not speech."""
    return next(_read(_Turns(item._replace(value=None), [item]), wanted, Leftovers(), all_roles))


def _check_lone(record: Node, wanted: Options) -> None:
    """Refuse what only looks like a file of one turn: a list of two lines, or a service's {"message": "Not Found"}."""
    value = record.value
    if isinstance(value, list | tuple) and value and all(isinstance(item, str) for item in value):
        raise record.error(f"a list of strings does not say who speaks; {SHAPES}")
    is_reply = record.has("message") and isinstance(value["message"], str) and not _turn_list(value, wanted)
    if is_reply and not named(map(str, value), columns.SPEAKER) and not any(map(holds_objects, value.values())):
        raise record.error(f"it holds no dialogue, only the message {excerpt(value['message'])}; {SHAPES}")


def check_schema(record: Node) -> None:
    """Refuse what a later version of ours wrote, whose fields may mean something else."""
    schema = record.get("schema").number() if str(record.get("schema").value)[:1].isdigit() else None
    if schema is not None and schema > SCHEMA:
        raise record.error(f"it has schema {schema:g}, and this version reads schema {SCHEMA}; upgrade aforesaid")


def _lists(given: _Turns, wanted: Options, leftovers: Leftovers) -> Iterator[_Turns]:
    """Each list of turns: the given one, or those inside its items."""
    if _are_turns([node.value for node in islice(given.each(), 20)], wanted):
        yield given
        return
    for node in given.each():
        check_schema(node)
        if isinstance(node.value, list | tuple):
            _check_depth(node)
            yield from _lists(_Turns(node._replace(value=None), node), wanted, leftovers)
        elif key := _turn_list(node.value, wanted):
            yield _Turns(node._replace(value={k: v for k, v in node.value.items() if k != key}), node.get(key))
        else:
            yield from _inside(node, wanted, leftovers)


def _inside(envelope: Node, wanted: Options, leftovers: Leftovers) -> Iterator[_Turns]:
    """The lists of turns in an envelope, or those of dialogues under their ids."""
    _check_depth(envelope)
    fields = dict(envelope.fields())
    inner = [key for key, node in fields.items() if holds_objects(node.value) and key not in _NOT_META]
    if not inner:
        keys = ", ".join(map(excerpt, list(fields)[:8]))
        found = f"an object with the keys {keys}" if keys else excerpt(envelope.value)
        remedy = f"{SHAPES}, or use {wanted.spelled('text_column')}"
        raise envelope.error(f"{found} is not a turn or a dialogue that we know; {remedy}")
    holding = [key for key in inner if _holds_turns(fields[key].value, wanted)] or inner[:1]
    known = named(holding, (*_TURN_LISTS, "dialogues", "data", "results", "items"))
    are_ids = len(holding) == len(fields) > 1 and not known
    chosen = holding if are_ids or len(known) == len(fields) else (known or holding)[:1]
    leftovers.see(envelope, used={*chosen, *_NOT_META})
    for key in chosen:
        for turns in _lists(_Turns(envelope._replace(value=None), [fields[key]]), wanted, leftovers):
            is_id = turns.holder.value is None and len(chosen) > 1
            yield turns._replace(holder=turns.holder._replace(value={"id": key})) if is_id else turns


def _check_depth(node: Node) -> None:
    if node.path.count("[") + node.path.count(".") > MAX_ENVELOPES:
        raise node.error(f"no turns were found this deep; {SHAPES}")


def _are_turns(values: Sequence[Any], wanted: Options) -> bool:
    if not values or _turn_list(values[0], wanted):
        return False
    if all(map(exchanges.is_keyed_by_role, values)):
        return True
    return any(messages.is_turn(value, wanted) and not _turn_list(value, wanted) for value in values)


def _holds_turns(value: object, wanted: Options, depth: int = 0) -> bool:
    """Whether a list of turns lies anywhere near the start of the value. Pairs that deep may be anything."""
    if depth > MAX_ENVELOPES or not isinstance(value, Mapping | list | tuple):
        return False
    first = list(islice(value.values() if isinstance(value, Mapping) else value, 20))
    may_be_turns = not isinstance(value, Mapping) and (depth == 0 or any(isinstance(item, Mapping) for item in first))
    if may_be_turns and _are_turns(first, wanted):
        return True
    return bool(_turn_list(value, wanted)) or any(_holds_turns(item, wanted, depth + 1) for item in first)


def _turn_list(value: object, wanted: Options) -> str | None:
    """The key under which an object holds its turns. One speaker's list of sentences is one turn."""
    if not isinstance(value, Mapping):
        return None
    keys = [key for key in value if isinstance(key, str)]
    for key in named(keys, _TURN_LISTS):
        items = value[key]
        if isinstance(items, list | tuple) and (key == "turns" or not items or _are_turns(items[:20], wanted)):
            is_one_turn = key != "turns" and messages.is_one_speakers(value, key)
            return key if (items and not is_one_turn) or not (items or named(keys, columns.TEXT)) else None
    return None


def _read(turns: _Turns, wanted: Options, leftovers: Leftovers, all_roles: Collection[str] = ()) -> Iterator[Dialogue]:
    holder = turns.holder
    keys = [key for key in holder.value or () if isinstance(key, str)]
    id_key = next(iter(named(keys, ("id", *columns.DIALOGUE[:11], "uuid"))), "id")
    name = holder.get(id_key).label() or ""
    meta = _meta(holder, {"id", *_NOT_META, *(["model"] if holder.has("schema") else [])})
    leftovers.see(holder, used=_NOT_META)
    has_exchanges = exchanges.are_exchanges(list(islice(turns.each(), 100)))
    all_roles = all_roles or set(filter(None, map(messages.role_of, map(messages.as_fields, turns.each()))))

    def spoken() -> Iterator[Node]:
        items = chain.from_iterable(map(exchanges.messages_of, turns.each())) if has_exchanges else turns.each()
        return (item for item in map(messages.as_fields, items) if messages.is_speech(item, all_roles))

    if (first := next(spoken(), None)) is None:
        yield Dialogue(name, (), meta)
        return
    if holder.value is not None and not wanted.id_column:
        wanted = replace(wanted, id_column=columns.NO_COLUMN)
    layout = layout_of((item.value for item in spoken()), wanted, first.error)
    gathering = Gathering(layout)
    for item in spoken():
        _add(item, layout, gathering, name, leftovers)
    for group, found in list(gathering.dialogues()) or [(name, ())]:
        yield Dialogue(group, found, meta)


def _add(item: Node, layout: Layout, gathering: Gathering, name: str, leftovers: Leftovers) -> None:
    fields = item.value
    texts = [key for key in layout.texts if fields.get(key) is not None] or layout.texts
    text_key = next((key for key in texts if fields.get(key)), texts[0])
    speaker_key = next((key for key in layout.speakers if fields.get(key) not in (None, "")), None)
    speaker_key = speaker_key or next(iter(layout.speakers), "")
    if (text := messages.text_of(item.get(text_key))) is not None:
        used = {text_key, speaker_key, layout.dialogue, layout.start, layout.end, *_NOT_TURN_META}
        group = item.get(layout.dialogue).label() if layout.dialogue else None
        gathering.add(group or name, messages.speaker_of(item.get(speaker_key)), text, _meta(item, used), fields)
        leftovers.see(item, used=used, text=text)


def _meta(node: Node, used: Iterable[Any]) -> dict[str, Any]:
    """The object's own `meta`, and its other fields that we have no place for."""
    own = node.get("meta").value
    extra = {key: value for key, value in (node.value or {}).items() if key not in used}
    return (
        dict(node._replace(value={**extra, **(own if isinstance(own, Mapping) else {})}).plain())
        if extra or own
        else {}
    )
