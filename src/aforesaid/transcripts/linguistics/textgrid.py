"""Praat's TextGrid, in its long and short text forms."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.linguistics.tiers import Tier, parsing, read_tiers
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.times import seconds


def matches(source: Source) -> bool:
    return source.opening[0].startswith('File type = "ooTextFile')


def read(source: Source) -> list[Dialogue]:
    from praatio.utilities.errors import PraatioException
    from praatio.utilities.textgrid_io import parseTextgridStr

    with parsing(source, "TextGrid", PraatioException, LookupError, AttributeError):
        tiers = [
            Tier(tier["name"], "", [Turn(None, text, _time(start), _time(end)) for start, end, text in tier["entries"]])
            for tier in parseTextgridStr(source.text.rstrip() + "\n")["tiers"]
            if tier["class"] == "IntervalTier"
        ]
    return read_tiers(source, tiers)


def _time(written: object) -> float | None:
    return seconds(str(written))
