"""Rows of named values, from a table or from JSON, as dialogues: which column is which, and the times."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import InputError
from aforesaid.transcripts import columns
from aforesaid.transcripts.columns import NO_COLUMN, Columns, named, spelling
from aforesaid.transcripts.nodes import excerpt, well_formed
from aforesaid.transcripts.times import seconds, timed

Row = Mapping[str, Any]


class Layout(NamedTuple):
    """The names of the columns that we use. A row's speaker is in the first of `speakers` that has a value."""

    texts: list[str]
    speakers: list[str]
    dialogue: str | None
    start: str | None
    end: str | None
    date: str | None  # of a time of day in `start`


def layout_of(rows: Sequence[Row], wanted: Columns, refuse: Callable[[str], InputError]) -> Layout:
    """Find the columns by their names, and refuse rather than guess where the names do not settle it."""
    names = list(dict.fromkeys(name for row in rows for name in row if isinstance(name, str)))
    listing = ", ".join(map(excerpt, names[:12])) or "no names"

    def chosen(name: str, option: str) -> list[str]:
        found = [name] if name in names else [other for other in names if spelling(other) == spelling(name)]
        if not found and name.lower() != NO_COLUMN:
            raise refuse(f"there is no column {excerpt(name)} among {listing}; give one of those to {option}")
        return found[:1]

    def values(name: str) -> list[Any]:
        return [row[name] for row in rows if name in row and row[name] not in (None, "")]

    texts = chosen(wanted.text, "--text-column") if wanted.text else []
    speakers = chosen(wanted.speaker, "--speaker-column") if wanted.speaker else []
    groups = chosen(wanted.id, "--id-column") if wanted.id else []
    free = [name for name in names if name not in texts + speakers + groups]
    if not texts:
        texts = named(free, columns.TEXT) or named(free, columns.TEXT_IF_NO_OTHER)
        texts = [name for name in texts if not all(map(_is_number, values(name)))] or texts
    if not texts:
        raise refuse(f"there is no text column among {listing}; name it with --text-column, or call it 'text'")
    free = [name for name in free if name not in texts]
    if not wanted.id:
        groups = [name for name in named(free, (*columns.DIALOGUE, "id")) if _groups_rows(name, values(name))]
    start, end = named(free, columns.START), named(free, columns.END)
    if not wanted.speaker:
        speakers = named(free, columns.SPEAKER)
    if not wanted.speaker and not speakers:
        for name in [name for name in free if name not in groups + start + end and spelling(name) != "id"][:50]:
            if columns.could_be_speakers(values(name)):
                raise refuse(
                    f"there is no speaker column, though {excerpt(name)} may be one; call it 'speaker', "
                    f"name it with --speaker-column, or give --speaker-column {NO_COLUMN}"
                )
    dates = named(free, ("date",)) if named(start[:1], ("time",)) else []
    return Layout(texts, speakers, *(next(iter(found), None) for found in (groups, start, end, dates)))


def with_times(turns: Sequence[Turn], rows: Sequence[Row], layout: Layout) -> list[Turn]:
    """Fill in each turn's times from its row. What is not a time is kept in `meta`."""
    stamps = [_stamp(row, layout.start) for row in rows]
    if layout.date:
        stamps = [
            stamp and f"{_stamp(row, layout.date) or ''} {stamp}" for stamp, row in zip(stamps, rows, strict=True)
        ]
    result = []
    for turn, row in zip(timed(turns, stamps), rows, strict=True):
        stamp = _stamp(row, layout.end)
        end = seconds(stamp)
        meta = {**turn.meta, "end": stamp} if stamp and end is None else turn.meta
        start = _scaled(turn.start_time, layout.start)
        result.append(replace(turn, start_time=start, end_time=_scaled(end, layout.end), meta=meta))
    return result


def _stamp(row: Row, name: str | None) -> str | None:
    value = row.get(name) if name else None
    return None if value is None or value != value else well_formed(str(value)) or None


def _scaled(time: float | None, name: str | None) -> float | None:
    return time / 1000 if time is not None and name and columns.in_milliseconds(name) else time


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and value.isdigit())


def _groups_rows(name: str, values: Sequence[Any]) -> bool:
    """A column called just "id" or "call" may number the rows instead, and groups them only if it comes in runs."""
    if not values or not all(isinstance(value, str | int | float) for value in values):
        return False
    if spelling(name) != "id" and spelling(name).endswith("id"):
        return True
    runs = 1 + sum(before != after for before, after in pairwise(values))
    return runs == len(set(values)) <= len(values) / 1.5 or (spelling(name) != "id" and len(set(values)) < len(values))
