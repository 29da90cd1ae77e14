"""What WebVTT and SRT share: timed cues, their tags, and speakers named in a voice tag or before a colon."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from aforesaid.core.dialogue import Turn
from aforesaid.transcripts.joining import join_cues
from aforesaid.transcripts.labels import Line, find_labels
from aforesaid.transcripts.marks import bracketed_labels
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import CLOCK, seconds

TIMING = re.compile(rf"({CLOCK})\s{{0,9}}-->\s{{0,9}}({CLOCK})")

_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,80})?(?:\s([^<>]{0,200}))?>")
_TAG = re.compile(r"</?(?i:[biucv]|font|lang|ruby|rt)(?:[.\s][^<>]{0,200})?>|<\d[\d:.]{4,12}>|\{\\[^{}]{0,80}\}")
_ENTITY = re.compile(r"&#?\w{1,8};")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?!\d|-))\s*")  # how captions show that someone else speaks
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_TEAMS_ID = re.compile(r"(.{1,80}/\d+)-\d+")


@dataclass
class Cue:
    id: str
    start: float | None
    end: float | None
    lines: list[str] = field(default_factory=list)


def parse_cues(source: Source) -> list[Cue]:
    """The cues, found by their timing lines, since exports disagree on ids, padding and blank lines."""
    lines = [line.strip() for line in source.lines]
    cues: list[Cue] = []
    in_comment = False
    for index, line in enumerate(lines):
        opens_block = index == 0 or not lines[index - 1]
        following = lines[index + 1] if index + 1 < len(lines) else ""
        if timing := TIMING.match(line):
            cues.append(Cue(lines[index - 1] if index else "", seconds(timing[1]), seconds(timing[2])))
            in_comment = False
        elif not line:
            in_comment = False
        elif in_comment or (opens_block and _NOT_A_CUE.match(line)):
            in_comment = True
        elif "-->" in line and re.match(r"(?:\d+:\S*\s*|[\d.,\s]*)-->", line):
            raise source.error("this cue's times cannot be read; write 00:01:02.000 --> 00:01:04.500", line=index + 1)
        elif TIMING.match(following) and (opens_block or line.isdigit() or _TEAMS_ID.fullmatch(line)):
            continue  # the next cue's id
        elif cues and opens_block and cues[-1].lines and line.isdigit() and "-->" not in following:
            raise source.error("this cue has no times; the file may be cut off, so export it again", line=index + 1)
        elif cues:
            cues[-1].lines.append(line)
    if not cues:
        raise source.error("it has no cues such as 00:01:02.000 --> 00:01:04.500; export it again, or use --from text")
    return cues


def turns_of(cues: list[Cue]) -> list[Turn]:
    """Turns from cues. Without voice tags, a name holds until the next one, as subtitles give it only once."""
    cues = _in_utterance_order(_without_repeats(cues))
    if any(_VOICE.search("\n".join(cue.lines)) for cue in cues):
        return join_cues(_voiced(cues))
    return join_cues(_labelled(cues))


def _plain(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", text))
    return text.replace("\n", " ").strip()


def _voiced(cues: list[Cue]) -> Iterator[Turn]:
    speaker = None
    for cue in cues:
        text = " ".join(cue.lines)
        untagged, *parts = _VOICE.split(text)
        yield Turn(speaker, _plain(untagged), cue.start, cue.end)
        for name, speech in zip(parts[::2], parts[1::2], strict=True):
            speaker = " ".join(_plain(name or "").split()) or None
            yield Turn(speaker, _plain(speech), cue.start, cue.end)
        if "</v>" in text:
            speaker = None


def _labelled(cues: list[Cue]) -> Iterator[Turn]:
    lines: list[Line] = []
    places: list[tuple[Cue, bool]] = []
    has_names = any(find_labels([Line(_plain(cue.lines[0])) for cue in cues[:20] if cue.lines]))
    for cue in cues:
        texts = list(filter(None, map(_plain, cue.lines)))
        for index, text in enumerate(texts):
            is_punctuation = has_names and len(texts) == 1 and lines and lines[-1].text[-1:].isalnum()
            dash = None if is_punctuation and text[0] != ">" else _NEW_VOICE.match(text)
            after = lines[-1].text if lines and not dash else ""
            lines.append(Line(text[dash.end() :] if dash else text, after, marked=index == 0))
            places.append((cue, bool(dash)))
    speaker = None
    labels = bracketed_labels([line.text for line in lines]) or find_labels(lines)
    for line, label, (cue, is_new_voice) in zip(lines, labels, places, strict=True):
        speaker = label.speaker if label else None if is_new_voice else speaker
        yield Turn(speaker, label.text if label else line.text, cue.start, cue.end)


def _without_repeats(cues: list[Cue]) -> list[Cue]:
    """Roll-up captions, such as YouTube's with their <c> tags, show each line again in the next cue."""
    if not any("><c>" in line for cue in cues for line in cue.lines):
        return cues
    kept, last = [], None
    for cue in cues:
        lines = cue.lines[1:] if cue.lines and _plain(cue.lines[0]) == last else cue.lines
        kept.append(replace(cue, lines=lines))
        last = _plain(lines[-1]) if lines else last
    return kept


def _in_utterance_order(cues: list[Cue]) -> list[Cue]:
    """Teams numbers the pieces of an utterance 12-0, 12-1 and so on, and an interruption may fall between them."""
    utterances: dict[str | int, list[Cue]] = {}
    for index, cue in enumerate(cues):
        piece = _TEAMS_ID.fullmatch(cue.id)
        utterances.setdefault(piece[1] if piece else index, []).append(cue)
    return [cue for pieces in utterances.values() for cue in pieces]
