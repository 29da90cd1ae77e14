"""Speakers who are marked by more than a colon, or by something else: bold, brackets, headings, dashes, own lines."""

import re
from collections import Counter
from collections.abc import Sequence

from aforesaid.transcripts.speech.labels import Label, Line, find_labels, is_name, is_sound

_BULLET = re.compile(r"(?:[-*+•]|>+|\d{1,5}[.)]?)\s+(?=[^:]{1,80}:)")
_BOLD = re.compile(r"(\*\*|__|\*|_)(?=\S)(?P<name>[^:*]{1,80}?)(?::\1|\1\s?:|\1$|\1\s[-–—]\s)")
_SECTION = re.compile(r"#{1,6}\s+(?P<name>.{1,80}?):?$")
_BRACKETED = re.compile(r"\[(?P<name>[^\[\]:]{1,40})\](?=\s+[^\s:])")
_PARENTHESISED = re.compile(r"\((?P<name>[^():]{1,40})\)(?::|(?=\s+[^\s:]))")
_DASHED = re.compile(r"(?P<name>[^:]{1,40}?)(?:\s[-–—]|\s?>)\s")
_QUESTION = re.compile(r"(?P<name>[QA])\.\s")
_ALONE = re.compile(r"(?P<name>[^:]{0,39}[\w)\]])$")


def without_bullets(texts: Sequence[str]) -> list[str]:
    """Take the bullets or numbers off, if the turns are a list. Otherwise they are a list inside some turn."""
    bullets = [_BULLET.match(text) for text in texts]
    items = [text[bullet.end() :] if bullet else text for bullet, text in zip(bullets, texts, strict=True)]
    if 2 * sum(map(bool, bullets)) <= sum(":" in text for text in texts):
        return list(texts)
    names = [item.partition(":")[0] for bullet, item in zip(bullets, items, strict=True) if bullet]
    others = [text.replace("*", "") for bullet, text in zip(bullets, texts, strict=True) if not bullet]
    return items if 3 * len(set(names)) <= 2 * len(names) or not _has_turns(others) else list(texts)


def markdown_labels(texts: Sequence[str]) -> list[Label | None]:
    """The labels of a file that puts its speakers in bold or in headings; otherwise nothing."""
    return _labels(_BOLD, texts) or _labels(_SECTION, texts)


def bracketed_labels(texts: Sequence[str]) -> list[Label | None]:
    """The labels of a file that writes `[Ana] text`; otherwise nothing."""
    return _labels(_BRACKETED, _without_sounds(_BRACKETED, texts), rivals=texts)


def parenthesised_labels(texts: Sequence[str], cues: int) -> list[Label | None]:
    """The labels of subtitles that open most of their `cues` with `(Ana) text`. In a few, that is an aside."""
    labels = _labels(_PARENTHESISED, _without_sounds(_PARENTHESISED, texts), rivals=texts)
    counts = Counter(label.speaker for label in labels if label)
    labels = [label if label and (counts[label.speaker] > 1 or is_name(label.speaker)) else None for label in labels]
    return labels if 2 * sum(map(bool, labels)) > cues else []


def _without_sounds(pattern: re.Pattern[str], texts: Sequence[str]) -> list[str]:
    return ["" if (mark := pattern.match(text)) and is_sound(mark["name"]) else text for text in texts]


def script_labels(texts: Sequence[str], openers: Sequence[bool]) -> list[Label | None]:
    """The labels of a file that writes `Ana - text`, `Ana> text`, `Q. text` or a name above each speech.

    Prose has such lines too, so they must start most of the paragraphs, whose first lines `openers` marks.
    """
    following = [*texts[1:], ""]
    above_speech = [
        text if opens and below else "" for text, opens, below in zip(texts, openers, following, strict=True)
    ]
    for pattern, candidates in ((_DASHED, texts), (_QUESTION, texts), (_ALONE, above_speech)):
        labels = _labels(pattern, candidates, rivals=texts)
        named = [label is not None and is_name(label.speaker) for label in labels]
        opened = sum(name and opens for name, opens in zip(named, openers, strict=False))
        if any(named) and (2 * opened > sum(openers) or 2 * sum(named) > sum(map(bool, texts))):
            return labels
    return []


def _labels(pattern: re.Pattern[str], texts: Sequence[str], rivals: Sequence[str] = ()) -> list[Label | None]:
    """A mark counts if it finds more turns than colons do, and has a colon of its own or a speaker who returns."""
    found = {index: match for index, text in enumerate(texts) if (match := pattern.match(text))}
    lines = [Line(f"{match['name'].strip()}: {texts[index][match.end() :].strip()}") for index, match in found.items()]
    judged = dict(zip(found, find_labels(lines), strict=True))
    counts = Counter(label.speaker for label in judged.values() if label)
    if not (any(":" in match[0] for match in found.values()) or (len(counts) > 1 and max(counts.values()) > 1)):
        return []
    plain = find_labels([Line(text) for text in rivals or texts if not (text.startswith("_") and _BOLD.match(text))])
    return [judged.get(index) for index in range(len(texts))] if counts.total() > sum(map(bool, plain)) else []


def _has_turns(texts: Sequence[str]) -> bool:
    labels = _labels(_SECTION, texts) or find_labels([Line(text) for text in texts])
    return len({label.speaker for label in labels if label}) > 1
