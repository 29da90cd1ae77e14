"""What printed records share: front matter, then speeches that each open with a name, then back matter."""

import re
import sys
from collections.abc import Iterable, Iterator

from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.transcripts.source import Source
from aforesaid.transcripts.speech.labels import Label

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")  # grep follows each colour with "K"


def printed_lines(source: Source) -> Iterator[str]:
    """The lines with plain spaces and no colour codes, as a copy from a web page, a PDF or a terminal needs."""
    return (_COLOUR.sub("", line).replace("\xa0", " ").replace("\f", "") for line in source.lines())


def read_speeches(source: Source, lines: Iterable[Label | str], footer: Iterable[str] = ()) -> list[Dialogue]:
    """A label opens a speech, a line continues it, and an empty line parts its paragraphs."""
    header: list[str] = []
    return source.dialogue(_turns(lines, header), header, footer)


def _turns(lines: Iterable[Label | str], header: list[str]) -> Iterator[Turn]:
    speaker, said = None, header
    for line in lines:
        if isinstance(line, Label):
            yield from _turn(speaker, said)
            speaker, said = sys.intern(" ".join(line.speaker.split())), [line.text]
        else:
            said.append(line)
    yield from _turn(speaker, said)


def _turn(speaker: str | None, lines: list[str]) -> Iterator[Turn]:
    paragraphs = (" ".join(paragraph.split()) for paragraph in "\n".join(lines).split("\n\n"))
    if speaker and (text := "\n\n".join(filter(None, paragraphs))):
        yield Turn(speaker, text)
