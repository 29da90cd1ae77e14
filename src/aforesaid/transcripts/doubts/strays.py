"""Lines of a typed log that were taken for speech, but look like part of a layout that we do not know."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from aforesaid.core.dialogue import Turn
from aforesaid.transcripts.doubts.signs import is_habit, place_of
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.joining import ends_sentence
from aforesaid.transcripts.speech.labels import is_name
from aforesaid.transcripts.speech.times import DATE

_TIMED = re.compile(
    r"[\[(]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.{0,12}\d[:.]\d\d|\d{1,3}:\d\d[:.,]\d\d|\d+\.\d+\s+\d+\.\d+\s|\d{9,}\b)"
    r"|.{0,50}\b\d\d?:\d\d(?::\d\d| ?[AP]M)?[\])]?$"
)
_CODED = re.compile(
    r"[%@*]\w+:\t|@[A-Z]\w+$|[\w ]{1,20} = \S|[\"']\w+[\"']:|[\[\]{}],?$|\\[a-z]+[{ ]|[\w ]{1,20}:\s*[\[{]"
)
_NUMBERED = re.compile(r"(\d{1,5})(?:[\s|]|$)")
_OPENING = re.compile(
    r".*[.!?] (?:\(|[-–—] ?)([A-Z][\w ]{1,30})\)?$|"  # or a name that closes the line
    r"[\[(<{]([^\[\](){}<>]{1,30})[\])>}]\s*\S|([^\s\d].{0,39}?)(?:\t|\s\s+|\s?[:|>=→]{1,2}\s|\s[-–—]{1,2}\s|\s\(.{1,30}\)$)"
    r"|((?:M[rs]s?\. )?[A-Z]{2,}(?: [A-Z]{2,}){0,2})\.? [A-Z]|([A-Z]\w*(?: [A-Z]\w*)?) (?:said|says|wrote)[:,]"
    r"|([A-Z]\w+ [A-Z]\w+)[^\w,]{1,4}[A-Z]"
)
_SIGNS = {
    "timed": "lines of speech hold time stamps",
    "unnamed": "dated lines name no speaker that we can tell",
    "coded": "lines of speech hold codes or markup",
    "numbered": "lines of speech are numbered",
    "alone": "lines of speech look like names or headings",
    "labelled": "lines of speech open with labels that recur",
}


class Strays:
    """A tally of the lines that start no turn."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._openings: Counter[str] = Counter()
        self._number = -1

    def see(self, line: str, *, is_heading: bool = False, stamp: str | None = None) -> None:
        is_dated = stamp is not None and re.match(DATE, stamp)
        if line and (kind := "unnamed" if is_dated else self._kind(line[:200], is_heading)):
            self._counts[kind] += 1
            self._examples.setdefault(kind, line)

    def drop(self, heading: str) -> None:
        """A heading that was left out, which may have been said if it is a sentence."""
        if ends_sentence(heading) and not heading.endswith("?"):
            self._examples.setdefault("dropped", heading)

    def doubts(self, source: Source, turns: Sequence[Turn]) -> Iterator[Doubt]:
        for kind, line in self._examples.items():
            place = place_of(source, line)
            if kind == "dropped":
                yield Doubt(f"{excerpt(line)} was left out as a heading; remove its # if it was said", place, None)
            elif is_habit(self._counts[kind], len(turns), one_in=10):
                yield Doubt(f"{_SIGNS[kind]}, such as {excerpt(line)}", place)

    def _kind(self, line: str, is_heading: bool) -> str | None:
        if _TIMED.match(line) and (
            is_heading or not re.search(r"\b(?:at|by|until|around|to|is|for) [\d:]+ ?[APM]*$", line)
        ):
            return "timed"
        if is_heading:
            return None
        if _CODED.match(line):
            return "coded"
        if numbered := _NUMBERED.match(line):
            before, self._number = self._number, int(numbered[1])
            return "numbered" if self._number == before + 1 else None
        if len(line) < 50 and line[-1].isalnum() and line[0].isupper() and is_name(line):
            self._openings[line] += 1
            return "alone" if " " in line or self._openings[line] > 1 else None
        if (opening := _OPENING.match(line)) and is_name(label := next(filter(None, opening.groups())).title()):
            self._openings[label] += 1
            return "labelled" if self._openings[label] > 1 else None
        return None
