"""CSV, TSV and their like: a row a turn, below a header that may itself be below a title."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts import columns
from aforesaid.transcripts.columns import named, spelling
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.rows import Layout, Row, layout_of, with_times
from aforesaid.transcripts.source import MAX_BYTES, Source

SEPARATORS = "\t,;|"
MAX_TITLE_LINES = 30

_TEXT = columns.TEXT + columns.TEXT_IF_NO_OTHER
_KNOWN = _TEXT + columns.SPEAKER + columns.DIALOGUE + columns.START + columns.END


class _Header(NamedTuple):
    """Where the table starts. A table without a header has its columns' numbers as names."""

    line: int
    separator: str
    names: list[str]
    is_written: bool = True


def matches(source: Source) -> bool:
    return _known_header(source) is not None or _regular_header(source) is not None


def read(source: Source) -> list[Dialogue]:
    header = _known_header(source) or _regular_header(source) or _first_line(source)
    header = _numbered(source, header)
    rows = list(_rows(source, header))
    if not rows:
        raise source.error("the table has no rows below its header; export it again", line=header.line + 1)
    is_bare = not any(source.columns) and not named(header.names, _KNOWN)
    hint = "; without a header, give numbers, as in --speaker-column 1 --text-column 2" if is_bare else ""
    layout = layout_of(
        [row for _, row in rows], source.columns, lambda why: source.error(why + hint, line=header.line + 1)
    )
    if len(layout.texts) > 1:
        both = " and ".join(map(excerpt, layout.texts[:2]))
        raise source.error(f"both {both} may hold the speech; choose with --text-column", line=header.line + 1)
    layout = _with_whisper_units(header, layout, [row for _, row in rows])
    groups: dict[str, list[Row]] = {}
    group, roles = "", named(layout.speakers[:1], ("role",))
    for line, row in rows:
        if layout.texts[0] not in row:
            raise source.error("this row ends before the text column; complete the row or remove it", line=line)
        group = (layout.dialogue and row.get(layout.dialogue)) or group  # a blank cell is one merged with those above
        is_silent = any(spelling(row.get(role, "")) in columns.SILENT_ROLES for role in roles)
        if row[layout.texts[0]] and not is_silent:
            groups.setdefault(group, []).append(row)
    title = " ".join(" ".join(source.lines[: header.line]).strip(SEPARATORS + ' "').split())
    meta = {"header": title} if title and not title.startswith("sep=") else {}
    return [
        Dialogue(group or source.dialogue_id(), tuple(_turns(members, layout)), meta)
        for group, members in groups.items()
    ]


def _turns(rows: list[Row], layout: Layout) -> list[Turn]:
    speaker = next(iter(layout.speakers), "")
    used = {layout.texts[0], speaker, layout.dialogue, layout.start, layout.end}
    turns = [
        Turn(
            row.get(speaker) or None,
            row[layout.texts[0]],
            meta={name: value for name, value in row.items() if name not in used},
        )
        for row in rows
    ]
    return with_times(turns, rows, layout)


def _with_whisper_units(header: _Header, layout: Layout, rows: list[dict[str, str]]) -> Layout:
    """Whisper's own TSV gives whole milliseconds under a header that does not say so."""
    if header.separator != "\t" or header.names != ["start", "end", "text"]:
        return layout
    if not all(row.get("end", "").isdigit() for row in rows) or len(rows[0]["end"]) < 3:
        return layout
    for row in rows:
        row["start_ms"], row["end_ms"] = row.pop("start"), row.pop("end")
    return layout._replace(start="start_ms", end="end_ms")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:
        return []


def _known_header(source: Source) -> _Header | None:
    """The first line that names a text or speaker column and is all short cells, as a line of speech is not."""
    wanted = tuple(spelling(name) for name in source.columns if name and not name.isdigit())
    best, most = None, 0
    for number, line in enumerate(source.lines[:MAX_TITLE_LINES]):
        for separator in SEPARATORS:
            cells = _cells(line[:10_000], separator)
            if len(cells) < 2 or any(len(cell) > 60 for cell in cells) or not named(cells, _TEXT + wanted):
                continue
            known = len(named(cells, _KNOWN + wanted))
            is_prose = known < 2 and (f"{separator} " in line or ": " in line or sum(map(bool, cells)) < 2)
            if known > most and not is_prose and not re.search(r"[.!?]$|: ", line.strip() if known < 3 else ""):
                best, most = _Header(number, separator, cells), known
        if most > 1:
            break
    return best


def _regular_header(source: Source) -> _Header | None:
    """The first line, if every line has as many cells as it: a table whose columns we do not know."""
    first = next(number for number, line in enumerate(source.lines) if line.strip())
    for separator in SEPARATORS:
        rows = [_cells(line, separator) for line in source.opening[:20]]
        is_prose = f"{separator} " in source.opening[0] or re.search(r":(?:\s|$)|<.*>", source.opening[0])
        if len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1 and not is_prose:
            return _Header(first, separator, _cells(source.lines[first], separator))
    return None


def _first_line(source: Source) -> _Header:
    first = next(number for number, line in enumerate(source.lines) if line.strip())
    separator = max(SEPARATORS, key=source.lines[first].count)
    return _Header(first, separator, _cells(source.lines[first], separator))


def _numbered(source: Source, header: _Header) -> _Header:
    """Give every column a name of its own. If the user numbers the text column, the table has no header."""
    text = source.columns.text
    if text and text.isdigit() and text not in header.names:
        is_written = bool(named(header.names, _TEXT))
        return header._replace(names=[str(index + 1) for index in range(len(header.names))], is_written=is_written)
    names: dict[str, None] = {}
    for index, name in enumerate(header.names):
        if name in names and named([name], _TEXT + columns.SPEAKER):
            raise source.error(f"two columns are called {excerpt(name)}; rename one", line=header.line + 1)
        names[name if name and name not in names else f"{name} column {index + 1}".strip()] = None
    return header._replace(names=list(names))


def _rows(source: Source, header: _Header) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that holds something, with the number of its first line."""
    written = _cells(source.lines[header.line], header.separator) if header.is_written else None
    for line, cells in _split(source, header):
        is_rule = header.separator == "|" and all(re.fullmatch(r":?-+:?|", cell) for cell in cells)
        is_comment = len(cells) == 1 < len(header.names) and cells[0].startswith("# ")
        if not any(cells) or cells == written or is_rule or is_comment:
            continue
        if any(cells[len(header.names) :]):
            raise source.error(
                f"this row has {len(cells)} cells and the header {len(header.names)}; "
                f"put double quotes round text that holds {header.separator!r}",
                line=line,
            )
        pairs = enumerate(zip(header.names, cells, strict=False))
        yield line, {name: cell for index, (name, cell) in pairs if cell or not written or written[index]}


def _split(source: Source, header: _Header) -> list[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines = islice(io.StringIO(source.text), header.line, None)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    rows, line = [], header.line + 1
    try:
        for cells in reader:
            rows.append((line, [cell.strip() for cell in cells]))
            line = header.line + reader.line_num + 1
    except csv.Error:
        if header.separator not in "\t|":
            raise source.error(
                'a quoted cell is not closed, or has text after its end; close it, and write a " in it as ""', line=line
            ) from None
        numbered = enumerate(source.lines[header.line :], header.line + 1)  # many programs write TSV without quoting
        return [(line, [cell.strip() for cell in text.split(header.separator)]) for line, text in numbered]
    return rows
