"""Times as transcripts write them, in seconds."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise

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
_CALENDAR = re.compile(r"(?<![\d:.])(\d{1,4})[-/.年년] ?(\d{1,2})[-/.月월] ?(\d{1,4})(?=\D+\d|$)")
_TIME_OF_DAY = re.compile(r"(?<!\d)(\d\d?)(?:[:.]| ?h ?)(\d\d)(?:[:.](\d\d))?")
# The halves of the day, as phones write them in their own languages.
_BEFORE_NOON = re.compile(
    r"(?i)\b(?:a\.?\s?m|vorm|morgens|nachts|mañana|manhã|madrugada|morning|ap|fm|de\.|öö|sa|pg|π\.?μ|ص)(?!\w)"
    r"|上午|凌晨|早上|清晨|午前|오전"
)
_AFTER_NOON = re.compile(
    r"(?i)\b(?:p\.?\s?m|nachm|mittags|abends|tarde|noche|noite|afternoon|evening|ip|em|du\.|ös|ch|ptg|μ\.?μ|م)(?!\w)"
    r"|下午|中午|晚上|傍晚|午後|오후"
)
_DAY = 86400


def seconds(text: str | None) -> float | None:
    """A time into a recording: a number, m:ss, h:mm:ss or d:hh:mm:ss. None for anything else."""
    if not text:
        return None
    text = unicodedata.normalize("NFKC", text).strip()
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    if not _CLOCK.fullmatch(text):
        return None
    parts = [abs(float(part)) for part in text.replace(",", ".").replace(".-", ".").split(":")]
    total = sum(part * unit for part, unit in zip(reversed(parts), (1, 60, 3600, _DAY), strict=False))
    return round(-total if "-" in text else total, 6)


def from_epoch(moment: float | None) -> str | None:
    """Seconds since 1970 as a stamp."""
    is_date = moment is not None and 0 <= moment < 1e11
    return datetime.fromtimestamp(moment or 0, UTC).isoformat() if is_date else None


def timed(
    turns: list[Turn], stamps: Sequence[str | None], *, time_of_day: bool = False, per_second: int = 1
) -> list[Turn]:
    """Give each turn the start time that its stamp says, changing the list in place.

    Dates and times of day become seconds after the first one, and stay as written in `meta["time"]`.
    """
    written = [stamp for stamp in stamps if stamp]
    time_of_day = time_of_day or 2 * sum(seconds(stamp) is not None for stamp in written) < len(written)
    elapsed = iter(_elapsed(written) if time_of_day else ())
    for index, (turn, stamp) in enumerate(zip(turns, stamps, strict=True)):
        if stamp and (time_of_day or (offset := seconds(stamp)) is None):
            meta = {**turn.meta, "time": stamp}
            turns[index] = Turn(turn.speaker, turn.text, next(elapsed, None), turn.end_time, meta)
        elif stamp:
            turns[index] = Turn(turn.speaker, turn.text, offset and offset / per_second, turn.end_time, turn.meta)
    return turns


def _elapsed(stamps: Sequence[str]) -> Sequence[float]:
    """Seconds after the first stamp; nothing if they cannot be read, or day-first and month-first dates disagree."""
    if not stamps:
        return ()
    try:
        first = datetime.fromisoformat(stamps[0])
        return array("d", ((datetime.fromisoformat(stamp) - first).total_seconds() for stamp in stamps))
    except (ValueError, TypeError):
        readings = [reading for day_first in (True, False) if (reading := _reading(stamps, day_first=day_first))]
    if len(readings) > 1 and readings[0] != readings[1]:
        readings = [reading for reading in readings if all(before <= after for before, after in pairwise(reading))]
        return readings[0] if len(readings) == 1 else ()
    return readings[0] if readings else ()


def _reading(stamps: Sequence[str], *, day_first: bool) -> Sequence[float]:
    moments = array("d")
    days = 0
    for stamp in stamps:
        date = _CALENDAR.search(stamp)
        clock = _clock(f"{stamp[: date.start()]} {stamp[date.end() :]}" if date else stamp)
        if clock is None or (not date and re.search(rf"{_MONTH} \d|\d {_MONTH}|\d/\d|\d{{4}}", stamp)):
            return ()
        if date:
            first, middle, last = date.groups()
            order = (first, middle, last) if len(first) == 4 else (last, middle, first) if day_first else None
            year, month, day = map(int, order or (last, first, middle))
            try:
                days = datetime(year + 2000 * (year < 100), month, day).toordinal()
            except ValueError:
                return ()
        elif moments and days * _DAY + clock < moments[-1] - 3600:
            days += 1  # the clock passed midnight
        moments.append(days * _DAY + clock)
    return array("d", (moment - moments[0] for moment in moments))


def _clock(text: str) -> int | None:
    """Seconds since midnight."""
    if not (time := _TIME_OF_DAY.search(text)):
        return None
    hours, words = int(time[1]), f"{text[: time.start()]} {text[time.end() :]}"
    if _AFTER_NOON.search(words):
        hours = hours % 12 + 12
    elif _BEFORE_NOON.search(words):
        hours %= 12
    return hours * 3600 + int(time[2]) * 60 + int(time[3] or 0)
