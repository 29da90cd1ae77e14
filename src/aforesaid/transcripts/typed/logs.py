"""Typed logs and Markdown: `Name: text`, with or without times, a title and wrapped lines; or no speakers at all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.doubts.strays import Strays
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.joining import ends_sentence, join_cues, join_lines
from aforesaid.transcripts.speech.labels import Label, Line, find_labels, is_name
from aforesaid.transcripts.speech.markdown import without_markup
from aforesaid.transcripts.speech.pieces import in_pieces
from aforesaid.transcripts.speech.times import STAMP, seconds, timed
from aforesaid.transcripts.typed import marks
from aforesaid.transcripts.typed.titles import title_length

MIN_WRAP_WIDTH = 20

_TIMES = rf"(?P<start>{STAMP})(?:\s?(?:--?>|[-–])\s?(?P<end>{STAMP}))?"
_LEADING_TIME = re.compile(
    rf"(?:[-*+•]\s)?\**(?P<bracket>\\?[\[(])?{_TIMES}(?(bracket)\\?[\])]|(?=[\s*]|$))\**(?:\s*[-–—|:]\s)?\s*"
)
_LEADING_SECONDS = re.compile(
    r"(?P<bracket>\[)\s*(?P<start>\d{1,6}\.\d{1,9})s?\s{0,9}(?:--?>|[-–])\s{0,9}(?P<end>\d{1,6}\.\d{1,9})s?\]\s*"
)
_TIME_AFTER_NAME = re.compile(rf"([^:]{{1,80}}?)\s(?:[-–]\s)?[\[(]?{_TIMES}[\])]?(?=\**:(?:[\s*]|$))")
_TIME_AFTER_COLON = re.compile(rf"([^:]{{1,80}}:\**)\s{{1,9}}[\[(]{_TIMES}[\])]")
_FRONT_MATTER = re.compile(rb"\s*+---\n(?:(?:[a-z_-]+:|\s+\S|- ).*\n){1,100}?---\n")
_HEADING = re.compile(r"#{1,6}\s")
_NOT_SPEECH = re.compile(r"(?:[-=*_] ?){3,}$|_[a-z]+ : |<!--.*-->$")  # rules, `_page : 1` fields and comments
_SUBSCRIPT = re.compile(r"<(su[bp])>([^<>]{1,40})</\1>")
_OTHER_DOCUMENT = re.compile(r"(?i)<\?xml\s|<!doctype\s|<html[\s>]|<tt[\s>]|\{\\rtf")
_MARGIN = " \t\xa0\f\u200b\u200e\u200f\u202a\u202b\u202c"


@dataclass(slots=True)
class _Entry:
    """A line as written, its times, and its text without them."""

    written: str
    text: str
    start: str | None = None
    end: str | None = None
    is_code: bool = False
    label: Label | None = None
    is_inside_turn: bool = False  # the next line that holds something starts no turn


@dataclass
class _Block:
    """The lines of one turn."""

    speaker: str | None
    start: str | None
    end: str | None
    indent: int = 0
    lines: list[str] = field(default_factory=list)


def matches(source: Source) -> bool:
    return not _OTHER_DOCUMENT.match(source.opening[0])


def read(source: Source) -> list[Dialogue]:
    front = _FRONT_MATTER.match(source.utf8)
    return read_lines(source, islice(source.lines(), front[0].count(b"\n") if front else 0, None))


def read_lines(
    source: Source, lines: Iterable[str], header: Iterable[str] = (), footer: Iterable[str] = ()
) -> list[Dialogue]:
    """Read some of the source's lines as a typed log. Its first piece settles its width, its title and its markup."""
    pieces = map(_labelled, _entries(lines, fences=source.utf8.count(b"```")))
    first, has_bold_names = next(pieces)
    width = max((len(entry.written) for entry in first), default=0)
    is_markdown = has_bold_names or source.suffix in (".md", ".markdown") or source.opening[0].startswith("# ")
    first_timed = next((index for index, entry in enumerate(first) if entry.start), len(first))
    title = min(first_timed, title_length([entry.text for entry in first], [entry.label for entry in first]))
    entries = chain(first[title:], chain.from_iterable(piece for piece, _ in pieces))
    turns, stamps, strays = [], [], Strays()
    for block in _blocks(entries, strays, is_markdown=is_markdown):
        block.lines[0] = " " * block.indent + block.lines[0]
        text = _SUBSCRIPT.sub(r"\2", join_lines(block.lines, width))
        if (text := without_markup(text) if is_markdown else text).strip():
            turns.append(Turn(block.speaker, text, None, seconds(block.end)))
            stamps.append(block.start)
    timed(turns, stamps)
    if any(stamps) and not any(turn.speaker for turn in turns):
        turns = join_cues(turns)
    source.doubts.extend(strays.doubts(source, turns))
    return source.dialogue(turns, [*header, *(entry.written.lstrip("# ") for entry in first[:title])], footer)


def _entries(lines: Iterable[str], *, fences: int) -> Iterator[list[_Entry]]:
    """The lines in pieces, less those that are nobody's words. A code fence that is never closed opens no code."""
    in_code, fences = False, fences // 2 * 2
    for piece in in_pieces(lines):
        entries = []
        for entry, text in zip(_untimed(piece), (line.strip(_MARGIN) for line in piece), strict=True):
            if fences and text.startswith("```"):
                in_code = not in_code
            fences = max(0, fences - text.count("```"))
            if in_code or text.startswith("```"):
                entries.append(_Entry(entry.written, "", is_code=True))
            elif not _NOT_SPEECH.match(text):
                entries.append(entry)
        yield entries


def _untimed(lines: Sequence[str]) -> Iterator[_Entry]:
    """Take the times off the lines. A bare time counts only if it is the file's habit: "10:30 is fine" is speech."""
    stripped = [line.strip(_MARGIN) for line in lines]
    leading = [_LEADING_TIME.match(line) or _LEADING_SECONDS.match(line) for line in stripped]
    habit = 3 * sum(map(bool, leading)) >= sum(map(bool, stripped)) > 1 and any(
        time for time in [time for time, line in zip(leading, stripped, strict=True) if line][:8]
    )
    for written, text, time in zip(map(str.rstrip, lines), stripped, leading, strict=True):
        if time and (time["bracket"] or _starts_a_turn(text[time.end() :], habit)):
            rest = text[time.end() :]
            yield _Entry(written, f"**{rest}" if rest.count("**") == 1 else rest, time["start"], time["end"])
        elif time := _TIME_AFTER_NAME.match(text) or _TIME_AFTER_COLON.match(text):
            yield _Entry(written, time[1] + text[time.end() :], time["start"], time["end"])
        else:
            yield _Entry(written, text)


def _starts_a_turn(rest: str, habit: bool) -> bool:
    name, colon, _ = rest.partition(":")
    return habit or (bool(colon) and is_name(name.strip("*")))


def _labelled(entries: list[_Entry]) -> tuple[list[_Entry], bool]:
    """The entries with their labels filled in, and whether those are in Markdown."""
    texts = marks.without_bullets([entry.text for entry in entries])
    marked = marks.markdown_labels(texts)
    for entry, label in zip(entries, marked or _other_labels(entries, texts), strict=True):
        entry.label = label
    for entry, below in pairwise(entry for entry in entries if entry.written):
        entry.is_inside_turn = not (below.label or below.start)
    return entries, bool(marked)


def _other_labels(entries: Sequence[_Entry], texts: Sequence[str]) -> list[Label | None]:
    width = max((len(entry.written) for entry in entries), default=0)
    above = ["", *(entry.written for entry in entries)][:-1]
    openers = [bool(entry.text and (entry.start or not before)) for entry, before in zip(entries, above, strict=True)]
    if labels := marks.bracketed_labels(texts) or marks.script_labels(texts, openers):
        return labels
    lines = []
    for entry, text, before in zip(entries, texts, above, strict=True):
        needed = len(before) + len(text[:80].partition(" ")[0])
        was_long = needed >= max(MIN_WRAP_WIDTH, 0.6 * min(width, 100)) and not entry.start
        lines.append(Line(text, before if was_long else "", bool(entry.start), was_long and needed >= width))
    labels = find_labels(lines)
    found = [index for index, label in enumerate(labels) if label]
    if len(found) == 1 and any(ends_sentence(entry.text) for entry in entries[: found[0]]):
        return [None] * len(entries)  # prose, in which one line happens to look like a turn
    return labels


def _blocks(entries: Iterable[_Entry], strays: Strays, *, is_markdown: bool) -> Iterator[_Block]:
    """A label or a time starts a turn, and so does a paragraph while nobody has been named."""
    last = None
    for entry in entries:
        block = None
        if label := entry.label:
            times = last if last and last.start and not entry.start and not any(last.lines) else entry
            block = _Block(label.speaker, times.start, times.end, max(0, len(entry.written) - len(label.text)))
            block.lines.append(label.text)
        elif _HEADING.match(entry.text) and (is_markdown or not last or not last.lines[-1]):
            heading = entry.text.lstrip("# ")
            if last and last.speaker and entry.is_inside_turn:
                last.lines += ["", heading, ""]
                strays.see(heading, is_heading=True)
            else:  # a heading between turns is nobody's words
                strays.drop(heading)
                if last:
                    last.lines.append("")
        else:
            strays.see(entry.text, stamp=entry.start)
            if entry.start:
                block = _Block(last.speaker if last else None, entry.start, entry.end, 0, [entry.text])
            elif last and (last.speaker or last.start or entry.is_code or last.lines[-1]):
                last.lines.append(entry.written)
            else:
                block = _Block(None, None, None, 0, [entry.written])
        if block:
            yield from filter(None, [last])
            last = block
    yield from filter(None, [last])
