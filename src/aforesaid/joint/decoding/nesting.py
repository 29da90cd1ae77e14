"""What grammar says about one mention inside another."""

from collections.abc import Sequence

from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.features import ME


def in_order_of_decision(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Text order, but "her" comes before "her mother": the owner is the easier of the two, and rules an entity out."""
    ordered: list[Phrase] = []
    for phrase in phrases:
        before_owned = phrase.owns and ordered[-1].kind == "referring"
        ordered.insert(len(ordered) - before_owned, phrase)
    return ordered


def must_differ(phrase: Phrase, decided: Phrase) -> bool:
    """Whether the two are an owner and what it owns, or a part and its whole, as in "some of them"."""
    own, other = phrase.facts, decided.facts
    if own.start == other.start:
        return (decided.owns and other.end < own.end) or (phrase.owns and own.end < other.end)
    return own.end == other.end and own.form >= ME and phrase.before[-1:] == ["of"] and not _is_all(decided)


def repeats(phrase: Phrase, decided: Phrase) -> bool:
    """Whether it is only a part of that mention of its own entity, as "Nina" is of "Hurricane Nina"."""
    is_inside = decided.facts.start <= phrase.facts.start and phrase.facts.end <= decided.facts.end
    return is_inside and phrase.facts.form < ME and not phrase.given and not phrase.owns


def _is_all(phrase: Phrase) -> bool:
    return phrase.words[0] in ("all", "both", "the")
