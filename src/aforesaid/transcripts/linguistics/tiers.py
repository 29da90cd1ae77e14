"""What ELAN and Praat share: tiers of timed text, of which one for each speaker holds the speech."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.joining import in_time_order, join_channels, join_cues

_SPEECH = r"words?|ort(?:ho\w*)?(?:-mau)?|te?xt?|sentences?|phrases?|utterances?|trans(?:cri\w+)?|speech|default|ref"
_OTHER = (
    r"phon(?:e|eme|etic)?s?|segments?|syll\w*|tones?|gest\w*|gaze|comments?|notes?|transl\w*|ft\w?|gloss\w*|pos|noises?"
)
_KIND = re.compile(rf"(?i)(?<![^\W_])(?:{_SPEECH}|(?P<other>{_OTHER}))(?![^\W_])")
_SILENCE = re.compile(r"sil|sp|<[^<>]{1,10}>|[#_*]")


class Tier(NamedTuple):
    name: str
    participant: str
    pieces: list[Turn]

    @property
    def speaker(self) -> str | None:
        """Without a participant, it is what the name holds besides the kind of tier: "Ana - words", "tx@Ana"."""
        return self.participant or _KIND.sub("", self.name.rpartition("@")[2]).strip(" -_.:") or None

    @property
    def could_be_speech(self) -> bool:
        return not any(kind["other"] for kind in _KIND.finditer(self.name))

    @property
    def words_per_piece(self) -> float:
        return sum(len(piece.text.split()) for piece in self.pieces) / len(self.pieces)


@contextmanager
def parsing(source: Source, format: str, *errors: type[Exception]) -> Iterator[None]:
    """Put the parser's complaint in a line of ours. `errors` are the ways in which it fails, besides the usual."""
    failures: tuple[type[Exception], ...] = (ValueError, OSError, *errors)
    try:
        yield
    except failures as error:
        cause = " ".join(str(error).split())[:150]
        raise source.error(f"it is not a whole {format} file ({cause!r}); save it again") from error


def read_tiers(source: Source, tiers: Sequence[Tier], dependent: Sequence[Tier] = ()) -> list[Dialogue]:
    """Read the tiers that the user named as the text column, or else each speaker's wordiest."""
    tiers = [tier for tier in tiers if tier.pieces]
    chosen = _named(source, [*tiers, *dependent]) if source.options.text_column else _wordiest(source, tiers)
    spoken = [
        [replace(piece, speaker=speaker) for piece in tier.pieces if not _SILENCE.fullmatch(piece.text)]
        for tier, speaker in ((tier, tier.speaker) for tier in chosen)
    ]
    if all(tier.words_per_piece == 1 for tier in chosen):
        return source.dialogue(join_channels(spoken))
    return source.dialogue(join_cues(in_time_order(piece for pieces in spoken for piece in pieces)))


def _named(source: Source, tiers: Sequence[Tier]) -> list[Tier]:
    known = {tier.name: tier for tier in tiers if tier.pieces}
    names = [name.strip() for name in (source.options.text_column or "").split(",")]
    if missing := next((name for name in names if name not in known), None):
        raise source.error(
            f"it has no tier {excerpt(missing)} with text; choose among {', '.join(map(excerpt, known))}"
        )
    return [known[name] for name in names if name]


def _wordiest(source: Source, tiers: Sequence[Tier]) -> list[Tier]:
    best: dict[str | None, Tier] = {}
    for tier in sorted(tiers, key=lambda tier: -tier.words_per_piece):
        if tier.could_be_speech:
            best.setdefault(tier.speaker, tier)
    names = [tier.name for tier in best.values()]
    if left := [tier.name for tier in tiers if tier.name not in names and tier.words_per_piece > 1]:
        sign = f"the tiers {', '.join(map(excerpt, left[:8]))} were left out, as they do not seem to be speech"
        source.doubts.append(Doubt(sign, option="text_column", value="TIER,TIER"))
    return list(best.values())
