"""The JSON form of our dataclasses, which follows from their fields."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

INTERNAL = {"internal": True}  # the metadata of a field that is no part of the JSON


class Record:
    """A dataclass that is written as a JSON object, with a key for each field."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        return {name: _plain(getattr(self, name)) for name in _keys(type(self))}  # type: ignore[arg-type]


def internal_fields(*shapes: Any) -> set[str]:
    return {each.name for shape in shapes for each in fields(shape) if each.metadata == INTERNAL}


@cache
def _keys(shape: Any) -> list[str]:
    return [each.name for each in fields(shape) if each.metadata != INTERNAL]


def _plain(value: object) -> object:
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, Record):
        return value.to_dict()
    return dict(value) if isinstance(value, Mapping) else value
