"""Reading our own JSON back, whole: turns, mentions, entities and links."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import (
    ENTITY_TYPES,
    KINDS,
    SCHEMA,
    Bridge,
    Deixis,
    Entity,
    Mention,
    Resolution,
    Segment,
)
from aforesaid.transcripts.nodes import Node
from aforesaid.transcripts.source import Source

_Choice = TypeVar("_Choice")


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


def check_schema(record: Node) -> None:
    """Refuse what a later version wrote, whose fields may mean something else."""
    schema = record.get("schema").number() if str(record.get("schema").value)[:1].isdigit() else None
    if schema is not None and schema > SCHEMA:
        raise record.error(f"it has schema {schema:g}, and this version reads schema {SCHEMA}; upgrade aforesaid")


def _result(record: Node) -> Resolution:
    check_schema(record)
    turns = tuple(
        Turn(
            turn.get("speaker").label(),
            turn.get("text").string(),
            turn.get("start_time").number(),
            turn.get("end_time").number(),
            _meta(turn),
        )
        for turn in record.get("turns").elements()
    )
    mentions, entities = record.get("mentions").elements(), record.get("entities").elements(optional=True)
    for parts in (mentions, entities):
        for position, part in enumerate(parts):
            if part.get("id").value != position:
                raise part.get("id").expected(f"its position in the list, {position},")

    def mention_of(position: int, node: Node) -> Mention:
        place, entity = _segment(node, turns), node.get("entity")
        kind = _choice(node.get("kind"), KINDS) or "referring"
        number = None if entity.value is None else _index(entity, len(entities))
        return Mention(position, place.turn, place.start, place.end, place.text, kind, number, _confidence(node))

    def entity_of(position: int, node: Node) -> Entity:
        return Entity(
            position,
            node.get("name").string(),
            _choice(node.get("type"), ENTITY_TYPES),
            node.get("speaker").label(),
            tuple(_index(mention, len(mentions)) for mention in node.get("mentions").elements()),
            tuple(_index(member, len(entities)) for member in node.get("members").elements(optional=True)),
        )

    def deixis_of(node: Node) -> Deixis:
        antecedent = tuple(_segment(segment, turns) for segment in node.get("antecedent").elements())
        return Deixis(_index(node.get("mention"), len(mentions)), antecedent, _confidence(node))

    def bridge_of(node: Node) -> Bridge:
        mention, anchor = (_index(node.get(key), len(mentions)) for key in ("mention", "anchor"))
        return Bridge(mention, anchor, node.get("relation").label(), _confidence(node))

    return Resolution(
        Dialogue(record.get("id").label() or "", turns, _meta(record)),
        record.get("model").label(),
        tuple(mention_of(position, node) for position, node in enumerate(mentions)),
        tuple(entity_of(position, node) for position, node in enumerate(entities)),
        tuple(map(deixis_of, record.get("deixis").elements(optional=True))),
        tuple(map(bridge_of, record.get("bridging").elements(optional=True))),
    )


def _meta(node: Node) -> dict[str, Any]:
    meta = node.get("meta")
    if meta.value is not None and not isinstance(meta.value, Mapping):
        raise meta.expected("an object")
    return dict(meta.plain() or {})


def _segment(node: Node, turns: Sequence[Turn]) -> Segment:
    turn = _index(node.get("turn"), len(turns))
    text = turns[turn].text
    start, end = (_index(node.get(key), len(text) + 1) for key in ("start", "end"))
    if start >= end or (node.has("text") and node.get("text").string() != text[start:end]):
        raise node.error("its text is not at its offsets in the turn; resolve the transcript again after editing it")
    return Segment(turn, start, end, text[start:end])


def _index(node: Node, count: int) -> int:
    if type(node.value) is not int or not 0 <= node.value < count:
        raise node.expected(f"a whole number below {count}")
    return node.value


def _choice(node: Node, choices: Sequence[_Choice]) -> _Choice | None:
    if node.value is not None and node.value not in choices:
        raise node.expected(f"one of {', '.join(map(str, choices))}")
    return None if node.value is None else choices[choices.index(node.value)]


def _confidence(node: Node) -> float:
    confidence = node.get("confidence").number()
    return 1.0 if confidence is None else confidence
