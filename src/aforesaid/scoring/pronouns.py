"""The share of third-person pronouns that lead to the right phrase, which is what users see and CoNLL F1 hides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from aforesaid.core.dialogue import Span
from aforesaid.core.errors import InputError
from aforesaid.core.resolution import Mention, Resolution
from aforesaid.english.pronouns import PRONOUNS, THIRD
from aforesaid.scoring.pairing import paired, same_text

Outcome = Literal["right", "wrong", "unlinked", "non_referring", "undetected"]


@dataclass(frozen=True, slots=True)
class PronounRecord:
    """One pronoun of the key. `gold` are the earlier full phrases of its chain, and `chosen` is the response's.

    It is "unlinked" if its predicted entity has no earlier full phrase, and "undetected" if it is no mention at all.
    """

    document: str
    pronoun: Mention
    gold: tuple[Mention, ...]
    chosen: Mention | None
    outcome: Outcome


@dataclass(frozen=True)
class PronounAccuracy:
    records: tuple[PronounRecord, ...]

    @property
    def total(self) -> int:
        return len(self.records)

    @property
    def right(self) -> int:
        return sum(record.outcome == "right" for record in self.records)

    @property
    def share(self) -> float:
        """In percent."""
        return 100 * self.right / self.total if self.records else 0.0

    def to_dict(self) -> dict[str, Any]:
        return {"share": round(self.share, 2), "right": self.right, "total": self.total}


def pronoun_accuracy(keys: Sequence[Resolution], responses: Sequence[Resolution]) -> PronounAccuracy:
    """Judge each form of he, she, it and they that has an earlier full phrase in its gold chain.

    One is right if the latest earlier full phrase of its predicted entity overlaps such a gold phrase by half. Spans
    are compared by character, so a response needs the key's text but not its tokens.
    """
    return PronounAccuracy(tuple(each for pair in paired(keys, responses) for each in pronoun_records(*pair)))


def pronoun_records(key: Resolution, response: Resolution) -> list[PronounRecord]:
    if not same_text(key, response):
        raise InputError(f"{key.id}: the response's text is not the key's; resolve the key's own turns")
    predicted = {mention.span: mention for mention in response.mentions}
    records = []
    for pronoun in key.mentions:
        if pronoun.text.lower() not in THIRD or not (gold := _earlier_phrases(key, pronoun)):
            continue
        answer = predicted.get(pronoun.span)
        phrases = _earlier_phrases(response, answer) if answer else ()
        chosen = phrases[-1] if phrases else None
        outcome: Outcome
        if chosen:
            outcome = "right" if any(overlap_by_half(chosen.span, phrase.span) for phrase in gold) else "wrong"
        else:
            outcome = "undetected" if answer is None else "non_referring" if answer.entity is None else "unlinked"
        records.append(PronounRecord(key.id, pronoun, gold, chosen, outcome))
    return records


def overlap_by_half(one: Span, other: Span) -> bool:
    """Whether the characters that they share are at least half of the characters that they cover."""
    shared = min(one.end, other.end) - max(one.start, other.start)
    return one.turn == other.turn and 2 * shared >= max(one.end, other.end) - min(one.start, other.start)


def _earlier_phrases(result: Resolution, pronoun: Mention) -> tuple[Mention, ...]:
    """The mentions of its entity that start before it and are not bare pronouns."""
    if pronoun.entity is None:
        return ()
    earlier = (result.mentions[id] for id in result.entities[pronoun.entity].mentions if id < pronoun.id)
    return tuple(mention for mention in earlier if mention.text.lower() not in PRONOUNS)
