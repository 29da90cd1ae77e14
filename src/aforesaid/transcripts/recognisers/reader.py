"""The one reader of recognisers' JSON, which a `Layout` tells where to look."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.nodes import Node, excerpt
from aforesaid.transcripts.records.columns import letters
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.joining import in_time_order, join_channels, join_cues, join_words
from aforesaid.transcripts.speech.times import seconds

_NOT_SPEECH = ("EVENT", "ATTACHMENT", "spacing", "speaker_change", "audio_event", "unknown")
_CODE = re.compile(r"%HESITATION ?|\[BLANK_AUDIO\]")  # IBM's for an "um", and whisper.cpp's for silence
_UNFINISHED = ("queued", "waiting", "processing", "error", "failed")


def as_written(speaker: str | None, channel: str | None) -> str | None:
    return speaker or channel


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Where a response keeps its speech. Each field is a path as `Node.at` takes it, or several parted by spaces.

    In `groups` and `items`, "*" stands for every element of a list, or every value of an object. An item that names no
    speaker or channel has its group's.
    """

    groups: str = ""
    items: str
    text: str
    whole: str = ""  # a group's own text, which is read if the group has no items
    start: str = "start"
    end: str = "end"
    duration: str = ""
    per_second: int = 1
    speaker: str = "speaker"
    channel: str = ""  # "#" is the number of the item's group
    meta: str = ""
    are_words: bool = False
    by_channel: bool = False  # the items come a channel at a time, and not in order of time
    restated: bool = False  # a group may give all the words so far again, this time with their speakers
    spans: "Layout | None" = None  # timed stretches that name the speakers, where the items do not
    only_if: str = ""
    name: Callable[[str | None, str | None], str | None] = as_written


@dataclass(frozen=True)
class Recogniser:
    """A format: the test for its responses, and its layouts, of which the first that has items is read."""

    is_response: Callable[[Node], bool]
    layouts: Sequence[Layout]
    meta: str = ""

    def matches(self, source: Source) -> bool:
        return self.is_response(source.first_record)

    def read(self, source: Source) -> list[Dialogue]:
        return source.dialogues((self._turns(source, record), _picked(record, self.meta)) for record in source.records)

    def _turns(self, source: Source, record: Node) -> list[Turn]:
        if (status := record.get("status").value) in _UNFINISHED:
            raise record.error(f"the transcription's status is {excerpt(status)}; fetch it again once it has completed")
        for layout in self.layouts:
            applies = not layout.only_if or record.at(layout.only_if).value
            if applies and any(_items(record, replace(layout, whole=""))):
                turns = _joined(record, layout)
                source.doubts.extend(_without_words(record, layout, turns))
                return turns
        return []


def _without_words(record: Node, layout: Layout, turns: Sequence[Turn]) -> Iterator[Doubt]:
    """Only words have speakers and times, which a text without them lacks, unless a later group restated it."""
    if not layout.whole or not any(turn.speaker for turn in turns):
        return
    wholes = [item for item, *_ in _items(record, layout) if _is_whole(item, layout)]
    named = "".join(letters(turn.text) for turn in turns if turn.speaker) if wholes else ""
    has_gaps, position = not all(turn.speaker and turn.start_time is not None for turn in turns), 0
    for whole in wholes:
        position = named.find(letters(whole.value), position)
        if has_gaps or position < 0:
            sign = f"{excerpt(whole.value)} has no timed words, so its speaker and its place are not known"
            yield Doubt(sign, whole.place)
            return


def _joined(record: Node, layout: Layout) -> list[Turn]:
    channels = list(dict.fromkeys(channel for *_, channel in _items(record, layout)))
    spans = in_time_order(_piece(*item, layout.spans) for item in _items(record, layout.spans)) if layout.spans else []
    has_several = len(channels) > 1

    def pieces(items: Iterable[tuple[Node, Node, str | None]]) -> Iterator[Turn]:
        found = (_piece(item, group, channel if has_several else None, layout) for item, group, channel in items)
        return _with_speakers(found, spans) if spans else found

    if not layout.are_words:
        cues = pieces(_items(record, layout))
        return join_cues(in_time_order(cues) if layout.by_channel and has_several else cues)
    if not has_several:
        return join_words(_with_punctuation(pieces(_latest(record, layout, channels[0]))))
    if len(channels) > 100:
        raise record.error(f"it has {len(channels)} channels, which no recording has; export the transcript again")
    return join_channels(_with_punctuation(pieces(_latest(record, layout, channel))) for channel in channels)


def _items(record: Node, layout: Layout) -> Iterator[tuple[Node, Node, str | None]]:
    """Each item of speech, with its group and its channel."""
    for number, group in enumerate(_found(record, layout.groups)):
        shared = str(number) if layout.channel == "#" else _field(group, layout.channel).label()
        items = _found(group, layout.items)
        if first := next(items, None):
            items = chain([first], items)
        elif (whole := _field(group, layout.whole)).text().strip():
            items = iter([whole])
        for item in items:
            is_silence = item.has("recognitionStatus") and not item.get("nBest").value
            if not is_silence and item.get("type", "Type").value not in _NOT_SPEECH:
                yield item, group, _field(item, layout.channel).label() or shared


def _is_whole(item: Node, layout: Layout) -> bool:
    return bool(layout.whole) and isinstance(item.value, str)


def _latest(record: Node, layout: Layout, channel: str | None) -> Iterator[tuple[Node, Node, str | None]]:
    """One channel's items, from the last group that starts with the same word as the first did."""
    opening, first, skipped = None, None, 0

    def items() -> Iterator[tuple[Node, Node, str | None]]:
        return (entry for entry in _items(record, layout) if entry[2] == channel)

    for index, (item, group, _) in enumerate(items() if layout.restated else ()):
        word = _field(item, layout.start).value, _field(item, layout.text).value
        opening, first = opening or word, first or item
        if item.path.endswith("[0]") and (word[0] or _field(item, layout.speaker).value):
            skipped = index if word == opening or _restates(group, first, layout) else skipped
    return islice(items(), skipped, None)


def _restates(group: Node, first: Node, layout: Layout) -> bool:
    """Whether the group's words open with the text of a first group that had none, though its own text does not."""
    if not _is_whole(first, layout):
        return False
    opening = letters(first.value[:200])
    words = "".join(_field(word, layout.text).text() for word in islice(_found(group, layout.items), 200))
    return letters(words).startswith(opening) and not letters(_field(group, layout.whole).text()).startswith(opening)


def _found(node: Node, paths: str) -> Iterator[Node]:
    """What lies at the first of the paths that leads anywhere."""
    for path in paths.split() or [""]:
        found = _walk(node, path)
        if first := next(found, None):
            return chain([first], found)
    return iter(())


def _walk(node: Node, path: str) -> Iterator[Node]:
    head, star, rest = path.partition("*")
    node = node.at(head.strip("."))
    if node.value is not None and not star:
        yield node
    elif node.value is not None:
        for child in (value for _, value in node.fields()) if isinstance(node.value, Mapping) else node.each():
            yield from _walk(child, rest)


def _field(node: Node, paths: str) -> Node:
    return node.at(*paths.split())


def _picked(node: Node, paths: str) -> dict[str, object]:
    return {path.rpartition(".")[2]: node.at(path).plain() for path in paths.split() if node.at(path).value is not None}


def _piece(item: Node, group: Node, channel: str | None, layout: Layout) -> Turn:
    if _is_whole(item, layout):
        end = _time(_field(group, layout.end), layout)
        return Turn(layout.name(None, channel), _CODE.sub("", item.string()), None, end)
    start, end, duration = (_time(_field(item, paths), layout) for paths in (layout.start, layout.end, layout.duration))
    if end is None and start is not None and duration is not None:
        end = round(start + duration, 6)
    speaker = _field(item, layout.speaker).label() or _field(group, layout.speaker).label() or _speaker_of_words(item)
    text = _CODE.sub("", _field(item, layout.text).string()) if layout.text else ""
    return Turn(layout.name(speaker, channel), text, start, end, _picked(item, layout.meta))


def _time(node: Node, layout: Layout) -> float | None:
    """A number, a clock's time, or protobuf's "1.5s" or its seconds and nanos."""
    if isinstance(node.value, Mapping):
        return (node.get("seconds").number() or 0.0) + (node.get("nanos").number(per_unit=10**9) or 0.0)
    if isinstance(node.value, str):
        time = seconds(node.value.removesuffix("s"))
        return time and time / layout.per_second
    return node.number(per_unit=layout.per_second)


def _speaker_of_words(segment: Node) -> str | None:
    """WhisperX leaves a segment's speaker out where none overlaps it, though some of its words may have one."""
    words = segment.get("words")
    votes = (
        Counter(word.get("speaker").label() for word in words.each()) if isinstance(words.value, list) else Counter()
    )
    return next((speaker for speaker, _ in votes.most_common() if speaker), None)


def _with_punctuation(words: Iterable[Turn]) -> Iterator[Turn]:
    """A mark that is an item of its own goes with the word before it."""
    last = None
    for word in words:
        if last and not word.text.strip(" .,!?;:…。、"):
            last = replace(last, text=last.text + word.text.strip())
        else:
            yield from filter(None, [last])
            last = word
    yield from filter(None, [last])


def _with_speakers(words: Iterable[Turn], spans: Sequence[Turn]) -> Iterator[Turn]:
    """A word that names no speaker belongs to the latest span that began by its start."""
    starts = [span.start_time or 0.0 for span in spans]
    for word in words:
        span = spans[max(0, bisect_right(starts, word.start_time or 0.0) - 1)]
        yield (
            word
            if word.speaker or word.start_time is None
            else Turn(span.speaker, word.text, word.start_time, word.end_time)
        )
