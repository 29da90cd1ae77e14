"""Excel and OpenDocument workbooks. Each sheet is read as the table that saving it as CSV would give."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

from aforesaid.core.dialogue import Dialogue
from aforesaid.core.errors import InputError
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.records import tables
from aforesaid.transcripts.source import Doubt, Source


def matches(source: Source) -> bool:
    return source.archive is not None and not {"xl/workbook.xml", "content.xml"}.isdisjoint(source.archive.sizes)


def read(source: Source) -> list[Dialogue]:
    found: dict[str, list[Dialogue]] = {}
    refused: dict[str, InputError] = {}
    sheets = _sheets(source)
    for name, data in sheets.items():
        sheet = Source(f"{source.name}, sheet {excerpt(name)}", data, replace(source.options, encoding="utf-8"))
        try:
            id = f"{source.dialogue_id()}-{name}" if len(sheets) > 1 else source.dialogue_id()
            found[name] = tables.read_table(sheet, id)
        except InputError as error:
            refused[name] = error
    if refused and not found:
        raise next(iter(refused.values()))
    for name, refusal in refused.items():
        cause = str(refusal).removeprefix(source.name).partition(f"{excerpt(name)}")[2].lstrip(",: ")
        source.doubts.append(Doubt(f"it was left out: {cause}", f"sheet {excerpt(name)}", option=None))
    return [dialogue for dialogues in found.values() for dialogue in dialogues]


def _sheets(source: Source) -> dict[str, bytes]:
    """The sheets that hold something, as CSV."""
    from python_calamine import CalamineError, CalamineWorkbook

    if source.archive:
        source.archive.within_limit(source.archive.sizes)
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        for name in workbook.sheet_names:
            if (sheet := workbook.get_sheet_by_name(name)).height:
                csv.writer(text := io.StringIO()).writerows(map(_shown, row) for row in sheet.iter_rows())
                sheets[name] = text.getvalue().encode()
    except (CalamineError, OSError) as error:
        raise source.error("it is not a workbook, or is damaged or locked; save it again as .xlsx or CSV") from error
    return sheets


def _shown(cell: object) -> str:
    """A workbook keeps every number as a float, and a time into a recording as a duration."""
    if isinstance(cell, timedelta):
        cell = cell.total_seconds()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
