"""Building dataclasses from outside data. msgspec checks the types, and this module words its complaints."""

import re
from dataclasses import is_dataclass
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

T = TypeVar("T")

Count = Annotated[int, msgspec.Meta(gt=0, description="a whole number above 0")]
Positive = Annotated[float, msgspec.Meta(gt=0, description="a number above 0")]
Share = Annotated[float, msgspec.Meta(ge=0, le=1, description="a number from 0 to 1")]

_WORDS = {"bool": "true or false", "str": "text", "array": "a list", "object": "an object"}


def build(data: object, shape: type[T]) -> T:
    """`data` as a `shape`, or a ValueError that names the key, its value and what it must be."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise ValueError(_worded(str(error), data, shape)) from error


def refuse_unknown_keys(data: object, shape: Any, path: str = "") -> None:
    """msgspec passes over the keys that a dataclass lacks."""
    if isinstance(data, list) and get_origin(shape) is tuple:
        for index, item in enumerate(data):
            refuse_unknown_keys(item, _inside(shape, index), f"{path}[{index}]")
    elif isinstance(data, dict) and is_dataclass(shape):
        for name, item in data.items():
            key = f"{path}.{name}".lstrip(".")
            if name not in (known := get_type_hints(shape)):
                raise ValueError(f"unknown key {key} (known: {', '.join(known)})")
            refuse_unknown_keys(item, _inside(shape, name), key)


def _worded(complaint: str, value: Any, shape: Any) -> str:
    parts = re.fullmatch(r"(.*) - at `\$((?:\.\w+|\[\d+\])+)`", complaint)
    cause, path = parts.groups() if parts else (complaint, "")
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", cause):
        return f"the key {f'{path}.{missing[1]}'.lstrip('.')} is missing"
    for name, index in re.findall(r"(?<=\.)(\w+)|(\d+)", path):
        value, shape = value[name or int(index)], _inside(shape, name or int(index))
    if get_origin(shape) is Literal:
        wanted = " or ".join(map(repr, get_args(shape)))
    elif get_origin(shape) is Annotated:
        wanted = shape.__metadata__[0].description
    elif path and (expected := re.match(r"Expected `(\w+)", cause)):
        wanted = _WORDS.get(expected[1], expected[1])
    else:
        return f"{path[1:]}: {cause}" if path else cause
    return f"{path[1:]} is {value!r:.60} but must be {wanted}"


def _inside(shape: Any, step: str | int) -> Any:
    """The type of a field or an item, without its `| None`."""
    inner = get_type_hints(shape, include_extras=True)[step] if isinstance(step, str) else get_args(shape)[0]
    return get_args(inner)[0] if get_origin(inner) in (Union, UnionType) else inner
