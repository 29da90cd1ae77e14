"""What the earlier turns say of each station, as features of the speaker's choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aforesaid.joint.people.memory import Past

_AGES = (1, 1, 2, 3, 4, 4, 5, 5, 5)  # the bucket of each distance in turns; the rest share one
_NOTHING: frozenset[str] = frozenset()


@dataclass(slots=True)
class _Station:
    features: list[str] = field(default_factory=list)
    spoke: int = 0
    was_addressed: float = 0.0
    with_speaker: float = 0.0
    topics: frozenset[str] = _NOTHING  # of this turn, in what it said or was told
    to_speaker: bool = False  # these two are set once the latest such turn is found
    from_speaker: bool = False


class History:
    """`shared` are the features of no one station. `group` is whom the speaker last addressed."""

    def __init__(self, now: Past, earlier: Sequence[Past]) -> None:
        self.shared = [] if earlier else ["first turn"]
        self.group: list[str] = []
        self.latest: list[str] = []  # the other speakers, the latest first
        self._now, self._turns, self._own_turns = now, len(earlier), 0
        self._stations: dict[str, _Station] = {}
        self._has_caller = self._has_weighty = False
        topics = frozenset(now.topics)
        for distance, past in enumerate(reversed(earlier), start=1):
            age = _AGES[distance] if distance < len(_AGES) else 6
            common = topics.intersection(past.topics) if topics else _NOTHING
            for label, probability in past.to.items():
                self._station(label).was_addressed += probability
            if past.speaker == now.speaker:
                self._own_turn(past, age, common)
            elif past.speaker is not None:
                self._their_turn(past, past.speaker, age, common)
        if earlier:
            self._last_turn(earlier[-1])
        self._most_topics = max([len(each.topics) for each in self._stations.values()], default=0)
        self._most_addressed = max([each.was_addressed for each in self._stations.values()], default=0.0)

    def of_station(self, label: str) -> list[str]:
        station, turns = self._station(label), self._turns + 2
        return [
            *station.features,
            f"speaks {int(8 * station.spoke / turns)}" if station.spoke else "silent",
            f"is addressed {int(8 * station.was_addressed / turns)}",
            "busiest" if 0 < station.was_addressed == self._most_addressed else "less busy",
            f"partner {min(int(2 * station.with_speaker / (self._own_turns + 1) + 0.6), 4)}",
            f"topic {min(len(station.topics), 3)} {len(station.topics) == self._most_topics}",
        ]

    def _station(self, label: str) -> _Station:
        return self._stations.get(label) or self._stations.setdefault(label, _Station())

    def _last_turn(self, past: Past) -> None:
        is_own = past.speaker == self._now.speaker
        self.shared += [f"after {act}" for act in past.acts]
        self.shared.append(f"after a turn to {_target(past, self._now.speaker)} {is_own}")
        for label in past.named:
            self._station(label).features.append("just named")
        for label, probability in past.to.items():
            if probability > 0.4 and not is_own:
                self._stations[label].features.append("just addressed by another")

    def _own_turn(self, past: Past, age: int, common: frozenset[str]) -> None:
        if not self._own_turns:
            self.shared += [f"own last to {_target(past, None)}", f"own last {age}"]
            self.shared += [f"own last {act}" for act in past.acts if act in ("asks", "calls", "audience")]
            self.group = sorted([label for label, probability in past.to.items() if probability > 0.5])
        for label, probability in past.to.items():
            station = self._stations[label]
            station.with_speaker += probability
            if probability > 0.3 and not station.from_speaker:
                station.from_speaker = True
                told = "told earlier" if self._own_turns else "told last"
                station.features += [
                    f"{told} {'surely' if probability > 0.7 else 'maybe'}",
                    f"{told} {'and heard since' if station.spoke else 'and waiting'}",
                    f"told {age}",
                    f"told shares {min(len(common), 2)}",
                ]
            if common and probability > 0.5:
                station.topics |= common
        self._own_turns += 1

    def _their_turn(self, past: Past, label: str, age: int, common: frozenset[str]) -> None:
        now, station = self._now, self._station(label)
        features, probability = station.features, past.to.get(now.speaker or "", 0.0)
        if not station.spoke:
            self.latest.append(label)
            spoke = f"spoke to {_target(past, now.speaker)}"
            features += [f"rank {min(len(self.latest), 4)}", f"spoke {age}", f"shares {min(len(common), 3)}"]
            features += [spoke, spoke + (" before" if self._own_turns else " since")]
            features += [f"did {act}" for act in past.acts]
        if not self._has_weighty and past.acts[0] != "empty":
            self._has_weighty = True
            features.append("last to say something")
        if probability > 0.3 and not station.to_speaker:
            called = "called, and " + ("answered" if station.from_speaker else "passed" if self._own_turns else "open")
            features += [f"{called} {probability > 0.7}", f"called {age}", f"called latest {not self._has_caller}"]
            features += [f"{called} {act}" for act in past.acts]
            station.to_speaker = self._has_caller = True
        if now.strangers and not set(now.strangers).isdisjoint(past.signed + past.strangers):
            features.append("calls so too" if set(now.strangers).isdisjoint(past.signed) else "signs so")
        station.spoke += 1
        station.with_speaker += probability
        if common:
            station.topics |= common


def _target(past: Past, speaker: str | None) -> str:
    if past.to.get(speaker or "", 0.0) > 0.4:
        return "speaker"
    return "everybody" if past.everybody > 0.4 else "outside" if past.outside > 0.4 else "another"
