"""Telling "Name: text" from a line that merely has a colon in it.

One line cannot settle that: "stokes: Hello" has a speaker and "problem: the team took it" has none. So a label is
judged by its shape, by the line before it, and by how the rest of the file writes its turns.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aforesaid.transcripts.joining import ends_sentence

_LABEL = re.compile(r"([^:：\t]{1,80}?)\s{0,40}[:：](?!//|\\)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NOT_IN_A_NAME = re.compile(r"""[!?;="“”<>{}\[\]()]|,\S|^[-*#>•]|^[\d\s.,/-]{4,}$|\b[a-z]{4,}\. """)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PARTICLES = _words("de del della der den di da do dos du la le van von bin binti ibn al el ter ten y of the and")
_JOINING_WORDS = _words("a an the of to in on at for from with by about and or but my your our their his her is was")
_SENTENCE_WORDS = _JOINING_WORDS | _words("""
    i i'm i'll i've we you he she it it's they me us him them this that that's these those here here's there there's
    are were be been have has had did does don't can could would should not no so as if what what's why how when
    which who one two three some another just said says say asked wrote told follows following like please let's
""")
# Words that head a remark or a field of a title block, and are nobody's name.
_HEADINGS = _words("""
    note notes nb ps p.s pps fyi btw tldr edit update warning caution important error tip hint todo reminder remember
    example examples e.g summary conclusion result results reason problem issue solution status step steps option
    first second third next then also finally however look listen anyway again plus yes no ok okay so well thing
    news idea point link url source sources re subject title topic agenda date time duration location venue place
    attendees participants present absent apologies speakers transcript meeting recorded recording episode language
    keywords tags description items item action actions decision decisions deadline total address phone email
    chapter section part page file project purpose version cons pros monday tuesday wednesday thursday friday
    saturday sunday today tomorrow yesterday
""")


class Line(NamedTuple):
    """A line to judge.

    `after` is the line before it, if this one could be the rest of that one. `marked` says that the layout expects
    a speaker here, as it does after a time stamp.
    """

    text: str
    after: str = ""
    marked: bool = False


class Label(NamedTuple):
    speaker: str
    text: str


def is_name(label: str) -> bool:
    """Whether the label is written as names are: "Dr. Osei", "Lee, Ann [EU]", "spk_0", "Speaker 3"."""
    words = _ASIDE.sub(" ", label).split()
    return (
        0 < len(words) <= 6
        and _could_be_name(label)
        and not _is_heading(label)
        and not all(word in _PARTICLES for word in words)
        and all(not word.islower() or word in _PARTICLES or re.search(r"[\d_@]", word) for word in words)
    )


def find_labels(lines: Sequence[Line]) -> list[Label | None]:
    """For each line, its speaker and the rest of its text, or None if it does not start a turn."""
    found = [_split(line.text) for line in lines]
    labelled = [(line, label) for line, label in zip(lines, found, strict=True) if label]
    counts = Counter(label.speaker for _, label in labelled)
    names = {speaker for speaker in counts if is_name(speaker)}
    every_line_is_a_turn = len(labelled) >= 0.85 * sum(1 for line in lines if line.text)
    names_are_usual = 2 * sum(counts[name] for name in names) > len(labelled)
    capitals_are_usual = 2 * sum(label.text[:1].isupper() for _, label in labelled) >= len(labelled)

    def is_mid_sentence(line: Line, label: Label) -> bool:
        if not line.after or ends_sentence(line.after):
            return False
        runs_on = capitals_are_usual and label.text[:1].islower()
        odd_name = names_are_usual and label.speaker not in names
        dangles = line.after.rsplit(maxsplit=1)[-1] in _JOINING_WORDS
        return runs_on + odd_name + dangles >= (2 if every_line_is_a_turn else 1)

    def starts_turn(line: Line, label: Label) -> bool:
        speaker, recurs = label.speaker, counts[label.speaker] > 1
        if speaker in names:
            return not is_mid_sentence(line, label)
        if line.marked and every_line_is_a_turn and len(labelled) > 1:
            return not (_is_heading(speaker) or _is_phrase(speaker)) or not is_mid_sentence(line, label)
        if _is_heading(speaker) or _is_phrase(speaker) or is_mid_sentence(line, label):
            return False
        return recurs or every_line_is_a_turn or (" " not in speaker and len(labelled) > 1 and bool(label.text))

    speakers = {label.speaker for line, label in labelled if starts_turn(line, label)}
    return [label if label and label.speaker in speakers else None for label in found]


def _split(text: str) -> Label | None:
    if not (match := _LABEL.match(text)):
        return None
    speaker, rest = " ".join(match[1].split()), text[match.end() :]
    if speaker.startswith("[") and speaker.endswith("]"):
        speaker = speaker[1:-1].strip()
    is_tight = match[0].endswith(":") and rest[:1].strip()  # "10:30", "std::map" and ":)" have no space after them
    if is_tight and not (rest[0].isalpha() and (is_name(speaker) or (" " not in speaker and " " in rest))):
        return None
    return Label(speaker, rest.strip()) if _could_be_name(speaker) else None


def _could_be_name(label: str) -> bool:
    bare = _ASIDE.sub(" ", label).strip()
    return 0 < len(bare.split()) <= 7 and not _NOT_IN_A_NAME.search(bare)


def _is_heading(label: str) -> bool:
    words = [word.strip(".") for word in label.lower().split() if word.strip(".")[:1].isalpha() and len(word) > 1]
    if len(words) > 1 and not label.split()[-1].islower():  # "Action Items" is a heading, and "Ann Page" a person
        return all(word in _HEADINGS for word in words)
    return bool(words) and words[-1] in _HEADINGS | ({"question"} if len(words) > 1 else set())


def _is_phrase(label: str) -> bool:
    words = _ASIDE.sub(" ", label).lower().replace("’", "'").split()
    return len(words) > 4 or (len(words) > 1 and any(word in _SENTENCE_WORDS for word in words))
