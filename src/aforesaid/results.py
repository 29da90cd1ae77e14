"""Reading saved results back, whole, and their JSON Schema. Both follow from the fields in `core.resolution`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.records import internal_fields
from aforesaid.core.resolution import SCHEMA, Mention, Resolution, Segment
from aforesaid.core.validation import build
from aforesaid.transcripts import Source
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.records.json_turns import check_schema

_Placed = TypeVar("_Placed", Mention, Segment)

_INTERNAL = internal_fields(Turn, Mention, Resolution)
# As in a transcript, a label may be written as a number, and a number as text.
_READERS: dict[str, Callable[[Node], Any]] = {
    "meta": Node.plain,
    **dict.fromkeys(("speaker", "model", "relation"), Node.label),
    **dict.fromkeys(("start_time", "end_time", "confidence"), Node.number),
}


def parse_result(obj: Mapping[str, Any]) -> Resolution:
    """The Resolution whose `to_dict()` is `obj`. Offsets and ids are checked, so that later stages can trust them."""
    return _result(Node(obj, "the result"))


def results_in(source: Source) -> list[Resolution] | None:
    """The results in a file that `--to json` wrote, or None if it is another kind of file."""
    if source.archive:
        return None
    first = source.first_record
    records = first.elements() if first.first().has("schema") and len(source.records) == 1 else None
    if records is None and not first.has("schema"):
        return None
    records = records or source.records
    if not all(record.has("schema") and record.has("turns") and record.has("mentions") for record in records):
        return None
    return [_result(record) for record in records]


def json_schema() -> dict[str, Any]:
    """That of `Resolution.to_dict()`. It has no references, so that an OpenAPI document can hold it too."""
    shapes = msgspec.json.schema(Resolution)["$defs"]

    def inlined(part: Any) -> Any:
        if not isinstance(part, dict):
            return [inlined(each) for each in part] if isinstance(part, list | tuple) else part
        if "$ref" in part:
            shape = shapes[part["$ref"].rpartition("/")[2]]
            part = {**shape, "description": shape.get("description", "").partition("\n")[0]}
        return {key: inlined(value) for key, value in part.items() if key not in _INTERNAL}

    properties = {**shapes["Dialogue"]["properties"], **shapes["Resolution"]["properties"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Resolution",
        "description": "A dialogue and what its phrases refer to. Offsets count Unicode code points, end exclusive.",
        "type": "object",
        "properties": inlined({"schema": {"const": SCHEMA}, **properties}),
        "required": ["schema", "id", "turns", "mentions"],
    }


def _result(record: Node) -> Resolution:
    check_schema(record)
    data = _tidied(record) | {"id": record.get("id").label() or ""}
    try:
        result = build(data | {"dialogue": build(data, Dialogue)}, Resolution)
    except ValueError as error:
        raise record.error(f"{error}; correct it, or resolve the transcript again") from error
    _check_ids(record, result)
    if len(result.addressees) != len(result.turns):
        raise record.get("addressees").expected(f"a list for each of the {len(result.turns)} turns")

    def placed(parts: Iterable[_Placed], nodes: Node) -> tuple[_Placed, ...]:
        return tuple(_with_text(part, node, result) for part, node in zip(parts, nodes.each(), strict=True))

    links = zip(result.deixis, record.get("deixis").each(optional=True), strict=True)
    deixis = tuple(replace(link, antecedent=placed(link.antecedent, node.get("antecedent"))) for link, node in links)
    return replace(result, mentions=placed(result.mentions, record.get("mentions")), deixis=deixis)


def _tidied(node: Node) -> Any:
    """A null takes its field's default. A turn may leave out its speaker, and a span its text."""
    if isinstance(node.value, list | tuple):
        return [_tidied(each) for each in node.each()]
    if not isinstance(node.value, Mapping):
        return node.plain()
    given = {key: _READERS.get(key, _tidied)(each) for key, each in node.fields() if key not in _INTERNAL}
    omissible = {"speaker": None} | ({"text": ""} if node.has("turn") else {})
    return omissible | {key: value for key, value in given.items() if value is not None}


def _check_ids(record: Node, result: Resolution) -> None:
    mentions, entities = len(result.mentions), len(result.entities)
    limits = {
        "mentions": {"entity": entities},
        "entities": {"mentions": mentions, "members": entities},
        "deixis": {"mention": mentions},
        "bridging": {"mention": mentions, "anchor": mentions},
    }
    for name, counts in limits.items():
        for position, part in enumerate(record.get(name).each(optional=True)):
            if name in ("mentions", "entities") and part.get("id").value != position:
                raise part.get("id").expected(f"its position in the list, {position},")
            for key, count in counts.items():
                _check_below(part.get(key), count)


def _check_below(node: Node, count: int) -> None:
    for each in node.each() if isinstance(node.value, list | tuple) else [node]:
        if each.value is not None and not 0 <= each.value < count:
            raise each.expected(f"a whole number below {count}")


def _with_text(part: _Placed, node: Node, result: Resolution) -> _Placed:
    _check_below(node.get("turn"), len(result.turns))
    whole = result.turns[part.turn].text
    text = whole[part.start : part.end]
    if not 0 <= part.start < part.end <= len(whole) or part.text not in ("", text):
        raise node.error("its text is not at its offsets in the turn; resolve the transcript again after editing it")
    return part if part.text else replace(part, text=text)
