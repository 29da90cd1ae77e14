"""A court reporter's transcript: numbered lines on numbered pages, with "Q.", "A." and "MR. OSEI:" for the speakers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from aforesaid.core.dialogue import Dialogue
from aforesaid.transcripts.doubts.signs import place_of
from aforesaid.transcripts.nodes import excerpt
from aforesaid.transcripts.proceedings.speeches import printed_lines, read_speeches
from aforesaid.transcripts.source import Doubt, Source
from aforesaid.transcripts.speech.joining import ends_sentence
from aforesaid.transcripts.speech.labels import Label
from aforesaid.transcripts.speech.pieces import in_pieces

SAMPLE = 3000  # lines: enough to get past the caption, the appearances and the index
PAGE = 25  # lines

_STAMP = r"\d\d:\d\d(?::\d\d)?(?: ?[AP]M)?"
_NUMBERED = re.compile(rf"(?:{_STAMP}\s+)?(?:\d{{1,4}}:(?=\d))?(\d\d?)(?:\s+|$)(?:{_STAMP}\s+)?(.*)")
_MARGIN_STAMP = re.compile(rf"\s\s{_STAMP}$")
_EXAMINED = re.compile(r"([QA])(?:[.:](?:\s+|$)|\s\s+|\t)(?:\((?i:by) [^()]{1,40}\):?\s*|BY M[RS]S?\. [^:]{1,40}:\s*)?")
_BARE = re.compile(r"([QA]) (?=[A-Z\d\"'-])")
_INITIALS = re.compile(r"[QA]\. [A-Z]\.")
_TITLES = (
    r"M[RS]S?\.?|DR\.?|MISS|THE|JUDGE|JUSTICE|CHIEF|GENERAL|ATTORNEY|(?:PROSPECTIVE )?JUROR|(?:COURT )?REPORTER"
    r"|VIDEOGRAPHER"
)
_TITLED = re.compile(rf"((?:{_TITLES})(?: [A-Z\d][\w.'’-]{{0,30}}){{0,5}}):\s+")
_IN_CAPITALS = re.compile(r"([A-Z][A-Z'’.-]{2,30}(?: [A-Z\d'’.-]{1,30}){0,3}):\s+(?=.*[a-z])")
_HEADING = re.compile(
    r"(?:BY|By) (?:M[RrSs][Ss]?\.|THE|DR\.) [^:]{1,40}:?|[A-Z -]{0,30}EXAMINATION\b[^a-z]{0,50}(?:\(\w+\))?"
    r"|(?:[A-Z] +){6,}[A-Z]"
    r"|(?:ORAL|REBUTTAL) ARGUMENT OF [^a-z]+|ON BEHALF OF [^a-z]+|[-*o0O ]{3,}"
)
_SWORN = re.compile(r"[A-Z][A-Z .,'’-]{3,60},(?:$| (?:having|being|called|a witness|after|was)\b)|Whereupon,$")
_BACK_MATTER = re.compile(
    r"(?:\S+ ){0,2}CERTIFICAT(?:E|ION)(?: OF [A-Z ]+)?|C E R T I F I C A T [EI].*|ERRATA(?: SHEET)?"
)


def matches(source: Source) -> bool:
    lines = _sample(source)
    is_numbered = _is_numbered(lines)
    texts = list(_unnumbered(lines)) if is_numbered else lines
    questions = sum(text[0] == "Q" and bool(_EXAMINED.match(text) or _BARE.match(text)) for text in texts)
    titled = sum(bool(_TITLED.match(text)) for text in texts)
    return questions + titled > 1 if is_numbered else questions > 1 and titled > 0


def read(source: Source) -> list[Dialogue]:
    lines: Iterable[str] = filter(None, map(_without_margin, printed_lines(source)))
    footer: list[str] = []
    lines = _unnumbered(lines, _page_furniture(source)) if _is_numbered(_sample(source)) else lines
    dialogues = read_speeches(source, _labelled(_unwrapped(lines), footer), footer)
    source.doubts.extend(_answers_in(source, str(dialogues[0].meta.get("header", "")).split("\n")))
    return dialogues


def _answers_in(source: Source, header: list[str]) -> Iterator[Doubt]:
    """An excerpt may open with an answer, which cannot be told from the "A. Reyes" of a front page."""
    answers = [line for line in header[-PAGE:] if _EXAMINED.match(line)]
    if answers and ends_sentence(header[-1]):
        sign = f"{excerpt(answers[0])} was taken for front matter; if it was said, put its question above it"
        yield Doubt(sign, place_of(source, answers[0]), None)


def _without_margin(line: str) -> str:
    """Some reporters' programs fill the gaps with middle dots."""
    return _MARGIN_STAMP.sub("", line.replace("·", " ").rstrip()).strip()


def _sample(source: Source) -> list[str]:
    return list(filter(None, map(_without_margin, islice(printed_lines(source), SAMPLE))))


def _is_numbered(lines: list[str]) -> bool:
    numbers = [int(match[1]) for line in lines if (match := _NUMBERED.match(line))]
    return 2 * sum(after == before + 1 for before, after in pairwise(numbers)) >= len(lines) > 1


def _page_furniture(source: Source) -> set[str]:
    """The running heads and feet: lines without a number that come again, but for their digits."""
    lines = (line for line in map(_without_margin, printed_lines(source)) if not _NUMBERED.match(line))
    return {line for line, count in Counter(re.sub(r"[\d\s]", "", line) for line in lines).items() if count > 1}


def _unnumbered(lines: Iterable[str], furniture: Iterable[str] = ()) -> Iterator[str]:
    """The text of the numbered lines, and of any other that may be the rest of one."""
    recurring = {"", "Page", "PAGE", *furniture}
    for line in lines:
        if numbered := _NUMBERED.match(line):
            yield from filter(None, [numbered[2]])
        elif re.sub(r"[\d\s]", "", line) not in recurring and re.search(r"\b[a-z]+\b(?![.@]\w)", line):
            yield line


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Join to the line above one that only seems to open with a mark, as "A. J. Marsh" and "Exhibit / A. Is it" do."""
    for piece in in_pieces(lines):
        styles = Counter(_style(line) for line in piece if _EXAMINED.match(line) or _BARE.match(line))
        usual = max(styles, key=styles.__getitem__, default="")
        joined = piece[:1]
        for index, line in enumerate(piece[1:], start=1):
            if line.startswith(("Q. ", "A. ")) and _is_wrapped(
                piece[index - 1], line, piece[index + 1 : index + PAGE], usual
            ):
                joined[-1] += f" {line}"
            else:
                joined.append(line)
        yield from joined


def _style(line: str) -> str:
    """How a mark is written: with a full stop or not, and with one space after it or more."""
    mark = line[1 : len(line) - len(line[1:].lstrip(".: \t"))]
    return mark.replace("\t", "  ")[:3]


def _is_wrapped(above: str, line: str, below: list[str], usual: str) -> bool:
    """A true speech may show one sign, as "A. J. Marsh." does after "Q. Who?", so two must agree."""
    if _HEADING.fullmatch(above) or above.endswith((":", ")", "-", "—")):
        return False
    is_mid_sentence = not ends_sentence(above)
    following = next((after for before, after in pairwise([line, *below]) if _is_marked(after, before)), "")
    # Counsel may ask twice running, but a witness does not answer twice.
    comes_again = following[:1] == line[0] and (is_mid_sentence or line[0] == "A")
    is_narrow = _style(line) == ". " != usual
    return is_mid_sentence + comes_again + is_narrow + bool(_INITIALS.match(line)) > 1


def _is_marked(line: str, above: str) -> bool:
    """Whether the line surely starts a speech."""
    is_examined = _EXAMINED.match(line) or _BARE.match(line)
    return bool(_TITLED.match(line) or (is_examined and (line[0] == "Q" or not above[-1].isalpha())))


def _labelled(lines: Iterable[str], footer: list[str]) -> Iterator[Label | str]:
    """Headings, the reporter's remarks in brackets and the swearing of a witness are nobody's words."""
    speaker, is_bare, has_ended = None, False, False
    remark: list[str] = []
    for line in lines:
        if has_ended and not _EXAMINED.match(line):  # another volume may follow
            footer.append(line)
            continue
        has_ended = False
        label = _EXAMINED.match(line) or _TITLED.match(line) or (speaker and _IN_CAPITALS.match(line))
        if not label and (bare := _BARE.match(line)) and (bare[1] == "Q" or (is_bare and speaker != "A")):
            label, is_bare = bare, True
        if label and _opens_speech(label, speaker):
            yield from remark  # its bracket never closed, so it was speech
            speaker, remark = label[1], []
            yield Label(speaker, line[label.end() :])
        elif speaker is None:
            yield line
        elif _BACK_MATTER.fullmatch(line):
            has_ended = True
            footer.append(line)
        elif remark or re.match(r"\([A-Z][a-zA-Z]", line) or _SWORN.match(line):
            remark.append(line)
            if line.endswith("follows:"):
                remark = []
            elif ")" in line:
                yield from () if line.rstrip(".").endswith(")") else remark
                remark = []
        elif not _HEADING.fullmatch(line):
            yield line
    yield from remark


def _opens_speech(label: re.Match[str], speaker: str | None) -> bool:
    """The front pages have "A. Reyes" and "THE VIDEOGRAPHER: Ben Osei", and an answer may wrap at "Exhibit A. It"."""
    text = label.string[label.end() :]
    if label[1] == "A":
        return speaker is not None and not (speaker == "A" and label[0] == "A. ")
    return bool(speaker or label[1] == "Q" or re.search(r"\b[a-z]+\b|[.?!,]$|^(?:[^a-z ]+ ){4}", text))
