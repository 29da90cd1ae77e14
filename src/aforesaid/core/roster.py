"""A roster: the participants of a conversation, each with their other names."""

import json
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from aforesaid.core.errors import UsageError

Roster: TypeAlias = Mapping[str, Sequence[str]]

MAX_NAMES = 2000
MAX_NAME_CHARACTERS = 200

_FORM = 'write it like {"Team 2": ["T2"], "Medic": []}'


def parse_roster(text: str | bytes, place: str = "the roster") -> dict[str, list[str]]:
    """One that is written as JSON."""
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{place}: it is not JSON ({error}); {_FORM}") from error
    if given is None:
        raise UsageError(f"{place}: it is null, not names with their aliases; {_FORM}")
    return checked_roster(given, place)


def checked_roster(given: object, place: str = "the roster") -> dict[str, list[str]]:
    """A private copy of a caller's roster. None is an empty one."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise UsageError(f"{place}: it is {given!r:.40}, not names with their aliases; {_FORM}")
    for name, aliases in given.items():
        if not isinstance(aliases, list | tuple):
            raise UsageError(f"{place}: the aliases of {name!r:.40} are {aliases!r:.40}, not a list; {_FORM}")
        for each in (name, *aliases):
            if not (isinstance(each, str) and each.strip() and each.isprintable() and len(each) <= MAX_NAME_CHARACTERS):
                raise UsageError(
                    f"{place}: {each!r:.40} is no name; give one line of 1 to {MAX_NAME_CHARACTERS} characters"
                )
    if sum(1 + len(aliases) for aliases in given.values()) > MAX_NAMES:
        raise UsageError(f"{place}: it has over {MAX_NAMES:,} names; list only those who may be in this conversation")
    return {name: list(aliases) for name, aliases in given.items()}
