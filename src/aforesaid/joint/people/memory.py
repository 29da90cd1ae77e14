"""What is remembered of the latest turns."""

from dataclasses import dataclass, field

from aforesaid.core.pronouns import FIRST_PLURAL, FIRST_SINGULAR, SECOND
from aforesaid.joint.people import words as english
from aforesaid.joint.people.calls import Call, Heard
from aforesaid.joint.people.labels import LOOSE, UNKNOWN
from aforesaid.joint.people.tokens import MARKS

_MOST_TOPICS = 40
_EMPTY = english.FUNCTION_WORDS | MARKS
_FIRST = FIRST_SINGULAR | FIRST_PLURAL


@dataclass(slots=True)
class Past:
    """A turn, in JSON values. `to`, `everybody` and `outside` are probabilities."""

    speaker: str | None
    acts: list[str]
    topics: list[str]
    named: list[str]  # other participants
    strangers: list[str]  # names that were called, and are no participant's
    signed: list[str]  # such names that the speaker gave as their own
    to: dict[str, float] = field(default_factory=dict)
    everybody: float = 0.0
    outside: float = 0.0


def past_of(heard: Heard) -> Past:
    words = heard.words
    in_names = {at for call in heard.calls if call.fit != LOOSE for at in range(call.first, call.end)}
    rest = [word for at, word in enumerate(words) if at not in in_names and word not in MARKS]
    topics = list(dict.fromkeys(word[:5] for word in reversed(rest) if word not in _EMPTY))[:_MOST_TOPICS]
    named = [label for call in heard.calls if not call.own and call.fit != LOOSE for label in call.labels]
    unknown = [call for call in heard.calls if call.fit == UNKNOWN and (call.opens or call.apart)][:4]
    signs = [call for call in unknown if words[max(call.first - 2, 0) : call.first] == ["this", "is"]]
    signs = signs or [call for call in unknown if call is _caller(heard)]
    return Past(
        heard.speaker,
        _acts(heard, rest, len(topics)),
        topics,
        list(dict.fromkeys(named))[:8],
        [heard.name(call) for call in unknown if call not in signs],
        [heard.name(call) for call in signs],
    )


def _caller(heard: Heard) -> Call | None:
    """The Y of "X, Y", "X from Y" and "Y to X", where neither is known to be the speaker."""
    heading = [call for call in heard.calls[:2] if call.opens and not call.own]
    if len(heading) < 2 or heard.name(heading[0]) == heard.name(heading[1]):
        return None
    between = heard.words[heading[0].end : heading[1].first]
    return None if "and" in between else heading[0 if "to" in between or "calling" in between else 1]


def _acts(heard: Heard, rest: list[str], topics: int) -> list[str]:
    """What kind of thing it says. `rest` are the words outside names."""
    plain = [word for word in rest[:8] if word not in english.LEAD_INS and word not in english.LINKS - {"is"}]
    acts = ["empty" if topics == 0 else "short" if topics < 4 else "full" if topics < 16 else "long"]
    if "?" in heard.words[-12:] or (plain and plain[0] in english.QUESTION_WORDS and "." not in heard.words):
        acts.append("asks")
    if heard.calls and topics == 0 and not (plain and set(plain) - {"is", "over"}):
        acts.append("calls")
    if rest and (rest[0] in english.ANSWERS or "copies" in rest[:2]):
        acts.append("invites" if rest[0] == "go" else "answers")
    acts += [
        act for act, words in (("you", SECOND), ("i", _FIRST), ("audience", english.AUDIENCE)) if words & set(rest)
    ]
    return acts
