"""Times as transcripts write them, in seconds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from aforesaid.core.dialogue import Turn

# Pieces for the formats' own patterns.
CLOCK = r"-?\d{1,3}(?::-?\d{1,2}){1,3}(?:[.,]-?\d{1,9})?"
MERIDIEM = r"(?:\s?[AaPp]\.?\s?[Mm]\b\.?)"
DATE = r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_WRITTEN_DATE = rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH}),? \d{{4}}(?: at)?"
STAMP = rf"(?:(?:{DATE}|{_WRITTEN_DATE})(?:,?\s{{1,3}}|T))?{CLOCK}(?:Z|\+\d\d:?\d\d)?{MERIDIEM}?"

_CLOCK = re.compile(CLOCK)
_NUMBER = re.compile(r"-?(?:\d{1,15}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?")
_GROUPED = re.compile(r"\d{1,3}([,. '])\d{3}(?:\1\d{3}){0,3}(?!\1)[.,]\d+")  # 1,234.5 or 1.234,5
_MOMENT = re.compile(
    r"(?:(\d{1,4})[-/.] ?(\d{1,2})[-/.] ?(\d{1,4})\.?[,T\s]+)?(\d\d?)[:.](\d\d)(?:[:.](\d\d))?\s?(?:([ap])\.?\s?m)?",
    re.IGNORECASE,
)
_DAY = 86400


def seconds(text: str | None) -> float | None:
    """A time into a recording: a number, m:ss, h:mm:ss or d:hh:mm:ss. None for anything else."""
    text = unicodedata.normalize("NFKC", text or "").strip()
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    if not _CLOCK.fullmatch(text):
        return None
    parts = [abs(float(part)) for part in text.replace(",", ".").replace(".-", ".").split(":")]
    total = sum(part * unit for part, unit in zip(reversed(parts), (1, 60, 3600, _DAY), strict=False))
    return round(-total if "-" in text else total, 6)


def timed(turns: Sequence[Turn], stamps: Sequence[str | None], *, time_of_day: bool = False) -> list[Turn]:
    """Give each turn the start time that its stamp says.

    Dates and times of day become seconds after the first one, and stay as written in `meta["time"]`.
    """
    offsets = [seconds(stamp) for stamp in stamps]
    written = [stamp for stamp in stamps if stamp]
    if time_of_day or 2 * sum(offset is not None for offset in offsets) < len(written):
        offsets = [None] * len(stamps)
        elapsed = iter(_elapsed(written))
    else:
        elapsed = iter(())
    return [
        replace(turn, start_time=next(elapsed, None), meta={**turn.meta, "time": stamp})
        if stamp and offset is None
        else replace(turn, start_time=offset)
        for turn, stamp, offset in zip(turns, stamps, offsets, strict=True)
    ]


def _elapsed(stamps: Sequence[str]) -> Sequence[float]:
    """Seconds after the first stamp; nothing if they cannot be read, or day-first and month-first dates disagree."""
    try:
        moments = [datetime.fromisoformat(stamp) for stamp in stamps]
        return [(moment - moments[0]).total_seconds() for moment in moments]
    except (ValueError, TypeError):
        readings = {reading for day_first in (True, False) if (reading := _reading(stamps, day_first=day_first))}
    if len(readings) > 1:
        readings = {reading for reading in readings if list(reading) == sorted(reading)}
    return readings.pop() if len(readings) == 1 else ()


def _reading(stamps: Sequence[str], *, day_first: bool) -> tuple[float, ...]:
    moments: list[float] = []
    days = 0
    for stamp in stamps:
        if not (match := _MOMENT.match(stamp)):
            return ()
        first, middle, last, hour, minute, second, half = match.groups()
        hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
        clock = hours * 3600 + int(minute) * 60 + int(second or 0)
        if first:
            order = (first, middle, last) if len(first) == 4 else (last, middle, first) if day_first else None
            year, month, day = map(int, order or (last, first, middle))
            try:
                days = datetime(year + 2000 * (year < 100), month, day).toordinal()
            except ValueError:
                return ()
        elif moments and days * _DAY + clock < moments[-1] - 3600:
            days += 1  # the clock passed midnight
        moments.append(float(days * _DAY + clock))
    return tuple(moment - moments[0] for moment in moments)
