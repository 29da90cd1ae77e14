"""The names in a turn, and whether each stands where a call does."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from re import Match

from aforesaid.core.dialogue import Turn
from aforesaid.english import people, radio, talk
from aforesaid.english.function_words import QUESTION_OPENERS
from aforesaid.joint.people.directory import Directory
from aforesaid.joint.people.labels import LOOSE, NUMBER, PART, SHORT, UNKNOWN, WHOLE, kind_of, name_words
from aforesaid.joint.people.tokens import MARKS, STOPS, tokenise

_PADDING = talk.LEAD_INS | radio.PROCEDURE | MARKS | people.TITLES | {"go", "ahead", "good", "thank"}
_NO_NAME = talk.STOCK_WORDS | radio.PROCEDURE | people.AUDIENCE | people.ADDRESS_TERMS | MARKS
_CROWDS = frozenset({"everyone", "everybody", "folks", "listeners", "viewers"})
_CROWD_REACH = 20  # words
_HEADING = 32  # characters in which a call names its stations
_LONGEST_STRANGER = 3  # words


@dataclass(slots=True)
class Call:
    """A name, from word `first` up to `end`. It has no `labels` if it is no known participant's."""

    first: int
    end: int
    fit: int
    labels: tuple[str, ...] = ()
    own: bool = False  # it may be the speaker's
    opens: bool = False  # only other names and words of procedure stand before it
    closes: bool = False  # or after it
    apart: bool = False  # it is no part of a clause


@dataclass(slots=True)
class Heard:
    """A turn with its names found."""

    speaker: str | None
    words: list[str]
    places: list[Match[str]]
    calls: list[Call]

    def range_of(self, call: Call) -> tuple[int, int]:
        return self.places[call.first].start(), self.places[call.end - 1].end()

    def name(self, call: Call) -> str:
        return " ".join(self.words[call.first : call.end])

    def is_capitalised(self, call: Call) -> bool:
        return self.places[call.first][0][0].isupper()

    def follows_audience(self, offset: int) -> bool:
        """Whether this character is soon after a call such as "Welcome, everyone", with no name in between."""
        end = bisect_left(self.places, offset, key=lambda place: place.start())
        names = (call.end for call in self.calls if call.end <= end and call.fit != LOOSE)
        return any(
            self.words[at] in _CROWDS and self.words[at + 1] in MARKS and (at == 0 or self.words[at - 1] in _PADDING)
            for at in range(max(0, end - _CROWD_REACH, *names), end - 1)
        )

    @property
    def follows_procedure(self) -> bool:
        """Whether it sounds like radio: two stations called in a row, or a word such as "wilco"."""
        if not self.calls and self.words[-2:-1] != ["over"] and radio.SIGNALS.isdisjoint(self.words[:1]):
            return False
        heading = [call for call in self.calls if call.opens and call.fit != LOOSE]
        has_sign = any(call.own or (call.fit != NUMBER and self.words[call.end - 1].isdigit()) for call in heading)
        is_signed = len(heading) > 1 and has_sign and not all(call.own for call in heading)
        if is_signed and talk.GREETINGS.isdisjoint(self.words[: heading[-1].end]):
            return True
        is_answer = not radio.SIGNALS.isdisjoint(self.words[:1]) and not heading
        return (is_answer and self.words[1:2] in ([], ["."], ["that"])) or self.words[-3:] == [".", "over", "."]


def hear(turn: Turn, directory: Directory) -> Heard:
    words, places = tokenise(turn.text)
    calls = list(_known(words, directory))
    for call in calls:
        call.own = turn.speaker in call.labels
    if strangers := [*_set_off(words, places), *_in_procedure(words, calls)]:
        calls = _with_strangers(calls, strangers)
    if calls:
        _place(words, calls)
    return Heard(turn.speaker, words, places, calls)


def _with_strangers(calls: list[Call], strangers: Sequence[tuple[int, int]]) -> list[Call]:
    """A stranger's name gives way to a participant's, but for a loose fit that is only a part of it."""
    taken = {at for call in calls if call.fit != LOOSE for at in range(call.first, call.end)}
    loose = {(call.first, call.end) for call in calls}
    for first, end in strangers:
        if taken.isdisjoint(range(first, end)) and (first, end) not in loose:
            taken.update(range(first, end))
            calls.append(Call(first, end, UNKNOWN))
    kept = (call for call in calls if call.fit != LOOSE or taken.isdisjoint(range(call.first, call.end)))
    return sorted(kept, key=lambda call: call.first)


def sure_names(turn: Turn, directory: Directory) -> list[tuple[int, int]]:
    """The ranges that are certainly mentions of stations, whatever a network makes of "u g v one team leader"."""
    if not directory.has_signs:
        opening = tokenise(turn.text[:_HEADING])[0]
        is_signed = not set(opening).isdisjoint(name_words(turn.speaker or "")[:1])
        if not (is_signed or any(map(str.isdigit, opening[1:]))):
            return []
    heard = hear(turn, directory)
    return [heard.range_of(call) for call in heard.calls if _is_sure(call, heard)]


def _is_sure(call: Call, heard: Heard) -> bool:
    is_numbered = call.end - call.first > 1 and any(word.isdigit() for word in heard.words[call.first : call.end])
    if call.fit == UNKNOWN:
        return call.opens and (is_numbered or (call.apart and heard.follows_procedure))
    if call.first > 0 and heard.words[call.first - 1] in people.TITLES | {"the"}:
        return False
    if is_numbered and call.fit <= SHORT:
        return heard.words[call.end : call.end + 1] != ["'s"]
    kinds = set(map(kind_of, call.labels))
    loosest = NUMBER if kinds <= {"team", "numbered"} else WHOLE if "named" in kinds else -1
    return call.apart and (call.opens or call.closes) and call.fit <= loosest


def _known(words: Sequence[str], directory: Directory) -> Iterator[Call]:
    """The participants' names, and call signs like theirs."""
    done = 0
    for at in directory.starts(words):
        if at < done:
            continue
        end, entry = directory.longest(words, at) or (at, None)
        sign = _sign_end(words, at, directory)
        if sign > end and (entry is None or entry.fit >= PART):
            yield Call(at, done := sign, UNKNOWN)
        elif entry is not None:
            yield Call(at, done := end, entry.fit, entry.labels)


def _sign_end(words: Sequence[str], at: int, directory: Directory) -> int:
    """Where "robot 3" or "u a v 3" ends, or 0."""
    end = at
    while end < min(at + 4, len(words)) and len(words[end]) == 1 and words[end].isalpha():
        end += 1
    end = max(end, at + 1)
    is_sign = end < len(words) and words[end].isdigit() and "".join(words[at:end]) in directory.stems
    return end + 1 if is_sign and words[at] not in ("a", "i") else 0


def _in_procedure(words: Sequence[str], calls: Sequence[Call]) -> Iterator[tuple[int, int]]:
    """The X of "X, this is", "X from Y", "X, Y" and "Y to X", where Y is the speaker."""
    if not calls and "this" not in words[:8]:
        return
    start = next((at for at, word in enumerate(words) if word not in _PADDING), len(words))
    own = next((call for call in calls if call.own and call.fit != LOOSE), None)
    own = own or next((call for call in calls[:1] if call.fit == UNKNOWN), None)  # a speaker without a name
    if own and own.first == start and words[own.end : own.end + 1] in (["to"], ["calling"]):
        yield from _short_run(words, own.end + 1)
        return
    end = next((at for at in range(start, len(words)) if words[at] in _NO_NAME), len(words))
    end = min(end, own.first) if own else end
    following = [word for word in words[end : end + 4] if word not in MARKS]
    between = words[end : own.first] if own else ["?"]
    is_signed = own is not None and all(word in ("from", "for", ",", ".") for word in between)
    if end - start <= _LONGEST_STRANGER and (is_signed or following[:2] == ["this", "is"]):
        yield from _run(words, start, end)
    if (calls or end > start) and not any(call.own for call in calls):
        at = calls[0].end if calls and calls[0].first == start else end
        at += words[at : at + 1] == [","]
        if words[at : at + 2] == ["this", "is"]:
            yield from _short_run(words, at + 2)


def _short_run(words: Sequence[str], first: int) -> Iterator[tuple[int, int]]:
    """A name that nothing ends is taken for one word."""
    is_ended = words[first + 2 : first + 3] in ([], [","], ["."])
    return _run(words, first, first + 1 + is_ended)


def _run(words: Sequence[str], first: int, limit: int) -> Iterator[tuple[int, int]]:
    limit = min(limit, len(words))
    end = next((at for at in range(first, limit) if words[at] in _NO_NAME), limit)
    if end > first and not words[first].isdigit():
        yield first, end


def _set_off(words: Sequence[str], places: Sequence[Match[str]]) -> Iterator[tuple[int, int]]:
    """Capitalised words between marks: "Okay, Dave.", "Houston, go ahead"."""
    ends = [at for at, word in enumerate(words) if word in MARKS]
    for first, end in zip([0, *(at + 1 for at in ends)], [*ends, len(words)], strict=True):
        if not 0 < end - first <= _LONGEST_STRANGER + 2 or words[end - 1] in _NO_NAME:
            continue
        while first < end - 1 and (words[first] in talk.GREETINGS or words[first] in people.TITLES):
            first += 1
        first += 2 * (words[first : first + 2] == ["this", "is"] and first < 8)
        if end - first <= _LONGEST_STRANGER and places[first][0][0].isupper():
            is_name = all(words[at] not in _NO_NAME and not places[at][0][0].islower() for at in range(first, end))
            is_sentence = (first == 0 or words[first - 1] in STOPS) and words[end : end + 1] != [","]
            if is_name and not is_sentence and not words[first].endswith("ly"):
                yield first, end


def _place(words: Sequence[str], calls: Sequence[Call]) -> None:
    done, is_heading = 0, True
    for call in calls:
        gap = words[done : call.first]
        is_heading = is_heading and all(word in _PADDING or word in radio.LINKS for word in gap)
        call.opens, done = is_heading, call.end
    done, is_ending = len(words), True
    for call in reversed(calls):
        is_ending = is_ending and all(word in _PADDING for word in words[call.end : done])
        call.closes, done = is_ending, call.first
    for call, following in zip(calls, [*calls[1:], None], strict=False):
        before = words[call.first - 1] if call.first else ","
        after = list(words[call.end : call.end + 3]) or ["."]
        is_chained = following is not None and following.opens
        asks = after[0] == "you" or (after[0] in QUESTION_OPENERS and not {"you", "your"}.isdisjoint(after))
        ends = after[0] in MARKS or after[0] in radio.PROCEDURE or after[0] == "here" or after[:2] == ["this", "is"]
        begins = call.opens or before in _PADDING or (call.own and call.closes and before not in _NO_NAME)
        call.apart = begins and (ends or asks or is_chained)
