"""Earnings calls as financial sites publish them: a summary or a roster, then each speech below or after a name."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.proceedings.speeches import printed_lines, read_speeches
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.joining import ends_sentence
from aforesaid.transcripts.speech.labels import Label, is_name

SAMPLE = 1000  # lines

_START = re.compile(r"(?i)full (?:conference )?call transcript:?")
_ROSTER = re.compile(
    r"(?i)(?:(?:company|corporate|(?:conference )?call) (?:participants|representatives)|executives|analysts):?"
)
_SECTION = re.compile(
    r"(?i)(?:prepared remarks|presentation|questions?[- ](?:and|&)[- ]answers?(?: session)?|q ?& ?a):?"
)
_END = re.compile(r"(?i)duration: \d+ minutes|call participants:?|definitions|disclaimer|read next")
_OCCASION = re.compile(r"(?i)\b(?:earnings|conference|quarter) call\b")
_RULE = re.compile(r"[-=_.]{5,}")
_NAME_LINE = re.compile(
    r"(?:[QA] [-–] )?(?P<name>[^,:]{2,50}?)(?:(?:,|\s[-–—]{1,2})\s[^?!]{1,200}?)?(?P<count>\s+\[\d+\])?"
)
_JOB = re.compile(
    r"\b(?:C[A-Z]O|Chief|Officer|President|Chair\w*|Analyst|Director|Relations|Research|Founder|Head|[SE]?VP)\b"
)


def matches(source: Source) -> bool:
    lines = list(islice(_lines(source), SAMPLE))
    has_operator = any(re.match(r"Operator(?::|$|\s+\[\d)", line) for line in lines)
    has_roster = any(_ROSTER.fullmatch(line) for line in lines)
    has_sections = any(_SECTION.fullmatch(line) for line in lines)
    is_announced = "Operator" in lines and any(_OCCASION.search(line) for line in lines[:20])
    return any(map(_START.fullmatch, lines)) or has_operator + has_roster + has_sections + is_announced > 1


def read(source: Source) -> list[Dialogue]:
    opening = list(islice(_lines(source), SAMPLE))
    start = next((index + 1 for index, line in enumerate(opening) if _START.fullmatch(line)), 0)
    body = opening[start:]
    has_colons = sum(bool(_after_colon(line)) for line in body) > sum(bool(_name(*pair)) for pair in pairwise(body))
    footer: list[str] = []
    speeches = _labelled(islice(_lines(source), start, None), footer, has_colons=has_colons)
    return read_speeches(source, chain(opening[:start], speeches), footer)


def _lines(source: Source) -> Iterator[str]:
    """The lines that hold something, without the bold or heading marks of a copy in Markdown."""
    lines = (line.replace("**", "").strip().lstrip("#").strip() for line in printed_lines(source))
    return (line for line in lines if line and not _RULE.fullmatch(line))


def _labelled(lines: Iterable[str], footer: list[str], *, has_colons: bool) -> Iterator[Label | str]:
    has_begun, above = False, ""
    known: dict[str, str] = {}  # the speaker of each line that has named one
    listed: set[str] = set()  # the names in the roster
    rest = pairwise(chain(lines, ["", ""]))
    for (line, below), (_, next_below) in pairwise(rest):
        if footer or (has_begun and _END.fullmatch(line)):
            footer.append(line)
        elif has_begun and _SECTION.fullmatch(line):
            line = ""
        elif has_colons and (label := _after_colon(line)) and (has_begun or _is_speech(label.text or below)):
            has_begun = True
            yield label
        elif above == "name" and _is_job(line) and _is_speech(below):
            pass
        elif (
            not has_colons
            and (above != "unfinished" or line in known or _bare_name(line) in listed)
            and (name := known.get(line) or _name(line, next_below if _is_job(below) and has_begun else below))
        ):
            has_begun, above, known[line] = True, "name", name
            yield Label(name, "")
            continue
        else:
            if not has_begun and (name := _bare_name(line)):
                listed.add(name)
            yield from ["", line] if has_begun and above == "finished" else [line]
        is_wrapped = has_begun and line[-1:].isalpha() and 50 < len(line) < 130
        above = "unfinished" if is_wrapped else "finished" if ends_sentence(line) and len(line) > 130 else ""


def _after_colon(line: str) -> Label | None:
    name, colon, text = line.partition(":")
    is_label = colon and text[:1] in ("", " ") and len(name) < 60 and _is_speaker(name)
    return Label(name, text.strip()) if is_label else None


def _is_speaker(name: str) -> bool:
    is_named = is_name(name) or name.startswith(("Unknown ", "Unidentified "))
    return is_named and not (_ROSTER.fullmatch(name) or _SECTION.fullmatch(name) or re.search(r"\d.", name))


def _name(line: str, below: str) -> str | None:
    """The speaker, if the line is a name, with or without a job, and speech stands below it."""
    if len(line) > 260 or not (match := _NAME_LINE.fullmatch(line)):
        return None
    name = match["name"].strip()
    is_above_speech = match["count"] or (_is_speech(below) and not _is_speech(line))
    return name if is_above_speech and _is_speaker(name) else None


def _bare_name(line: str) -> str | None:
    match = _NAME_LINE.fullmatch(line[:260])
    return match["name"].strip() if match else None


def _is_job(line: str) -> bool:
    return bool(_JOB.search(line)) and not _is_speech(line) and not re.search(r"\s[-–—]{1,2}\s", line)


def _is_speech(line: str) -> bool:
    """Whether it ends as a sentence does, or has more words in lower case than a name and a job would."""
    words = line.split()
    is_abbreviated = bool(re.search(r"\b(?:Inc|Ltd|Co|Corp|Jr|Sr|LLC|plc|L\.P|S\.A|[A-Z])\.$", line))
    lowered = sum(word.islower() and word not in ("and", "of", "the", "for", "de", "van") for word in words)
    is_broken_off = line.endswith(("--", "—"))
    return (
        (ends_sentence(line) and not is_abbreviated)
        or line.startswith("[")
        or is_broken_off
        or lowered > max(1, len(words) / 3)
    )
