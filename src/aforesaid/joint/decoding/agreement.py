"""Which entities a mention could belong to at all, and how well it agrees with one."""

from itertools import takewhile
from operator import mul

from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.decoding.referents import Referent
from aforesaid.joint.features import HE, IT, ME, SHE, THAT, THEY, US, YOU
from aforesaid.joint.people.labels import kind_of


def agreement(phrase: Phrase, referent: Referent) -> float:
    """The chance that one of he, she, it and they would do for both. It says nothing of "we" and "you"."""
    form = phrase.facts.form
    if ME <= form <= YOU or referent.speaker is not None:
        return 1.0
    if HE <= form <= THEY:
        return referent.agreement[form - HE] / max(referent.count, 1)
    return sum(map(mul, phrase.agreement, referent.agreement)) / max(referent.count, 1)


def may_join(phrase: Phrase, referent: Referent, speaker: str | None) -> bool:
    form = phrase.facts.form
    if referent.coordination is not None:
        return form not in (ME, HE, SHE) and not phrase.nested
    if referent.speaker is None:
        return not (referent.is_team and form == US)
    if phrase.facts.quoted:
        return form != ME or referent.speaker != speaker or _quotes_self(phrase)
    if form in (HE, SHE):
        return referent.speaker != speaker
    if form in (IT, THEY) and kind_of(referent.name) in ("team", "numbered"):
        return referent.speaker != speaker
    return form not in (US, YOU, IT, THEY, THAT)  # a "you" that gets here is impersonal


def _quotes_self(phrase: Phrase) -> bool:
    """Whether the quotation is led by a clause such as "I told him", with no other subject after the "I"."""
    lead = list(takewhile(lambda word: word != '"', phrase.before))
    return len(lead) < len(phrase.before) and "i" in lead[-5:] and not {"he", "she", "they", "you"} & set(lead[-3:])
