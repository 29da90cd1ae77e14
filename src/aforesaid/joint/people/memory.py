"""What is remembered of the latest turns."""

from dataclasses import dataclass, field

from aforesaid.english import people, radio, talk
from aforesaid.english.function_words import QUESTION_OPENERS
from aforesaid.english.pronouns import FIRST_PLURAL, FIRST_SINGULAR, SECOND
from aforesaid.joint.people.calls import Call, Heard
from aforesaid.joint.people.labels import LOOSE, UNKNOWN
from aforesaid.joint.people.tokens import MARKS

_MOST_TOPICS = 24
_EMPTY = talk.STOCK_WORDS | MARKS
_BEFORE_THE_POINT = talk.LEAD_INS | radio.LINKS - {"is"}
_PERSONS = (("you", SECOND), ("i", FIRST_SINGULAR | FIRST_PLURAL), ("audience", people.AUDIENCE))


@dataclass(slots=True)
class Past:
    """A turn, in JSON values. `to`, `everybody` and `outside` are probabilities."""

    speaker: str | None
    acts: list[str]
    topics: list[str]
    named: list[str] = field(default_factory=list)  # other participants
    strangers: list[str] = field(default_factory=list)  # names that it calls, and that are no participant's
    signed: list[str] = field(default_factory=list)  # such names that the speaker gave as their own
    to: dict[str, float] = field(default_factory=dict)
    everybody: float = 0.0
    outside: float = 0.0

    def is_answered_by(self, reply: "Past", *, is_pair: bool) -> bool:
        """Whether `reply` shows its speaker to be the one stranger whom this turn calls."""
        if reply.signed:
            return not set(reply.signed).isdisjoint(self.strangers)
        if len(set(self.strangers)) > 1 or (reply.named and self.speaker not in reply.named):
            return False
        signs = {"answers", "invites", "i", "you"} if is_pair else {"answers", "invites"}
        return "asks" in self.acts or not signs.isdisjoint(reply.acts)


def past_of(heard: Heard) -> Past:
    words = heard.words
    calls = [call for call in heard.calls if call.fit != LOOSE]
    if calls:
        in_names = {at for call in calls for at in range(call.first, call.end)}
        words = [word for at, word in enumerate(words) if at not in in_names]
    topics = list({word[:5]: None for word in reversed(words) if word not in _EMPTY})[:_MOST_TOPICS]
    past = Past(heard.speaker, _acts(heard, words, len(topics)), topics)
    if calls:
        past.named = list(dict.fromkeys(label for call in calls if not call.own for label in call.labels))[:8]
        caller = _caller(heard) if heard.follows_procedure else None
        for call in [call for call in calls if call.fit == UNKNOWN and (call.opens or call.apart)][:4]:
            is_signed = heard.words[max(call.first - 2, 0) : call.first] == ["this", "is"] or call is caller
            (past.signed if is_signed else past.strangers).append(heard.name(call))
    return past


def _caller(heard: Heard) -> Call | None:
    """The Y of "X, Y", "X from Y" and "Y to X", where neither is known to be the speaker."""
    heading = [call for call in heard.calls[:2] if call.opens and not call.own]
    if len(heading) < 2 or heard.name(heading[0]) == heard.name(heading[1]):
        return None
    between = heard.words[heading[0].end : heading[1].first]
    return None if "and" in between else heading[0 if "to" in between or "calling" in between else 1]


def _acts(heard: Heard, rest: list[str], topics: int) -> list[str]:
    """What kind of thing it says, after how much. `rest` is what stands outside names."""
    opening = [word for word in rest[:8] if word not in MARKS] or [""]
    first = next((word for word in opening if word not in _BEFORE_THE_POINT), "")
    acts = ["empty" if topics == 0 else "short" if topics < 4 else "full" if topics < 16 else "long"]
    if "?" in rest[-12:] or (first in QUESTION_OPENERS and "." not in rest):
        acts.append("asks")
    if heard.calls and topics == 0 and first in ("", "is", "over"):
        acts.append("calls")
    if opening[0] in talk.ANSWERS or "copies" in opening[:2]:
        acts.append("invites" if opening[0] == "go" else "answers")
    return acts + [act for act, words in _PERSONS if not words.isdisjoint(rest)]
