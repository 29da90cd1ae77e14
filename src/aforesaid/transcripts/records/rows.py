"""Rows of named values, from a table or from JSON, as dialogues: which column is which, and the times."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from aforesaid.core.dialogue import Turn
from aforesaid.core.errors import InputError
from aforesaid.transcripts.nodes import excerpt, well_formed
from aforesaid.transcripts.options import Option, Options
from aforesaid.transcripts.records import columns
from aforesaid.transcripts.records.columns import NO_COLUMN, named, spelling
from aforesaid.transcripts.speech.pieces import PIECE
from aforesaid.transcripts.speech.times import seconds, timed

Row = Mapping[str, Any]


class Layout(NamedTuple):
    """The names of the columns that we use. A row's speaker is in the first of `speakers` that has a value."""

    texts: list[str]
    speakers: list[str]
    dialogue: str | None
    start: str | None
    end: str | None
    date: str | None  # of a time of day in `start`


def layout_of(rows: Iterable[Row], wanted: Options, refuse: Callable[[str], InputError]) -> Layout:
    """Find the columns by their names, and refuse rather than guess where the names do not settle it."""
    cells: dict[str, list[Any]] = {}
    for row in rows:
        for name, value in row.items():
            column = cells.setdefault(name, [])
            if len(column) < PIECE and value not in (None, ""):
                column.append(value)
    names = [name for name in cells if isinstance(name, str)]
    listing = ", ".join(map(excerpt, names[:12])) or "no names"

    def chosen(option: Option) -> list[str]:
        if not (name := getattr(wanted, option)):
            return []
        found = [name] if name in names else [other for other in names if spelling(other) == spelling(name)]
        if not found and name.lower() != NO_COLUMN:
            raise refuse(f"there is no column {excerpt(name)} among {listing}; give one as {wanted.spelled(option)}")
        return found[:1]

    texts, speakers, groups = chosen("text_column"), chosen("speaker_column"), chosen("id_column")
    free = [name for name in names if name not in texts + speakers + groups]
    if not texts:
        texts = named(free, columns.TEXT) or named(free, columns.TEXT_IF_NO_OTHER)
        texts = [name for name in texts if not all(map(_is_number, cells[name]))] or texts
    if not texts:
        remedy = f"name it with {wanted.spelled('text_column')}, or call it 'text'"
        raise refuse(f"there is no text column among {listing}; {remedy}")
    free = [name for name in free if name not in texts]
    if not wanted.id_column:
        groups = [name for name in named(free, (*columns.DIALOGUE, "id")) if _groups_rows(name, cells[name])]
    start, end = named(free, columns.START), named(free, columns.END)
    if not wanted.speaker_column:
        speakers = named(free, columns.SPEAKER)
    if not wanted.speaker_column and not speakers:
        for name in [name for name in free if name not in groups + start + end and spelling(name) != "id"][:50]:
            if columns.could_be_speakers(cells[name]):
                raise refuse(
                    f"there is no speaker column, though {excerpt(name)} may be one; call it 'speaker', name it with "
                    f"{wanted.spelled('speaker_column')}, or give {wanted.spelled('speaker_column', NO_COLUMN)}"
                )
    dates = named(free, ("date",)) if named(start[:1], ("time",)) else []
    return Layout(texts, speakers, *(next(iter(found), None) for found in (groups, start, end, dates)))


class Gathering:
    """Turns by dialogue, with the times of their rows. What is not a time is kept in `meta`."""

    def __init__(self, layout: Layout, *, in_milliseconds: bool = False) -> None:
        self._layout = layout
        self._start_unit, self._end_unit = (
            1000 if in_milliseconds or columns.in_milliseconds(name or "") else 1 for name in (layout.start, layout.end)
        )
        self._groups: dict[str, tuple[list[Turn], list[str | None]]] = {}

    def add(self, group: str, speaker: str | None, text: str, meta: dict[str, Any], row: Row) -> None:
        start, end, date = (_stamp(row, name) for name in (self._layout.start, self._layout.end, self._layout.date))
        end_time = seconds(end)
        if end and end_time is None:
            meta["end"] = end
        turns, stamps = self._groups.setdefault(group, ([], []))
        turns.append(Turn(speaker, text, None, end_time and end_time / self._end_unit, meta))
        stamps.append(f"{date or ''} {start}" if start and self._layout.date else start)

    def dialogues(self) -> Iterator[tuple[str, tuple[Turn, ...]]]:
        for group in list(self._groups):
            turns, stamps = self._groups.pop(group)
            yield group, tuple(timed(turns, stamps, per_second=self._start_unit))


def _stamp(row: Row, name: str | None) -> str | None:
    value = row.get(name) if name else None
    return None if value is None or value != value else well_formed(str(value)) or None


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
