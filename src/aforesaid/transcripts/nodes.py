"""JSON values that know their place, so that a wrong one is refused with its path."""

import json
import math
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from aforesaid.core.errors import InputError

MAX_DEPTH = 200

_JSON_START = re.compile(
    r"""\s*+(?://.*+\s*+)*+(?:\{\s*+(?:["'}/]|\w+:|\Z)|\[\s*+(?:[{"\]]|\[\s*+[\[{"\]]|[-\d.,\s]*+\]?\s*+\Z))"""
)
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep; give the turns in a flatter form"


class Node(NamedTuple):
    """A value, the file that it is from, its path there, and for JSON Lines its line. An absent value is None."""

    value: Any
    origin: str
    path: str = ""
    line: int | None = None

    def get(self, *keys: str) -> "Node":
        """The value under the first of `keys` that has one."""
        fields = self.value if isinstance(self.value, dict | Mapping) else {}
        for key in keys:
            if (value := fields.get(key)) is not None:
                return self._below(value, key)
        return self._below(None, keys[0])

    def at(self, *paths: str) -> "Node":
        """The value at the first of `paths` that has one. A path is keys and positions, as in "words.0.start"."""
        for path in paths:
            value = self.value
            for step in filter(None, path.split(".")):
                value = _step(value, step)
            if value is not None:
                return self._below(value, path) if path else self
        return self._below(None, paths[0] if paths else "")

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict | Mapping) and key in self.value

    def each(self, *, optional: bool = False) -> Iterator["Node"]:
        """The elements of a list, one at a time."""
        if not isinstance(self.value, list | tuple) and not (optional and self.value is None):
            raise self.expected("a list")
        for index, value in enumerate(self.value or ()):
            yield Node(value, self.origin, f"{self.path}[{index}]", self.line)

    def elements(self, *, optional: bool = False) -> list["Node"]:
        return list(self.each(optional=optional))

    def fields(self) -> Iterator[tuple[str, "Node"]]:
        """The keys of an object with their values; nothing for any other value."""
        for key, value in self.value.items() if isinstance(self.value, Mapping) else ():
            yield str(key), self._below(value, key)

    def first(self) -> "Node":
        """The first element, or an absent value."""
        value = self.value[0] if isinstance(self.value, list | tuple) and self.value else None
        return Node(value, self.origin, f"{self.path}[0]", self.line)

    def string(self) -> str:
        if not isinstance(self.value, str):
            raise self.expected("text")
        return well_formed(self.value)

    def text(self) -> str:
        """Text that may be absent."""
        return "" if self.value is None else self.string()

    def label(self) -> str | None:
        """A name or an id, which may be written as a number."""
        if isinstance(self.value, int | float) and not isinstance(self.value, bool):
            return None if self.value != self.value else str(self.value).removesuffix(".0")  # NaN is pandas' blank
        return None if self.value is None else sys.intern(str(self.string()))

    def number(self, *, per_unit: int = 1) -> float | None:
        """A number, which may be written as text, divided by `per_unit`."""
        if self.value is None:
            return None
        try:
            number = float(self.value) / per_unit
        except (TypeError, ValueError, OverflowError):
            raise self.expected("a number") from None
        return number if math.isfinite(number) else None

    def plain(self, depth: int = 0) -> Any:
        """A copy that any later stage can write as JSON."""
        value = self.value
        if depth > MAX_DEPTH:
            raise self.error(_TOO_DEEP)
        if isinstance(value, Mapping):
            return {well_formed(str(key)): self._replace(value=item).plain(depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._replace(value=item).plain(depth + 1) for item in value]
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        return value if value is None or isinstance(value, int) else well_formed(str(value))

    def pick(self, *keys: str) -> dict[str, Any]:
        """Those of the fields `keys` that are there, for `meta`."""
        return {key: self.get(key).plain() for key in keys if self.get(key).value is not None}

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.path and f"at {self.path}"]))

    def error(self, message: str) -> InputError:
        return InputError(f"{', '.join(filter(None, [self.origin, self.place]))}: {message}")

    def expected(self, what: str) -> InputError:
        found = "nothing" if self.value is None else excerpt(self.value)
        return self.error(f"expected {what} but found {found}; correct it, or export the transcript again")

    def _below(self, value: Any, key: object) -> "Node":
        return Node(value, self.origin, f"{self.path}.{key}" if self.path else str(key), self.line)


def _step(value: Any, step: str) -> Any:
    if isinstance(value, dict):
        return value.get(step)
    return value[int(step)] if isinstance(value, list) and step.isdigit() and int(step) < len(value) else None


def excerpt(value: object) -> str:
    """A user's value as a message may show it: short, on one line, and with control characters escaped."""
    if isinstance(value, Mapping | list | tuple):
        return "an object" if isinstance(value, Mapping) else "a list"
    shown = repr(value[:60] if isinstance(value, str) else value)
    return shown if len(shown) <= 50 else f"{shown[:47]}..."


def well_formed(text: str) -> str:
    """Replace lone surrogates, which no encoding can write, one for one so that offsets still hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def looks_like_json(text: str) -> bool:
    """True for JSON, even if it is cut off, and false for a log that opens with "[00:01]" or "[laughs]"."""
    return _JSON_START.match(text) is not None


def parse_json(text: str, name: str) -> list[Node]:
    """Every value in the text, whether it holds one, one a line, or several indented ones in a row."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    found: list[Node] = []
    line, previous, position = 1, 0, 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        line += text.count("\n", previous, space.end())
        previous = space.end()
        try:
            value, position = decoder.raw_decode(text, previous)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise InputError(
                f"{name}, line {error.lineno}, column {error.colno}: the JSON is cut off or malformed ({cause}); "
                "mend it there, or export it again"
            ) from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: {_TOO_DEEP}") from None
        except ValueError as error:
            raise InputError(f"{name}, line {line}: {str(error).partition(';')[0]}; correct the JSON") from None
        if _too_deep(value):
            raise InputError(f"{name}, line {line}: {_TOO_DEEP}")
        found.append(Node(value, name, line=line))
    return [found[0]._replace(line=None)] if len(found) == 1 else found


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a key with two values, of which `json` would silently keep the last.

    Keys and short values, such as names, recur in every record, and are kept once.
    """
    fields = {
        sys.intern(key): sys.intern(value) if type(value) is str and len(value) < 16 else value for key, value in pairs
    }
    if len(fields) < len(pairs):
        for key, value in pairs:
            if value != fields[key]:
                raise ValueError(f"an object has the key {excerpt(key)} twice")
    return fields


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True
