"""What radio traffic adds to the choice of an entity.

Exchanges interleave, so the latest phrase is often about another station's victim. Stations also name one thing in
different words, and seldom say "the" of something new.
"""

from collections.abc import Iterable
from math import log

from aforesaid.english import people
from aforesaid.english.function_words import INDEFINITES
from aforesaid.english.kinds import are_unlike, kin_of
from aforesaid.english.people import PERSONS
from aforesaid.joint.decoding.descriptions import description_of
from aforesaid.joint.decoding.phrase import Exchange, Phrase
from aforesaid.joint.decoding.referents import Referent
from aforesaid.joint.features import HE, ME, THEY
from aforesaid.joint.people.labels import kind_of

NEAR = 100  # words, beyond which a thing is only "far"

_MOST = 4  # entities that are considered besides the network's

# The weights until a model's own are fitted, and those that fitting is pulled towards.
ON_AIR: dict[str, dict[str, float]] = {
    "phrase on air": {
        "agreement": 0.2,
        "among others": -0.7,
        "brought up by another": -0.7,
        "brought up by owner": 1.1,
        "distance of phrase": 1.7,
        "far": -0.1,
        "in another exchange": 0.3,
        "in this exchange": 0.5,
        "kind": 1.5,
        "kind, indefinite": 0.8,
        "list": -0.4,
        "mentions": -0.6,
        "new": 0.7,
        "new bare": -0.2,
        "new indefinite": 1.8,
        "new owned": 0.3,
        "new pointing": -1.3,
        "no kin": -1.6,
        "no kin, indefinite": -1.0,
        "other head": -0.9,
        "other kind": -1.5,
        "other modifier": -1.4,
        "participant": -0.7,
        "person": 0.3,
        "person, indefinite": -0.1,
        "said as we": 0.5,
        "same description": -0.6,
        "same head": 0.9,
        "same mark": 1.0,
        "same name": 0.5,
        "same noun": -1.4,
        "same noun, indefinite": -2.5,
        "same type": 0.3,
        "short form": 0.4,
        "short form, indefinite": 0.2,
        "spoken of by addressee": 0.1,
        "spoken of by speaker": 0.5,
        "synonym": 2.0,
        "synonym, indefinite": 0.7,
        "unnamed": -0.4,
        "votes": 0.4,
    },
    "pronoun on air": {
        "agreement": 0.3,
        "among others": -1.3,
        "distance": -0.5,
        "far": -0.4,
        "in another exchange": -0.3,
        "in this exchange": 0.5,
        "list": -0.6,
        "mentions": -0.2,
        "new": 0.1,
        "other number": -0.1,
        "participant": -0.7,
        "phrase votes": 0.2,
        "said as we": -0.4,
        "same type": 1.0,
        "spoken of by addressee": 0.7,
        "spoken of by speaker": 0.3,
        "team": 0.8,
        "unnamed": -0.9,
        "votes": 0.2,
    },
}


def candidates_on_air(phrase: Phrase, exchange: Exchange, latest_first: Iterable[Referent]) -> list[int]:
    """The latest things of the phrase's kind, or for a pronoun the latest that these stations spoke of."""
    if phrase.facts.form >= ME:
        nameable = (each for each in latest_first if each.nouns or _is_team(phrase, each))
        fitting = (each for each in nameable if not exchange.stations.isdisjoint(each.latest_stations))
    else:
        fitting = (each for each in latest_first if _kinship(phrase, each))
    return [referent.id for referent, _ in zip(fitting, range(_MOST), strict=False)]


def of_new_on_air(phrase: Phrase) -> dict[str, float]:
    return {f"new {_determination(phrase)}": 1.0} if phrase.facts.form < ME else {}


def of_entity_on_air(phrase: Phrase, exchange: Exchange, referent: Referent) -> dict[str, float]:
    fit = sum(a * b for a, b in zip(phrase.types, referent.types, strict=True)) / (sum(referent.types) + 1e-6)
    features = {"same type": fit, "far": log(max(abs(phrase.facts.start - referent.latest) / NEAR, 1))}
    if referent.stations:
        shared = len(exchange.stations.intersection(referent.latest_stations))
        features["in this exchange" if shared > 1 else "in another exchange" if shared else "among others"] = 1.0
        features["spoken of by speaker"] = float(exchange.speaker in referent.stations)
        features["spoken of by addressee"] = float(any(label in referent.stations for label in exchange.addressees))
        if exchange.owner is not None:
            features["brought up by owner" if exchange.owner == referent.stations[0] else "brought up by another"] = 1.0
    if _is_team(phrase, referent):
        features["team"] = 1.0
    if HE <= phrase.facts.form <= THEY and referent.nouns:
        features["other number"] = float((phrase.facts.form == THEY) != any(map(_is_plural, referent.nouns)))
    if phrase.facts.form < ME:
        kinship = _kinship(phrase, referent)
        features[f"{kinship or 'no kin'}{', indefinite' * (_determination(phrase) == 'indefinite')}"] = 1.0
        if _is_other_kind(phrase, referent):
            features["other kind"] = 1.0
    return features


def _is_team(phrase: Phrase, referent: Referent) -> bool:
    """Whether it is a station that the phrase can call "they"."""
    is_station = referent.is_team or (referent.speaker is not None and kind_of(referent.name) == "team")
    return is_station and phrase.facts.form == THEY


def _is_plural(noun: str) -> bool:
    return noun in people.COLLECTIVES | people.TEAMS or (noun.endswith("s") and noun[-2:] not in ("ss", "us"))


def _determination(phrase: Phrase) -> str:
    description = description_of(phrase.text)
    opener, first = description.opener, "".join(description.modifiers[:1])
    if opener in INDEFINITES or (not opener and first.isdigit()):  # "one passenger"
        return "indefinite"
    return "bare" if not opener else "definite" if opener == "the" else "pointing" if opener[:2] == "th" else "owned"


def _kinship(phrase: Phrase, referent: Referent) -> str | None:
    if referent.speaker is not None or not referent.nouns:
        return None
    description = description_of(phrase.text)
    if description.head in referent.nouns:
        return "same noun"
    is_short = description.head in referent.marks.values() or description.head in referent.modifiers
    if is_short and phrase.text[0].isalpha() and phrase.facts.start - referent.latest < 3 * NEAR:
        return "short form"  # "Six" for Level 6, "the dragon" for the dragon float
    kin = kin_of(description.head)
    if relations := {kin[noun] for noun in referent.nouns if noun in kin}:
        return max(relations)
    if any(_is_compound(*sorted((description.head, noun), key=len)) for noun in referent.nouns):
        return "kind"
    is_person = referent.types[0] == max(referent.types) and referent.agreement[-1] < referent.count / 2
    is_called_so = description.head in PERSONS or (phrase.person > 0.5 and not PERSONS.isdisjoint(referent.nouns))
    return "person" if is_person and is_called_so else None


def _is_compound(short: str, long: str) -> bool:
    """A lifeboat is a boat."""
    return 3 < len(short) < len(long) - 2 and long.endswith(short)


def _is_other_kind(phrase: Phrase, referent: Referent) -> bool:
    """Whether the entity's first noun rules the phrase out, whatever wider word has been said of it since."""
    head = description_of(phrase.text).head
    return phrase.person < 0.5 and any(are_unlike(head, noun) for noun in referent.nouns[:1])
