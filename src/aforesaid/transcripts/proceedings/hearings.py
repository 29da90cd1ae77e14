"""Hearings and debates as the US Congress prints them: an indented paragraph opens with "Mr. OSEI." or "The Chair."."""

import re
from collections.abc import Iterator
from itertools import islice

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.proceedings.speeches import printed_lines, read_speeches
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.labels import Label, is_name

SAMPLE = 3000  # lines: enough to get past the lists of members and witnesses

_TITLE = (
    r"(?:Mr|Mrs|Ms|Dr|Hon|Rev)\.|Miss|Senator|Representative|(?:Vice )?Chair(?:man|woman|person)?|Ranking Member"
    r"|Secretary|General|Admiral|Colonel|Captain|Ambassador|Judge|Justice|Governor|Mayor|Director|Commissioner"
    r"|Administrator|Chief|Professor|Sheriff|Sergeant|Lieutenant|Major|Commander|Congress(?:wo)?man|Delegate"
    r"|(?:Attorney|Inspector) General|Reverend|Rabbi|Bishop"
)
_WORD = r"[A-ZÀ-Þ][\w'’-]{1,30}"
_OFFICE = (
    r"The (?:[A-Z]{3,}(?: [A-Z]{3,}){0,3}|(?:Acting )?(?:Chair(?:man|woman)?|CHAIR(?:MAN)?|Clerk))(?: pro tempore)?"
)
_LABEL = re.compile(
    rf"((?:{_TITLE}) (?:(?:de|van|St\.|[A-Z]\.) )?{_WORD}(?: {_WORD}){{0,2}}(?: of {_WORD}(?: {_WORD})?)?"
    rf"|{_OFFICE}|Voice)"
    r"(?: ?[(\[][^()\[\]]{1,60}[)\]])?\.(?: +|$)"
)
_FURNITURE = re.compile(r"\[\[Page [^\]]*\]\]|\{time\} +\d+|[_-]{5,}|</?(?:html|body|pre)>.*|<?\[?GRAPHIC.*")


def matches(source: Source) -> bool:
    lines = [line.strip() for line in islice(printed_lines(source), SAMPLE)]
    names = [label[1] for line in lines if (label := _LABEL.match(line)) and line[label.end() :]]
    is_record = any(name.split()[-1].isupper() for name in names) or len(names) > len(set(names)) > 1
    return is_record and len(names) > sum(is_name(line.partition(": ")[0]) for line in lines if ": " in line[:60]) / 2


def read(source: Source) -> list[Dialogue]:
    indents = [line[0].isspace() for line in islice(printed_lines(source), SAMPLE) if _LABEL.match(line.strip())]
    footer: list[str] = []
    return read_speeches(source, _labelled(source, footer, is_indented=2 * sum(indents) > len(indents)), footer)


def _labelled(source: Source, footer: list[str], *, is_indented: bool) -> Iterator[Label | str]:
    """Centred headings, page marks and the editor's notes in square brackets are nobody's words.

    What follows the adjournment is papers for the record, until somebody speaks again.
    """
    has_begun = has_ended = skips_blanks = False
    note: list[str] = []
    for written in printed_lines(source):
        line, indent = written.strip(), len(written) - len(written.lstrip())
        opens_paragraph = indent > 0 or not is_indented
        if _FURNITURE.fullmatch(line) or (not line and (is_indented or skips_blanks)):
            skips_blanks = True
            continue
        skips_blanks = False
        if opens_paragraph and (label := _LABEL.match(line)):
            yield from note  # its bracket never closed, so it was speech
            has_begun, has_ended, note = True, False, []
            yield Label(label[1], line[label.end() :])
        elif has_ended:
            footer.append(line)
        elif not has_begun:
            yield line
        elif note or (opens_paragraph and line.startswith("[")):
            note.append(line)
            if "]" in line:
                yield from () if line.rstrip(".").endswith("]") else note
                has_ended = note[0].startswith("[Whereupon")
                note = []
        elif not (
            is_indented and line.isupper() and (indent > 7 or line.startswith(("STATEMENT OF", "OPENING STATEMENT")))
        ):
            yield from ["", line] if is_indented and 0 < indent < 5 else [line]
    yield from note
