"""CSV, TSV and their like: a row a turn, below a header that may itself be below a title."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from itertools import chain, islice
from statistics import median
from typing import TYPE_CHECKING, Literal, NamedTuple

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.records import columns, roles
from aforesaid.transcripts.records.columns import named, spelling
from aforesaid.transcripts.records.rows import Gathering, layout_of
from aforesaid.transcripts.source import MAX_BYTES, Source
from aforesaid.transcripts.speech.pieces import PIECE

if TYPE_CHECKING:
    from _csv import Reader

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
    return read_table(source, source.dialogue_id())


def read_table(source: Source, id: str) -> list[Dialogue]:
    """The dialogues in a table. `id` is for the rows that no column gives one."""
    wanted = source.options
    header = _numbered(source, _known_header(source) or _regular_header(source) or _first_line(source))
    sample = [row for _, row in islice(_rows(source, header), PIECE)]
    if not sample:
        raise source.error("the table has no rows below its header; export it again", line=header.line + 1)
    numbers = f"{wanted.spelled('speaker_column', '1')} {wanted.spelled('text_column', '2')}"
    is_bare = not wanted.names_columns and not named(header.names, _KNOWN)
    hint = f"; without a header, give numbers, as in {numbers}" if is_bare else ""
    layout = layout_of(sample, wanted, lambda why: source.error(why + hint, line=header.line + 1))
    if len(layout.texts) > 1:
        both, option = " and ".join(map(excerpt, layout.texts[:2])), wanted.spelled("text_column")
        raise source.error(f"both {both} may hold the speech; choose with {option}", line=header.line + 1)
    [text], speaker = layout.texts, next(iter(layout.speakers), "")
    used = {text, speaker, layout.dialogue, layout.start, layout.end}
    all_roles = {spelling(row.get(speaker, "")) for row in sample} - {""} if spelling(speaker) == "role" else set()
    gathering, group = Gathering(layout, in_milliseconds=_is_whispers(header, sample)), id
    for line, row in _rows(source, header):
        if text not in row:
            raise source.error("this row ends before the text column; complete the row or remove it", line=line)
        group = (layout.dialogue and row.get(layout.dialogue)) or group  # a blank cell is one merged with those above
        label = sys.intern(row.get(speaker, ""))
        if row[text] and not (all_roles and roles.is_silent(spelling(label), all_roles)):
            meta = {name: value for name, value in row.items() if name not in used}
            gathering.add(group, label or None, row[text], meta, row)
    title = " ".join(" ".join(islice(_lines(source), header.line)).strip(SEPARATORS + ' "\n').split())
    meta = {"header": title} if title and not title.startswith("sep=") else {}
    return [Dialogue(group, turns, meta) for group, turns in gathering.dialogues()]


def _is_whispers(header: _Header, rows: list[dict[str, str]]) -> bool:
    """Whisper's TSV and whisper.cpp's CSV give whole milliseconds under a header that does not say so."""
    if [name for name in header.names if name != "speaker"] != ["start", "end", "text"]:
        return False
    if not all(row.get(name, "").isdecimal() and len(row[name]) < 12 for row in rows for name in ("start", "end")):
        return False
    return median(int(row["end"]) - int(row["start"]) for row in rows) >= 300  # as seconds, five minutes a turn


def _lines(source: Source) -> Iterator[str]:
    """The lines with their ends. Unicode's other line ends are text in a cell, unless the file has no other."""
    if source.utf8.find(b"\n", 0, len(source.utf8) - 1) < 0:
        return (f"{line}\n" for line in source.lines())
    return map(bytes.decode, io.BytesIO(source.utf8))


def _first_filled(source: Source) -> tuple[int, str]:
    return next(((number, line) for number, line in enumerate(_lines(source)) if line.strip()), (0, ""))


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:
        return []


def _known_header(source: Source) -> _Header | None:
    """The first line that names a text or speaker column and is all short cells, as a line of speech is not."""
    given = source.options.speaker_column, source.options.text_column, source.options.id_column
    wanted = tuple(spelling(name) for name in given if name and not name.isdigit())
    best, most = None, 0
    for number, line in enumerate(islice(_lines(source), MAX_TITLE_LINES)):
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
    first, written = _first_filled(source)
    for separator in SEPARATORS:
        rows = [_cells(line, separator) for line in source.opening[:20]]
        is_prose = f"{separator} " in source.opening[0] or re.search(r":(?:\s|$)|<.*>", source.opening[0])
        if len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1 and not is_prose:
            return _Header(first, separator, _cells(written, separator))
    return None


def _first_line(source: Source) -> _Header:
    first, written = _first_filled(source)
    separator = max(SEPARATORS, key=written.count)
    return _Header(first, separator, _cells(written, separator))


def _numbered(source: Source, header: _Header) -> _Header:
    """Give every column a name of its own. If the user numbers the text column, the table has no header."""
    text = source.options.text_column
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
    written = _cells(next(islice(_lines(source), header.line, None)), header.separator) if header.is_written else None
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


def _split(source: Source, header: _Header) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    is_bare = header.separator in "\t|" and _has_bare_quotes(source, header)
    reader, line = _reader(source, header, csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL), header.line + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise source.error(
            'a quoted cell is not closed, or has text after its end; close it, and write a " in it as ""', line=line
        ) from None


def _reader(source: Source, header: _Header, quoting: Literal[0, 3]) -> "Reader":
    lines = islice(_lines(source), header.line, None)
    return csv.reader(lines, delimiter=header.separator, quoting=quoting, skipinitialspace=True, strict=True)


def _has_bare_quotes(source: Source, header: _Header) -> bool:
    """Many programs write TSV without quoting. A quote is then left open, or seems to swallow whole rows."""
    if next(islice(_lines(source), header.line, None), "").startswith('"') and header.is_written:
        return False
    separators = max(1, len(header.names) - 1)
    try:
        cells = chain.from_iterable(_reader(source, header, csv.QUOTE_MINIMAL)) if b'"' in source.utf8 else ()
        return any("\n" in cell and cell.count(header.separator) >= separators * cell.count("\n") for cell in cells)
    except csv.Error:
        return True
