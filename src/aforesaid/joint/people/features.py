"""The options for a turn's addressees, and what speaks for each. A feature is a string, and is there or not."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from aforesaid.english import people, radio, talk
from aforesaid.english.function_words import BASIC_DETERMINERS, COMMON_PREPOSITIONS, QUESTION_OPENERS
from aforesaid.english.verbs import TAKING_A_PERSON, THIRD_PERSON_VERBS
from aforesaid.joint.people.calls import Call, Heard
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.people.history import History
from aforesaid.joint.people.labels import LOOSE, SHORT, kind_of, name_words
from aforesaid.joint.people.memory import Past
from aforesaid.joint.people.tokens import MARKS, STOPS

_MOST_CANDIDATES = 10  # besides those who are named
_MOST_CALLS = 8  # in one turn: its first and its last, or those around the focus
_TELLING = people.TEAMS | people.ROLES | people.ADDRESS_TERMS | people.HEADS  # words of a label
_CLASSES = {
    word: name
    for name, words in (
        ("preposition", COMMON_PREPOSITIONS),
        ("verb", THIRD_PERSON_VERBS),
        ("asking", QUESTION_OPENERS - {"is", "does"}),
        ("taking", TAKING_A_PERSON),
        ("determiner", BASIC_DETERMINERS),
        ("lead-in", talk.LEAD_INS),
        ("procedure", radio.PROCEDURE),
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
    history = History(now, situation.earlier)
    later = _of_later(situation)
    asks = "asks" in now.acts if sentence is None else heard.words[sentence.stop - 1] == "?"
    options = []
    for label in _candidates(situation, history, [call for call, _ in calls]):
        features = ["one", *_of_label(label, "their"), *history.of_station(label), *later.get(label, ())]
        if not situation.on_air:
            is_last, is_next = history.latest[:1] == [label], next(iter(later), None) == label
            features.append(f"{'asked' if asks else 'told'}, last {is_last}, next {is_next if later else None}")
        if any(name[0] == label[:1].lower() for name in now.strangers):
            features.append("called by its initial")
        for call, its in calls:
            features += its if label in call.labels else ()
        options.append(Option("one", (label,), features))
    cues = _audience(heard) if "audience" in now.acts else []
    if len(calls) > 1 or len(history.group) > 1 or cues:
        options += _groups(heard, calls, history, cues)
    if cues and situation.on_air:
        options += _of_a_kind(heard, situation.directory)
    options.append(Option("everybody", (), ["everybody", *[f"everybody: {cue}" for cue in cues]]))
    strange = [feature for call, its in calls if not call.labels for feature in its]
    options.append(Option("outside", (), ["outside", *strange, *[f"outside: {cue}" for cue in cues]]))
    shared = _of_turn(situation, [call for call, _ in calls]) + history.shared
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


def _candidates(situation: Situation, history: History, calls: Sequence[Call]) -> list[str]:
    """A station that is called at the head of a radio turn leaves no choice but among those who are named."""
    labels: Iterable[str | None] = situation.directory.names
    if situation.on_air and any(call.opens and call.apart and call.fit <= SHORT and not call.own for call in calls):
        labels = dict.fromkeys(label for call in calls for label in call.labels)
    elif len(situation.directory.names) > _MOST_CANDIDATES:
        near = [*history.latest[: _MOST_CANDIDATES // 2], *(past.speaker for past in situation.following or ())]
        likely = islice(dict.fromkeys([*near, *history.latest, *islice(labels, _MOST_CANDIDATES)]), _MOST_CANDIDATES)
        labels = dict.fromkeys([*likely, *(label for call in calls for label in call.labels)])
    return [label for label in labels if label is not None and label != situation.now.speaker]


@lru_cache(maxsize=1024)
def _of_label(label: str, whose: str) -> tuple[str, ...]:
    telling = (f"{whose} label {word}" for word in name_words(label) if word in _TELLING)
    return f"{whose} kind {kind_of(label)}", *telling


def _of_turn(situation: Situation, calls: Sequence[Call]) -> list[str]:
    heard, following = situation.heard, situation.following
    words = [word for word in heard.words[:6] if word not in MARKS] or ["."]
    features = [
        f"first {words[0]}",
        *[f"early {word}" for word in words[1:4] if word in talk.STOCK_WORDS],
        *[f"act {act}" for act in situation.now.acts],
        *_of_label(heard.speaker or "", "own"),
        f"participants {min(len(situation.directory.names), 5)}",
        "on air" if situation.on_air else "off air",
        "live" if following is None else "whole" if following else "last turn",
    ]
    for call in calls:
        whose = "own" if call.own else "other" if call.labels else "stranger"
        if call.fit != LOOSE:
            features.append(f"has {whose} {'opening' if call.opens else 'apart' if call.apart else 'inside'}")
    if following:
        features += [f"next act {act}" for act in following[0].acts]
        features.append("goes on" if following[0].speaker == heard.speaker else "yields")
    return features


def _of_focus(words: Sequence[str], focus: int, sentence: range) -> Iterator[str]:
    yield "focus"
    yield "focus first" if sentence.start < 4 else "focus later"
    yield "focus last" if sentence.stop > len(words) - 4 else "focus earlier"
    yield f"focus ends {words[sentence.stop - 1] == '?'}"
    yield from (f"you {word}" for word in words[focus + 1 : focus + 2])
    yield from (f"{word} you" for word in words[max(focus - 1, 0) : focus])


def _audience(heard: Heard) -> list[str]:
    """Words such as "all stations" and "you guys", with their neighbours."""
    words, cues = heard.words, set()
    for at in [at for at, word in enumerate(words) if word in people.AUDIENCE][:6]:
        before, after = words[at - 1] if at else "^", words[at + 1] if at + 1 < len(words) else "."
        place = "opening" if at < 3 else "closing" if after in STOPS else "inside"
        cues |= {words[at], place, f"{words[at]} {place}", f"{before} {words[at]}", f"{words[at]} {after}"}
    return sorted(cues)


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


def _of_later(situation: Situation) -> dict[str | None, list[str]]:
    """By speaker, what their next turn says."""
    now, later = situation.now, dict[str | None, list[str]]()
    for past in situation.following or ():
        if past.speaker == now.speaker or past.speaker in later:
            continue
        shared = len(set(past.topics).intersection(now.topics)) if now.topics else 0
        features = [f"speaks next {len(later)}", f"then shares {min(shared, 2)}"]
        features += [f"then {act}" for act in past.acts if act in ("answers", "invites", "empty", "i")]
        if past.named:
            features.append("then names speaker" if now.speaker in past.named else "then names another")
        if past.signed and not set(now.strangers).isdisjoint(past.signed):
            features.append("signs so")
        later[past.speaker] = features
    return later


def _groups(heard: Heard, calls: list[tuple[Call, list[str]]], history: History, cues: list[str]) -> Iterator[Option]:
    named = [(call, its) for call, its in calls if len(call.labels) == 1 and not call.own and call.fit != LOOSE]
    named = [(call, its) for call, its in named if not _is_subject(heard.words, call)]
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
    for reason, labels in (("again", history.group), ("latest", history.latest[:2] if cues else [])):
        if len(labels) > 1:
            groups.setdefault(tuple(labels), ["group", *(f"group: {cue}" for cue in cues)]).append(f"group {reason}")
    return (Option("group", labels, features) for labels, features in groups.items())


def _is_subject(words: Sequence[str], call: Call) -> bool:
    """The Medic of "Team 2, Medic needs you" is spoken of, and is not called as well."""
    is_listed = call.first == 0 or words[call.first - 1] == "and"
    return not (call.apart or is_listed or THIRD_PERSON_VERBS.isdisjoint(words[call.end : call.end + 1]))


def _of_a_kind(heard: Heard, directory: Directory) -> Iterator[Option]:
    """The stations of "both trains" or "all engines". "All units" is everybody."""
    for before, word in pairwise(heard.words[:5]):
        if word.endswith("s") and (before == "both" or (before == "all" and word not in people.AUDIENCE)):
            others = (label for label in directory.names if label != heard.speaker)
            if len(labels := tuple(label for label in others if word[:-1] in name_words(label))) > 1:
                yield Option("group", labels, ["group", "group of a kind"])
