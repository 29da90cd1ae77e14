"""Typed logs and Markdown: `Name: text`, with or without times, a title and wrapped lines; or no speakers at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts import marks
from aforesaid.transcripts.joining import ends_sentence, join_cues, join_lines
from aforesaid.transcripts.labels import Label, Line, find_labels, is_name
from aforesaid.transcripts.markdown import without_markup
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import STAMP, seconds, timed
from aforesaid.transcripts.titles import title_length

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
_FRONT_MATTER = re.compile(r"\s*+---\n(?:(?:[a-z_-]+:|\s+\S|- ).*\n){1,100}?---\n")
_HEADING = re.compile(r"#{1,6}\s")
_NOT_SPEECH = re.compile(r"(?:[-=*_] ?){3,}$|_[a-z]+ ?: |<!--.*-->$")  # rules, `_page : 1` fields and comments
_SUBSCRIPT = re.compile(r"<(su[bp])>([^<>]{1,40})</\1>")
_OTHER_DOCUMENT = re.compile(r"(?i)<\?xml\s|<!doctype\s|<html[\s>]|\{\\rtf")


@dataclass
class _Entry:
    """A line as written, its times, and its text without them."""

    written: str
    text: str
    start: str | None = None
    end: str | None = None
    is_code: bool = False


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
    front = _FRONT_MATTER.match(source.text)
    entries = list(_entries(source.lines[front[0].count("\n") if front else 0 :]))
    width = max((len(entry.written) for entry in entries), default=0)
    texts = marks.without_bullets([entry.text for entry in entries])
    marked = marks.markdown_labels(texts)
    labels = marked or _other_labels(entries, texts, width)
    is_markdown = bool(marked) or source.suffix in (".md", ".markdown") or source.opening[0].startswith("# ")
    first_timed = next((index for index, entry in enumerate(entries) if entry.start), len(entries))
    title = min(first_timed, title_length([entry.text for entry in entries], labels))
    blocks = _blocks(entries[title:], labels[title:], is_markdown=is_markdown)
    turns = []
    for block in blocks:
        lines = [" " * block.indent + line for line in block.lines[:1]] + block.lines[1:]
        text = _SUBSCRIPT.sub(r"\2", join_lines(lines, width))
        turns.append(Turn(block.speaker, without_markup(text) if is_markdown else text, None, seconds(block.end)))
    turns = timed(turns, [block.start for block in blocks])
    if not any(labels) and any(block.start for block in blocks):
        turns = join_cues(turns)
    header = [entry.written.lstrip("# ") for entry in entries[:title]]
    return source.dialogue([turn for turn in turns if turn.text.strip()], header)


def _entries(lines: Sequence[str]) -> Iterator[_Entry]:
    """Take the times off the lines. A bare time counts only if it is the file's habit: "10:30 is fine" is speech."""
    stripped = [line.strip(" \t\xa0\u200b\u200e\f") for line in lines]
    leading = [_LEADING_TIME.match(line) or _LEADING_SECONDS.match(line) for line in stripped]
    habit = 3 * sum(map(bool, leading)) >= sum(map(bool, stripped)) > 1 and any(
        time for time in [time for time, line in zip(leading, stripped, strict=True) if line][:8]
    )
    in_code = False
    fences = sum(line.startswith("```") for line in stripped) // 2 * 2
    for written, text, time in zip(lines, stripped, leading, strict=True):
        written = written.rstrip()
        if fences and text.startswith("```"):
            in_code, fences = not in_code, fences - 1
        if in_code or text.startswith("```"):
            yield _Entry(written, "", is_code=True)
        elif _NOT_SPEECH.match(text):
            continue
        elif time and (time["bracket"] or _starts_a_turn(text[time.end() :], habit)):
            rest = text[time.end() :]
            yield _Entry(written, f"**{rest}" if rest.count("**") == 1 else rest, time["start"], time["end"])
        elif time := _TIME_AFTER_NAME.match(text) or _TIME_AFTER_COLON.match(text):
            yield _Entry(written, time[1] + text[time.end() :], time["start"], time["end"])
        else:
            yield _Entry(written, text)


def _starts_a_turn(rest: str, habit: bool) -> bool:
    name, colon, _ = rest.partition(":")
    return habit or (bool(colon) and is_name(name.strip("*")))


def _other_labels(entries: Sequence[_Entry], texts: Sequence[str], width: int) -> list[Label | None]:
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


def _blocks(entries: Sequence[_Entry], labels: Sequence[Label | None], *, is_markdown: bool) -> list[_Block]:
    """A label or a time starts a turn, and so does a paragraph while nobody has been named."""
    blocks: list[_Block] = []
    filled = [index for index, entry in enumerate(entries) if entry.written]
    inside_turns = {index for index, below in pairwise(filled) if not (labels[below] or entries[below].start)}
    for index, (entry, label) in enumerate(zip(entries, labels, strict=True)):
        last = blocks[-1] if blocks else None
        if label:
            times = last if last and last.start and not entry.start and not any(last.lines) else entry
            indent = max(0, len(entry.written) - len(label.text))
            blocks.append(_Block(label.speaker, times.start, times.end, indent, [label.text]))
        elif _HEADING.match(entry.text) and (is_markdown or not last or not last.lines[-1]):
            if last:  # a heading between turns is nobody's words
                is_said = last.speaker and index in inside_turns
                last.lines += ["", entry.text.lstrip("# "), ""] if is_said else [""]
        elif entry.start:
            blocks.append(_Block(last.speaker if last else None, entry.start, entry.end, 0, [entry.text]))
        elif last and (last.speaker or last.start or entry.is_code or last.lines[-1]):
            last.lines.append(entry.written)
        else:
            blocks.append(_Block(None, None, None, 0, [entry.written]))
    return blocks
