"""Which participant a name means."""

from aforesaid.core.resolution import ENTITY_TYPES
from aforesaid.joint.decoding.phrase import Phrase
from aforesaid.joint.features import DEFINITE, NAMED
from aforesaid.joint.people.addressing import Addressing
from aforesaid.joint.people.calls import Call
from aforesaid.joint.people.labels import LOOSE, NUMBER, PART, SHORT, WHOLE, is_anonymous, kind_of, name_words
from aforesaid.joint.people.tokens import words_of

_LONGEST = 8  # words, which may be the letters of an abbreviation
_ORGANIZATION = ENTITY_TYPES.index("organization")


def label_in(phrase: Phrase, call: Call | None, addressing: Addressing, *, is_apart: bool) -> str | None:
    """`call` is the name that the turn's text has in the phrase's place."""
    if phrase.facts.form not in (NAMED, DEFINITE) or len(phrase.words) > _LONGEST:
        return None
    words = words_of(phrase.text)
    has_article = words[:1] == ("the",)
    entry = addressing.directory.entry(words) or addressing.directory.entry(words[has_article:])
    if entry is None:
        return None
    label = _likeliest(entry.labels, addressing, is_own=call is not None and call.closes and not call.opens)
    is_call = is_apart or (call is not None and call.apart)
    is_numbered = entry.fit <= SHORT and any(word.isdigit() for word in words)
    if is_numbered or (is_call and entry.fit <= SHORT):
        return label
    if is_anonymous(label) and words[has_article:] == name_words(label):
        return None  # "the doctor" and "user" are said of others too
    chance = phrase.person + phrase.types[_ORGANIZATION] * addressing.on_air
    is_capital = phrase.text[0].isupper() and bool(phrase.before)
    is_party = label == addressing.situation.now.speaker or addressing.address.of_each().get(label, 0.0) > 0.4
    in_heading = addressing.on_air and call is not None and (call.opens or call.closes)
    if has_article:
        return label if addressing.on_air and entry.fit == WHOLE and (is_call or phrase.person > 0.7) else None
    if entry.fit >= NUMBER or (entry.fit == PART and kind_of(label) in ("team", "numbered")):
        is_short_sign = is_party and (is_call or (in_heading and chance > 0.3))
        is_short_name = is_capital and phrase.text.isalpha() and chance > 0.5 and entry.fit < LOOSE
        return label if is_short_sign or (is_short_name and addressing.on_air and len(entry.labels) == 1) else None
    if phrase.nested and phrase.words[-1] != "'s" and not phrase.text[0].isupper() and phrase.person < 0.9:
        return None  # it only modifies a noun
    is_plain = entry.fit <= SHORT and (is_capital or not addressing.on_air or (in_heading and is_party))
    return label if is_plain or is_call or chance > (0.15 if phrase.text[0].isupper() else 0.4) else None


def _likeliest(labels: tuple[str, ...], addressing: Addressing, *, is_own: bool) -> str:
    """Of several who share a name: who is addressed, or else who spoke last. People seldom name themselves."""
    if len(labels) == 1:
        return labels[0]
    speaker, chances = addressing.situation.now.speaker, addressing.address.of_each()
    if speaker in labels and is_own and addressing.on_air:
        return speaker
    latest = {past.speaker: place for place, past in enumerate(addressing.situation.earlier, start=1)}
    return max(labels, key=lambda label: (label != speaker, chances.get(label, 0.0) > 0.4, latest.get(label, 0)))
