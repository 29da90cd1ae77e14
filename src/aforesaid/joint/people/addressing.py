"""Following who speaks to whom, a turn at a time and in bounded memory."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from aforesaid.core.dialogue import Turn
from aforesaid.joint.people.calls import Heard, hear
from aforesaid.joint.people.chooser import Chooser, shipped
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.people.features import Option, Situation, options_of, sentence_around
from aforesaid.joint.people.labels import UNKNOWN, kind_of
from aforesaid.joint.people.memory import Past, past_of

REMEMBERED = 20  # turns
AHEAD = 3  # turns that a whole dialogue looks ahead

_REMEMBERED_IN_TALK = 8  # where exchanges do not interleave
_LEAST = 0.4  # probability of addressees that are given at all
_BACKCHANNEL = 0.8  # that "mm-hmm" is said to whoever last said something
_FADING = 0.97  # of the signs of radio procedure, with each turn


class Address(NamedTuple):
    """Each option for a turn's addressees, with its probability."""

    options: Sequence[Option]
    probabilities: Sequence[float]

    def likeliest(self, kind: str | None = None) -> tuple[Option, float]:
        pairs = zip(self.options, self.probabilities, strict=True)
        return max((pair for pair in pairs if pair[0].kind == kind) if kind else pairs, key=itemgetter(1))

    def of_kind(self, kind: str) -> float:
        return sum([each for option, each in zip(self.options, self.probabilities, strict=True) if option.kind == kind])

    def of_each(self) -> dict[str, float]:
        """That a participant is addressed, alone or in a group."""
        chances: dict[str, float] = {}
        for option, probability in zip(self.options, self.probabilities, strict=True):
            for label in option.labels:
                chances[label] = chances.get(label, 0.0) + probability
        return chances


@dataclass
class Traffic:
    """The conversation so far, in JSON values."""

    earlier: list[Past] = field(default_factory=list)
    procedure: float = 0.0


class Addressing:
    """`turns` is the whole dialogue, if it is known. Then `begin` looks a few turns ahead."""

    def __init__(
        self,
        directory: Directory,
        traffic: Traffic | None = None,
        turns: Sequence[Turn] | None = None,
        chooser: Chooser | None = None,
    ) -> None:
        self.directory = directory
        self.traffic = traffic or Traffic()
        self._turns = turns
        self._chooser = chooser
        self._ahead: dict[int, tuple[Heard, Past]] = {}
        self._by_sentence: dict[int, Address] = {}
        self.situation = Situation(Heard(None, [], [], []), Past(None, [], []), (), None, directory, False)
        self.address = _certain(None)

    @property
    def on_air(self) -> bool:
        """Whether this is radio traffic, by its procedure or by its speakers' labels."""
        return self.situation.on_air

    def enrol(self, label: str) -> str | None:
        """As `Directory.add`. Calls to this speaker, from before they were known, count from now on."""
        is_new = label not in self.directory.names
        listed = self.directory.add(label)
        for past in self.traffic.earlier if is_new else ():
            entries = (self.directory.entry(tuple(name.split())) for name in past.strangers)
            if any(entry and label in entry.labels for entry in entries):
                past.to[label], past.outside = past.outside, 0.0
            if listed in past.to:
                past.to[label] = past.to.pop(listed or "")
        return listed

    def learn(self, label: str, name: str) -> None:
        self.directory.learn(label, name)
        self._ahead = {}

    def begin(self, index: int, turn: Turn) -> None:
        """Take the next turn, whose speaker is enrolled."""
        traffic = self.traffic
        heard, now = self._ahead.get(index) or self._heard(turn)
        following = None
        if self._turns is not None:
            later = range(index + 1, min(index + 1 + AHEAD, len(self._turns)))
            self._ahead = {each: self._ahead.get(each) or self._heard(self._turns[each]) for each in later}
            following = [past for _, past in self._ahead.values()]
        traffic.procedure = round(_FADING * traffic.procedure + heard.follows_procedure, 3)
        on_air = traffic.procedure > 0.5 or 2 * self.directory.teams >= max(len(self.directory.names), 3)
        earlier = traffic.earlier if on_air else traffic.earlier[-_REMEMBERED_IN_TALK:]
        self.situation = Situation(heard, now, earlier, following, self.directory, on_air)
        self._by_sentence = {}
        self.note(self._weigh(None))
        traffic.earlier = [*traffic.earlier[1 - REMEMBERED :], now]

    def note(self, address: Address) -> None:
        """Take this as the current turn's."""
        self.address, now = address, self.situation.now
        now.to = {label: round(each, 2) for label, each in sorted(address.of_each().items()) if each > 0.1}
        now.everybody, now.outside = (round(address.of_kind(kind), 2) for kind in ("everybody", "outside"))

    def addressees(self) -> tuple[str, ...]:
        """Those of the current turn, or none where no answer is likely enough."""
        option, probability = self.address.likeliest()
        if option.kind == "one" and probability > 0.5:
            return option.labels
        others = [label for label in self.directory.names if label != self.situation.now.speaker]
        chances: dict[frozenset[str], float] = {}
        for option, probability in zip(*self.address, strict=True):
            labels = frozenset(others if option.kind == "everybody" else option.labels)
            chances[labels] = chances.get(labels, 0.0) + probability
        best = max(chances, key=chances.__getitem__)
        return tuple(label for label in others if label in best) if chances[best] >= _LEAST else ()

    def of_you(self, offset: int) -> Address:
        """Whom the "you" at this character of the current turn is said to. A long turn may change its addressee."""
        focus = self.focus_at(offset)
        if focus is None:
            return self.address
        start = sentence_around(self.situation.heard.words, focus).start
        if start not in self._by_sentence:
            self._by_sentence[start] = self._weigh(focus)
        return self._by_sentence[start]

    def focus_at(self, offset: int) -> int | None:
        """The word there, or None if the turn is too short for it to matter."""
        heard = self.situation.heard
        at = max(bisect_right(heard.places, offset, key=lambda place: place.start()) - 1, 0)
        is_plain = len(heard.words) < 30 and len(self.situation.now.named) < 2
        return None if is_plain or len(sentence_around(heard.words, at)) == len(heard.words) else at

    def _heard(self, turn: Turn) -> tuple[Heard, Past]:
        heard = hear(turn, self.directory)
        return heard, past_of(heard)

    def _weigh(self, focus: int | None) -> Address:
        if (plain := self._plain()) is not None:
            return plain
        shared, options = options_of(self.situation, focus)
        chooser = self._chooser or shipped()
        address = Address(options, chooser.probabilities(shared, [option.features for option in options]))
        return _certain(None) if self._is_unanswered(address) else address

    def _is_unanswered(self, address: Address) -> bool:
        """Whether the turn calls someone by a name, and nothing shows the likeliest voice to be theirs."""
        heard, now, _, following, directory, on_air = self.situation
        if on_air or not now.strangers or not any(call.opens and call.fit == UNKNOWN for call in heard.calls):
            return False
        option, _ = address.likeliest()
        if option.kind != "one" or kind_of(label := option.labels[0]) != "voice" or directory.names[label]:
            return False
        reply = following[0] if following and following[0].speaker == label else None
        return reply is None or not now.is_answered_by(reply, is_pair=len(directory.names) == 2)

    def _plain(self) -> Address | None:
        """The answer where there is nothing to weigh."""
        heard, now, earlier, *_ = self.situation
        if now.speaker is None:
            return None if now.named else _certain(None)
        if now.acts[0] == "empty" and len(heard.words) < 5 and not (heard.calls or self.on_air or "asks" in now.acts):
            said = (past.speaker for past in reversed(earlier) if past.acts[0] != "empty")
            if (holder := next(said, None)) not in (None, now.speaker) and "you" not in now.acts:
                return _certain(holder, _BACKCHANNEL)
        if len(self.directory.names) > 2 or any(call.fit == UNKNOWN and call.opens for call in heard.calls):
            return None
        other = next((label for label in self.directory.names if label != now.speaker), None)
        own = next((past for past in reversed(earlier) if past.speaker == now.speaker), None)
        is_public = "audience" in now.acts or (own is not None and own.everybody > 0.3)
        return None if other is not None and (is_public or self.on_air) else _certain(other)


def _certain(label: str | None, probability: float = 1.0) -> Address:
    return Address([Option("outside", (), []) if label is None else Option("one", (label,), [])], [probability])
