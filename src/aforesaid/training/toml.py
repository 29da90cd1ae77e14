"""Reading a TOML recipe into dataclasses, with errors that name the key."""

import dataclasses
import tomllib
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from aforesaid.core.errors import InputError

T = TypeVar("T")


def read_recipe(path: Path, shape: type[T]) -> T:
    """The file's tables as the dataclass `shape`. Unknown, missing and mistyped keys are refused."""
    try:
        recipe: T = _build(tomllib.loads(path.read_bytes().decode("utf-8-sig")), shape, "")
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}); check the path") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}; mend the recipe") from error
    return recipe


def _build(value: Any, shape: Any, key: str) -> Any:
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is types.UnionType:  # X | None, and TOML has no null
        return _build(value, arguments[0], key)
    if dataclasses.is_dataclass(shape) and isinstance(value, dict):
        return _table(value, shape, key)
    if origin is tuple and isinstance(value, list):
        return tuple(_build(item, arguments[0], f"{key}[{index}]") for index, item in enumerate(value))
    if origin in (dict, Mapping) and isinstance(value, dict):
        return {name: _build(item, arguments[1], f"{key}.{name}") for name, item in value.items()}
    if shape is float and type(value) is int:
        return float(value)
    if shape is Any or type(value) is shape or (origin is Literal and value in arguments):
        return value
    expected = " or ".join(map(repr, arguments)) if origin is Literal else getattr(shape, "__name__", shape)
    raise ValueError(f"{key} is {value!r} but must be {expected}")


def _table(table: dict[str, Any], shape: Any, key: str) -> Any:
    hints = get_type_hints(shape)
    prefix = f"{key}." if key else ""
    for name in table.keys() - hints.keys():
        raise ValueError(f"unknown key {prefix}{name} (known: {', '.join(hints)})")
    for field in dataclasses.fields(shape):
        if field.name not in table and field.default is field.default_factory is dataclasses.MISSING:
            raise ValueError(f"the key {prefix}{field.name} is missing")
    return shape(**{name: _build(value, hints[name], prefix + name) for name, value in table.items()})
