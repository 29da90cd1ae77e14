"""Reading a TOML recipe into dataclasses, with errors that name the key."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

from aforesaid.core.errors import InputError
from aforesaid.core.validation import build, refuse_unknown_keys

T = TypeVar("T")


def read_recipe(path: Path, shape: type[T]) -> T:
    """The file's tables as the dataclass `shape`. Unknown, missing and mistyped keys are refused."""
    tables = _tables(path)
    try:
        refuse_unknown_keys(tables, shape)
        return build(tables, shape)
    except ValueError as error:
        raise InputError(f"{path}: {error}; mend the recipe") from error


def system_of(path: Path, systems: Collection[str]) -> str:
    """Which of `systems` a recipe names. That decides what else it may hold."""
    system = _tables(path).get("system")
    if not isinstance(system, str) or system not in systems:
        raise InputError(f"{path}: 'system' is {system!r}; set it, at the top, to one of {', '.join(systems)}")
    return system


def _tables(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}); check the path") from error
    except ValueError as error:
        raise InputError(f"{path}: it is not TOML ({error}); mend it, or start from one in recipes/") from error
