"""Praat's TextGrid, in its long and short text forms."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.linguistics.tiers import Tier, parsing, read_tiers
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    return source.opening[0].startswith('File type = "ooTextFile')


def read(source: Source) -> list[Dialogue]:
    from rustling.textgrid import IntervalTier, TextGrid

    with parsing(source, "TextGrid"):
        [parsed] = TextGrid.from_strs([source.text], parallel=False).tiers()
    tiers = [
        Tier(
            tier.name,
            "",
            [Turn(None, part.text.strip(), part.xmin, part.xmax) for part in tier.intervals if part.text.strip()],
        )
        for tier in parsed
        if isinstance(tier, IntervalTier)
    ]
    return read_tiers(source, tiers)
