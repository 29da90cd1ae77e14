"""The options for a turn's addressees, and what speaks for each. A feature is a string, and is there or not."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from aforesaid.joint.people import words as english
from aforesaid.joint.people.calls import Call, Heard
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.people.labels import LOOSE, SHORT, kind_of, name_words
from aforesaid.joint.people.memory import Past
from aforesaid.joint.people.tokens import MARKS, STOPS

_MOST_CANDIDATES = 10  # besides those who are named
_MOST_CALLS = 8  # in one turn: its first and its last, or those around the focus
_AGES = (1, 2, 3, 4, 6, 9)
_CLASSES = {
    word: name
    for name, words in (
        ("preposition", english.PREPOSITIONS),
        ("verb", english.THIRD_PERSON_VERBS),
        ("asking", english.QUESTION_WORDS - {"is", "does"}),
        ("taking", english.TAKING_A_PERSON),
        ("determiner", english.DETERMINERS),
        ("lead-in", english.LEAD_INS),
        ("procedure", english.PROCEDURE),
    )
    for word in words
}


class Option(NamedTuple):
    """`kind` is one, group, everybody or outside. The last is someone who is not known, or nobody."""

    kind: str
    labels: tuple[str, ...]
    features: list[str]


class Situation(NamedTuple):
    """A turn in its conversation. `following` is None where nothing can be known of later turns."""

    heard: Heard
    now: Past
    earlier: Sequence[Past]
    following: Sequence[Past] | None
    directory: Directory
    on_air: bool


def options_of(situation: Situation, focus: int | None = None) -> tuple[list[str], list[Option]]:
    """The features that all options share, and the options. `focus` is a "you", if only its sentence is asked about."""
    heard, now = situation.heard, situation.now
    sentence = None if focus is None else sentence_around(heard.words, focus)
    calls = [(call, list(_of_call(heard, call, sentence))) for call in _weighed_calls(heard.calls, focus)]
    history = _History.of(now, situation.earlier)
    options = []
    for label in _candidates(situation, [call for call, _ in calls]):
        features = ["one", *_of_label(label, "their"), *history.of_station(label), *_of_later(situation, label)]
        features += [feature for call, its in calls if label in call.labels for feature in its]
        options.append(Option("one", (label,), features))
    options += _groups(situation, calls, history)
    options.append(Option("everybody", (), ["everybody", *(f"everybody: {cue}" for cue in _audience(heard))]))
    strange = [feature for call, its in calls if not call.labels for feature in its]
    options.append(Option("outside", (), ["outside", *strange, *(f"outside: {cue}" for cue in _audience(heard))]))
    shared = [*_of_turn(situation, [call for call, _ in calls]), *history.shared]
    if focus is not None and sentence is not None:
        shared += _of_focus(heard.words, focus, sentence)
    return shared, options


def sentence_around(words: Sequence[str], at: int) -> range:
    """It looks no further than a long sentence reaches."""
    first = next((each + 1 for each in range(at - 1, max(at - 80, -1), -1) if words[each] in STOPS), max(at - 79, 0))
    limit = min(at + 80, len(words))
    return range(first, next((each + 1 for each in range(at, limit) if words[each] in STOPS), limit))


def _weighed_calls(calls: list[Call], focus: int | None) -> list[Call]:
    if len(calls) <= _MOST_CALLS:
        return calls
    half = _MOST_CALLS // 2
    if focus is None:
        return calls[:half] + calls[-half:]
    middle = bisect_left(calls, focus, key=lambda call: call.first)
    return calls[max(middle - half, 0) : middle + half]


def _candidates(situation: Situation, calls: Sequence[Call]) -> list[str]:
    near = [past.speaker for past in (*reversed(situation.earlier), *(situation.following or ()))]
    labels = dict.fromkeys([*near, *islice(situation.directory.names, _MOST_CANDIDATES)])
    likely = [*islice(labels, _MOST_CANDIDATES), *(label for call in calls for label in call.labels)]
    return [label for label in dict.fromkeys(likely) if label is not None and label != situation.now.speaker]


def _of_label(label: str, whose: str) -> list[str]:
    return [f"{whose} kind {kind_of(label)}", *(f"{whose} label {word}" for word in name_words(label) if word in _HUBS)]


_HUBS = english.TEAMS | english.ROLES | english.ADDRESS_TERMS | {"commander", "leader", "flight", "court", "manager"}


def _of_turn(situation: Situation, calls: Sequence[Call]) -> Iterator[str]:
    heard, following = situation.heard, situation.following
    words = [word for word in heard.words[:8] if word not in MARKS]
    yield from (f"first {word}" for word in words[:1])
    yield from (f"early {word}" for word in words[1:4] if word in english.FUNCTION_WORDS)
    yield from (f"act {act}" for act in situation.now.acts)
    yield from _of_label(heard.speaker or "", "own")
    yield f"participants {min(len(situation.directory.names), 5)}"
    yield "on air" if situation.on_air else "off air"
    yield "live" if following is None else "last turn" if not following else "whole"
    for call in calls:
        whose = "own" if call.own else "other" if call.labels else "stranger"
        if call.fit != LOOSE:
            yield f"has {whose} {'opening' if call.opens else 'apart' if call.apart else 'inside'}"
    if following:
        yield from (f"next act {act}" for act in following[0].acts)
        if following[0].speaker == heard.speaker:
            yield "goes on"


def _of_focus(words: Sequence[str], focus: int, sentence: range) -> Iterator[str]:
    yield "focus"
    yield "focus first" if sentence.start < 4 else "focus later"
    yield "focus last" if sentence.stop > len(words) - 4 else "focus earlier"
    yield f"focus ends {words[sentence.stop - 1] == '?'}"
    yield from (f"you {word}" for word in words[focus + 1 : focus + 2])
    yield from (f"{word} you" for word in words[max(focus - 1, 0) : focus])


def _audience(heard: Heard) -> set[str]:
    """Words such as "all stations" and "you guys", with their neighbours."""
    words, cues = heard.words, set()
    for at in [at for at, word in enumerate(words) if word in english.AUDIENCE][:6]:
        before, after = words[at - 1] if at else "^", words[at + 1] if at + 1 < len(words) else "."
        place = "opening" if at < 3 else "closing" if after in STOPS else "inside"
        cues |= {words[at], place, f"{words[at]} {place}", f"{before} {words[at]}", f"{words[at]} {after}"}
    return cues


def _of_call(heard: Heard, call: Call, sentence: range | None) -> Iterator[str]:
    """Its neighbours are taken without marks, so that typed speech teaches recognised speech."""
    words = heard.words
    left, right = _neighbours(heard, call, -1), _neighbours(heard, call, 1)
    yield from ("named", f"fit {call.fit}", f"left {left[0]}", f"right {right[0]}")
    yield from (f"left {left[1]} {left[0]}", f"right {right[0]} {right[1]}")
    before, after = (word if word.isupper() else _CLASSES.get(word, "word") for word in (left[0], right[0]))
    yield from (f"after a {before}", f"before a {after}", f"between {before} {after}")
    yield f"place {call.opens} {call.closes} {call.apart}"
    yield f"fit {min(call.fit, 2) if call.fit < 3 else call.fit} {'call' if call.opens or call.apart else 'clause'}"
    marked = call.first > 0 and words[call.first - 1] in MARKS, call.end < len(words) and words[call.end] in MARKS
    yield f"marks {marked[0]} {marked[1]}"
    if heard.places[0][0][0].isupper():
        yield f"capital {heard.is_capitalised(call)}"
    if call.own or len(call.labels) > 1:
        yield "shared with speaker" if call.own else "shared"
    if sentence is not None:
        where = "in" if call.first in sentence else "before" if call.first < sentence.start else "after"
        yield f"{where} focus {call.apart}"


def _neighbours(heard: Heard, call: Call, step: int) -> list[str]:
    """The two next words or names on one side."""
    found: list[str] = []
    at = call.first - 1 if step < 0 else call.end
    while len(found) < 2 and 0 <= at < len(heard.words):
        other = heard.calls[bisect_right(heard.calls, at, key=lambda each: each.first) - 1]
        if other.first <= at < other.end and other.fit != LOOSE:
            found.append("OWN" if other.own else "OTHER")
            at = other.first if step < 0 else other.end - 1
        elif heard.words[at] not in MARKS:
            found.append(heard.words[at])
        at += step
    return [*found, "END", "END"]


def _of_later(situation: Situation, label: str) -> Iterator[str]:
    now = situation.now
    others = [past for past in situation.following or () if past.speaker != now.speaker]
    for place, past in enumerate(others):
        if past.speaker == label:
            yield f"speaks next {place}"
            yield from (f"then {act}" for act in past.acts if act in ("answers", "invites", "empty", "i"))
            if past.named:
                yield "then names speaker" if now.speaker in past.named else "then names another"
            yield f"then shares {min(len(set(past.topics).intersection(now.topics)), 2)}"
            if not set(now.strangers).isdisjoint(past.signed):
                yield "signs so"
            return


def _groups(situation: Situation, calls: list[tuple[Call, list[str]]], history: "_History") -> Iterator[Option]:
    heard = situation.heard
    named = [(call, its) for call, its in calls if len(call.labels) == 1 and not call.own and call.fit != LOOSE]
    groups: dict[tuple[str, ...], list[str]] = {}

    def offer(reason: str, members: Sequence[tuple[Call, list[str]]]) -> None:
        labels = tuple(dict.fromkeys(call.labels[0] for call, _ in members))
        if len(labels) > 1:
            (last, its), (before, _) = members[-1], members[-2]
            gap = [word for word in heard.words[before.end : last.first] if word not in MARKS]
            joint = " ".join(gap) if len(gap) < 2 else "far"
            features = [f"group by {joint}", *(f"group {each}" for each in its if each.startswith(("before a", "pl")))]
            groups.setdefault(labels, ["group", *features]).append(f"group {reason}")

    offer("opening", [each for each in named if each[0].opens])
    offer("apart", [each for each in named if each[0].apart])
    offer("named", [each for each in named if each[0].fit <= SHORT or each[0].opens])
    for reason, labels in (("again", history.group), ("latest", history.latest[:2])):
        if len(labels) > 1 and (reason == "again" or "audience" in situation.now.acts):
            cues = (f"group: {cue}" for cue in _audience(heard))
            groups.setdefault(tuple(labels), ["group", *cues]).append(f"group {reason}")
    return (Option("group", labels, features) for labels, features in groups.items())


@dataclass(slots=True)
class _Station:
    features: list[str] = field(default_factory=list)
    spoke: int = 0
    was_addressed: float = 0.0
    with_speaker: float = 0.0
    shared: set[str] = field(default_factory=set)  # topics, in what it said or was told
    to_speaker: bool = False  # these two are set once the latest such turn is found
    from_speaker: bool = False


@dataclass
class _History:
    """What the earlier turns say of each station, as the speaker sees it."""

    stations: dict[str, _Station] = field(default_factory=dict)
    latest: list[str] = field(default_factory=list)  # the other speakers, the latest first
    group: list[str] = field(default_factory=list)  # whom the speaker last addressed, if they were several
    shared: list[str] = field(default_factory=list)
    turns: int = 0
    own_turns: int = 0
    partner: bool = False  # whether the latest turn to the speaker has been found

    @classmethod
    def of(cls, now: Past, earlier: Sequence[Past]) -> "_History":
        history, topics = cls(turns=len(earlier)), set(now.topics)
        for age, past in enumerate(reversed(earlier), start=1):
            common = topics.intersection(past.topics)
            if past.speaker == now.speaker:
                history._own_turn(past, bisect_right(_AGES, age), common)
            elif past.speaker is not None:
                history._their_turn(now, past, past.speaker, bisect_right(_AGES, age), common)
            for label, probability in past.to.items():
                station = history._station(label)
                station.was_addressed += probability
                if age == 1 and probability > 0.4 and past.speaker != now.speaker:
                    station.features.append("just addressed by another")
            if age == 1:
                history.shared += [f"after {act}" for act in past.acts]
                history.shared.append(f"after a turn to {_target(past, now.speaker)} {past.speaker == now.speaker}")
                for label in past.named:
                    history._station(label).features.append("just named")
        if not earlier:
            history.shared.append("first turn")
        return history

    def _station(self, label: str) -> _Station:
        return self.stations.get(label) or self.stations.setdefault(label, _Station())

    def _own_turn(self, past: Past, age: int, common: set[str]) -> None:
        if not self.own_turns:
            self.shared += [f"own last to {_target(past, None)}", f"own last {age}"]
            self.shared += [f"own last {act}" for act in past.acts if act in ("asks", "calls", "audience")]
            self.group = sorted(label for label, probability in past.to.items() if probability > 0.5)
        for label, probability in past.to.items():
            station = self._station(label)
            station.with_speaker += probability
            if probability > 0.3 and not station.from_speaker:
                station.from_speaker = True
                last = "last" if not self.own_turns else "earlier"
                station.features += [
                    f"told {last} {probability > 0.7}",
                    f"told {age}",
                    f"told {last} {station.spoke > 0}",
                ]
                station.features.append(f"told shares {min(len(common), 2)}")
            if probability > 0.5:
                station.shared |= common
        self.own_turns += 1

    def _their_turn(self, now: Past, past: Past, label: str, age: int, common: set[str]) -> None:
        station, probability = self._station(label), past.to.get(now.speaker or "", 0.0)
        features, target = station.features, _target(past, now.speaker)
        if not station.spoke:
            is_weighty = "empty" not in past.acts and not any(
                "weighty" in self.stations[o].features for o in self.latest
            )
            self.latest.append(label)
            features += [f"rank {min(len(self.latest), 4)}", f"spoke {age}", f"spoke to {target}"]
            features += [f"spoke to {target} {'before' if self.own_turns else 'since'}", *["weighty"] * is_weighty]
            features += [f"did {act}" for act in past.acts]
            features.append(f"shares {min(len(common), 3)}")
        if probability > 0.3 and not station.to_speaker:
            state = "answered" if station.from_speaker else "passed over" if self.own_turns else "open"
            features += [f"called {state} {probability > 0.7}", f"called {age}", f"called latest {not self.partner}"]
            features += [f"called {state} {act}" for act in past.acts if act not in ("i", "audience")]
            station.to_speaker = self.partner = True
        if now.strangers and not set(now.strangers).isdisjoint(past.signed + past.strangers):
            features.append("signs so" if set(now.strangers) & set(past.signed) else "calls so too")
        station.spoke += 1
        station.with_speaker += probability
        station.shared |= common

    def of_station(self, label: str) -> list[str]:
        station, turns = self.stations.get(label) or _Station(), self.turns + 2
        most = max((len(each.shared) for each in self.stations.values()), default=0)
        busiest = max((each.was_addressed for each in self.stations.values()), default=0.0)
        return [
            *station.features,
            f"speaks {int(8 * station.spoke / turns)}" if station.spoke else "silent",
            f"is addressed {int(8 * station.was_addressed / turns)}",
            f"busiest {0 < station.was_addressed == busiest}",
            f"partner {min(int(2 * station.with_speaker / (self.own_turns + 1) + 0.6), 4)}",
            f"topic {min(len(station.shared), 3)} {len(station.shared) == most}",
        ]


def _target(past: Past, speaker: str | None) -> str:
    chances = {"speaker": past.to.get(speaker or "", 0.0), "everybody": past.everybody, "outside": past.outside}
    likeliest = max(chances, key=chances.__getitem__)
    return likeliest if chances[likeliest] > 0.4 else "another"
