"""Typed logs and Markdown: `Name: text`, with or without times, a title and wrapped lines; or no speakers at all."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.joining import ends_sentence, join_cues, join_lines
from aforesaid.transcripts.labels import Label, Line, find_labels, is_name
from aforesaid.transcripts.markdown import without_markup
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.times import STAMP, seconds, timed

MAX_TITLE_WORDS = 14
MIN_WRAP_WIDTH = 20

_TIMES = rf"(?P<start>{STAMP})(?:\s?(?:-->|[-–])\s?(?P<end>{STAMP}))?"
_LEADING_TIME = re.compile(rf"\**(?P<bracket>\\?[\[(])?{_TIMES}(?(bracket)\\?[\])]|(?=[\s*]|$))\**(?:\s*[-–—|:]\s)?\s*")
_TIME_AFTER_NAME = re.compile(rf"([^:]{{1,80}}?)\s(?:[-–]\s)?[\[(]?{_TIMES}[\])]?(?=\**:(?:[\s*]|$))")
_TIME_AFTER_COLON = re.compile(rf"([^:]{{1,80}}:\**)\s{{1,9}}[\[(]{_TIMES}[\])]")
_BULLET = re.compile(r"(?:[-*+•]|>+|\d{1,5}[.)])\s+(?=[^:]{1,80}:)")
# Ways to mark a speaker that say more than a colon does. A file that uses one is read by it alone.
_BOLD = re.compile(r"(\*\*|__|\*|_)(?=\S)([^:*]{1,80}?)(?::\1|\1\s?:|\1$|\1\s[-–—]\s)")
_BRACKETED = re.compile(r"(\[)([^\[\]:]{1,40})\](?=\s+[^\s:])")
_SECTION = re.compile(r"(#{1,6})\s+(.{1,80}?):?$")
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
    entries = list(_entries(source.lines))
    width = max((len(entry.written) for entry in entries), default=0)
    marked = _marked_labels(entries)
    labels = marked or _plain_labels(entries, width)
    is_markdown = bool(marked) or source.suffix in (".md", ".markdown") or source.opening[0].startswith("# ")
    first = next((index for index, label in enumerate(labels) if label), 0)
    title = _title_length(entries[:first])
    blocks = _blocks(entries[title:], labels[title:])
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
    leading = [_LEADING_TIME.match(line) for line in stripped]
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


def _marked_labels(entries: Sequence[_Entry]) -> list[Label | None]:
    """The labels of a file that puts its speakers in bold, in brackets or in headings; otherwise nothing."""
    texts = [_BULLET.sub("", entry.text, count=1) if _BULLET.match(entry.text) else entry.text for entry in entries]
    plain = sum(map(bool, find_labels([Line(text) for text in texts if not text.startswith("_")])))
    for pattern in (_BOLD, _BRACKETED, _SECTION):
        found = [pattern.match(text) for text in texts]
        labels = [
            Label(match[2].strip(), text[match.end() :].strip()) if match else None
            for match, text in zip(found, texts, strict=True)
        ]
        judged = find_labels([Line(f"{label.speaker}: {label.text}") for label in labels if label])
        counts = Counter(label.speaker for label in judged if label)
        is_sure = any(match and ":" in match[0] for match in found) or (len(counts) > 1 and max(counts.values()) > 1)
        if is_sure and counts.total() > plain:
            return [label if label and label.speaker in counts else None for label in labels]
    return []


def _plain_labels(entries: Sequence[_Entry], width: int) -> list[Label | None]:
    bullets = [_BULLET.match(entry.text) for entry in entries]
    is_list = 2 * sum(map(bool, bullets)) > sum(":" in entry.text for entry in entries)
    lines, before = [], ""
    for entry, bullet in zip(entries, bullets, strict=True):
        text = entry.text[bullet.end() :] if bullet and is_list else entry.text
        was_full = len(before) + len(text[:80].partition(" ")[0]) >= max(MIN_WRAP_WIDTH, 0.6 * min(width, 100))
        lines.append(Line(text, before if was_full and before.strip() and not entry.start else "", bool(entry.start)))
        before = entry.written
    labels = find_labels(lines)
    found = [index for index, label in enumerate(labels) if label]
    if len(found) == 1 and any(ends_sentence(entry.text) for entry in entries[: found[0]]):
        return [None] * len(entries)  # prose, in which one line happens to look like a turn
    return labels


def _title_length(above: Sequence[_Entry]) -> int:
    """How many of the lines above the first speaker are a title block. From a sentence on, they may be speech."""
    for index, entry in enumerate(above):
        is_field = _HEADING.match(entry.text) or re.match(r"[\w* ]{1,24}:", entry.text)
        is_sentence = ends_sentence(entry.text) or len(entry.text.split()) > MAX_TITLE_WORDS
        if entry.start or (is_sentence and not is_field):
            return index
    return len(above)


def _blocks(entries: Sequence[_Entry], labels: Sequence[Label | None]) -> list[_Block]:
    """A label or a time starts a turn, and so does a paragraph while nobody has been named."""
    blocks: list[_Block] = []
    for entry, label in zip(entries, labels, strict=True):
        last = blocks[-1] if blocks else None
        if label:
            times = last if last and last.start and not entry.start and not any(last.lines) else entry
            indent = max(0, len(entry.written) - len(label.text))
            blocks.append(_Block(label.speaker, times.start, times.end, indent, [label.text]))
        elif _HEADING.match(entry.text):
            if last:
                last.lines.append("")
        elif entry.start:
            blocks.append(_Block(last.speaker if last else None, entry.start, entry.end, 0, [entry.text]))
        elif last and (last.speaker or last.start or entry.is_code or last.lines[-1]):
            last.lines.append(entry.written)
        else:
            blocks.append(_Block(None, None, None, 0, [entry.written]))
    return blocks
