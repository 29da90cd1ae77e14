"""ELAN's annotation documents (.eaf). Times are in milliseconds."""

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.linguistics.tiers import Tier, parsing, read_tiers
from aforesaid.transcripts.source import Source


def matches(source: Source) -> bool:
    return source.opening[0].startswith("<") and b"<ANNOTATION_DOCUMENT" in source.utf8[:2000]


def read(source: Source) -> list[Dialogue]:
    from rustling.elan import ELAN

    with parsing(source, "ELAN"):
        [parsed] = ELAN.from_strs([source.text], parallel=False).tiers()
    tiers = {}
    for name, tier in parsed.items():
        notes = (note for note in tier.annotations if note.value.strip())
        pieces = [Turn(None, note.value.strip(), _seconds(note.start_time), _seconds(note.end_time)) for note in notes]
        tiers[name] = Tier(name, tier.participant, pieces)
    tops = []
    for name in (name for name, tier in parsed.items() if tier.parent_id is None):
        # A top tier may only number the utterances, and leave their words to one below it.
        below = [tiers[child] for child in parsed[name].child_ids or () if child in tiers and tiers[child].pieces]
        is_index = all(" " not in piece.text and piece.text[-1].isdigit() for piece in tiers[name].pieces)
        words = next((tier for tier in below if tier.could_be_speech), None) if is_index else None
        tops.append(words._replace(participant=words.participant or tiers[name].participant) if words else tiers[name])
    return read_tiers(source, tops, list(tiers.values()))


def _seconds(time: int | None) -> float | None:
    return None if time is None else time / 1000
