"""Telling "Name: text" from a line that merely has a colon in it.

One line cannot settle that: "stokes: Hello" has a speaker and "problem: the team took it" has none. So a label is
judged by its shape, by the line before it, and by how the rest of the file writes its turns.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aforesaid.transcripts.speech.joining import ends_sentence

_LABEL = re.compile(r"([^:：\t]{1,80}?)\s{0,40}[:：](?!//|\\)")
DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_UNSEEN = re.compile(rf"\x1b\[[\d;]*m|{DIRECTION_MARKS.pattern}")
_VOICE_NUMBER = re.compile(r"(?i)[\[(](speaker|spk)([\s_]?(?:\d{1,3}|\?))[\])]:?\s*")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DIRECTION = re.compile(r" [(\[](?:[a-z][^()\[\]]*|CONT['’]D|V\.O\.|O\.S\.)[)\]]$")
_SOUND = re.compile(
    r"(?i)\b(?:music|laugh\w*|applau\w+|sigh(?:s|ing)?|cough\w*|inaudible|crosstalk|noise|pause|silence"
    r"|(?:gasp|groan|grunt|whisper|shout|scream|cheer|sniff|yell|pant)(?:s|ing)|(?:chuckl|giggl|exhal)(?:es|ing))\b"
)
_ROLE = re.compile(r"(?i)the \w+")
_NOT_IN_A_NAME = re.compile(r"""[!?;="“”<>{}\[\]()]|,\S|^[-*#>•]|^\d+[.)]\s|^[\d\s.,/-]{4,}$|\b[a-z]{4,}\. """)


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
    plan chapter section part page file project purpose version cons pros monday tuesday wednesday thursday friday
    saturday sunday today tomorrow yesterday
""")
# A chat with an assistant has no other speakers, and its answers are full of "Term: explanation" lines.
_USERS = _words("user human you prompt")
_ASSISTANTS = _words("assistant ai bot chatbot chatgpt gpt claude gemini copilot model response")
_CHAT_ROLES = _USERS | _ASSISTANTS | _words("system agent operator tool admin moderator")
# Headings that are a person's name or part if they keep coming back with whole sentences.
_ALSO_PEOPLE = _words("subject source page link phone friday")


class Line(NamedTuple):
    """A line to judge.

    `after` is the line before it, if this one could be the rest of that one. `marked` says that the layout expects
    a speaker here, as it does after a time stamp. `overflows` says that its first word had no room on that line.
    """

    text: str
    after: str = ""
    marked: bool = False
    overflows: bool = False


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


def is_sound(label: str) -> bool:
    """Whether words in brackets tell what is heard, and not who speaks."""
    return bool(_SOUND.search(label))


def numbered_voice(text: str) -> Label | None:
    """A recogniser's own mark for a voice, "[speaker 0]" or "(speaker 1)", and what follows it."""
    mark = _VOICE_NUMBER.match(text)
    return Label(sys.intern(mark[1] + mark[2]), text[mark.end() :]) if mark else None


def find_labels(lines: Sequence[Line]) -> list[Label | None]:
    """For each line, its speaker and the rest of its text, or None if it does not start a turn."""
    found = [_split(line.text) for line in lines]
    labelled = [(line, label) for line, label in zip(lines, found, strict=True) if label]
    counts = Counter(label.speaker for _, label in labelled)
    patterns = Counter(_unnumbered(label.speaker) for _, label in labelled)
    talkers = Counter(label.speaker for _, label in labelled if label.text[:1].isupper() and ends_sentence(label.text))
    names = {name for name in counts if is_name(name) or (talkers[name] > 1 and name.lower() in _ALSO_PEOPLE)}
    every_line_is_a_turn = len(labelled) >= 0.85 * sum(1 for line in lines if line.text)
    names_are_usual = 2 * sum(counts[name] for name in names) > len(labelled)
    openings = [label.text[:1] for _, label in labelled if label.speaker in names or not names]
    capitals_are_usual = sum(opening.isupper() - opening.islower() for opening in openings) >= 0
    is_wrapped = any(line.overflows and line.text and not label for line, label in zip(lines, found, strict=True))
    turn_ends = (line for line, next_ in zip(lines, found[1:], strict=False) if next_ and counts[next_.speaker] > 1)
    endings = [ends_sentence(line.text) for line in turn_ends if line.text]
    stops_are_usual = 3 * sum(endings) >= 2 * len(endings)
    lowered = {speaker.lower() for speaker in counts}
    is_assistant_chat = bool(lowered & _USERS and lowered & _ASSISTANTS)

    def runs_on(label: Label) -> bool:
        return capitals_are_usual and label.text[:1].islower()

    def is_mid_sentence(line: Line, label: Label) -> bool:
        was_wrapped = is_wrapped and line.overflows and patterns[_unnumbered(label.speaker)] == 1
        if not line.after or ends_sentence(line.after):
            return was_wrapped and runs_on(label) and label.speaker.istitle()
        odd_name = names_are_usual and label.speaker not in names
        last_word = line.after.rsplit(maxsplit=1)[-1]
        dangles = last_word in _JOINING_WORDS or line.after.endswith(":")
        cuts_a_name = was_wrapped and stops_are_usual and last_word.isalpha() and last_word.istitle()
        return runs_on(label) + odd_name + dangles + cuts_a_name >= (2 if every_line_is_a_turn else 1)

    def starts_turn(line: Line, label: Label) -> bool:
        speaker, recurs = label.speaker, patterns[_unnumbered(label.speaker)] > 1
        if is_assistant_chat and not (recurs or line.marked):
            return speaker.lower() in _CHAT_ROLES
        if speaker in names:
            return not is_mid_sentence(line, label)
        is_remark = _is_heading(speaker) or (is_phrase(speaker) and not (recurs and _ROLE.fullmatch(speaker)))
        if line.marked and every_line_is_a_turn and len(labelled) > 1:
            return not is_remark or not (is_mid_sentence(line, label) or runs_on(label))
        if is_remark or is_mid_sentence(line, label):
            return False
        is_like_the_others = " " not in speaker or not names_are_usual
        return recurs or every_line_is_a_turn or (is_like_the_others and len(labelled) > 1 and bool(label.text))

    speakers = {label.speaker for line, label in labelled if starts_turn(line, label)}
    return [_without_direction(label, speakers) if label and label.speaker in speakers else None for label in found]


def _unnumbered(speaker: str) -> str:
    """What "Speaker 1", "Speaker 2" and "Speaker 2 (laughing)" have in common."""
    return re.sub(r"\d+$", "0", _DIRECTION.sub("", speaker))


def _without_direction(label: Label, speakers: set[str]) -> Label:
    """Read "Ana (smiling)" as Ana, if she also speaks under her bare name."""
    bare = _DIRECTION.sub("", label.speaker)
    return label._replace(speaker=bare) if bare in speakers else label


def _split(text: str) -> Label | None:
    if not (match := _LABEL.match(text)):
        return None
    speaker, rest = " ".join(_UNSEEN.sub("", match[1]).split()), text[match.end() :]
    if speaker.startswith("[") and speaker.endswith("]"):
        speaker = speaker[1:-1].strip()
    is_tight = match[0].endswith(":") and rest[:1].strip()  # "10:30", "std::map" and ":)" have no space after them
    if is_tight and not (rest[0].isalpha() and (is_name(speaker) or (" " not in speaker and " " in rest))):
        return None
    return Label(sys.intern(speaker), rest.strip()) if _could_be_name(speaker) else None


def _could_be_name(label: str) -> bool:
    bare = _ASIDE.sub(" ", label).strip()
    return 0 < len(bare.split()) <= 7 and not _NOT_IN_A_NAME.search(bare)


def _is_heading(label: str) -> bool:
    words = [word.strip(".") for word in label.lower().split() if word.strip(".")[:1].isalpha() and len(word) > 1]
    if len(words) > 1 and not label.split()[-1].islower():  # "Action Items" is a heading, and "Ann Page" a person
        return all(word in _HEADINGS for word in words)
    return bool(words) and words[-1] in _HEADINGS | ({"question"} if len(words) > 1 else set())


def is_phrase(label: str) -> bool:
    words = _ASIDE.sub(" ", label).lower().replace("’", "'").split()
    return len(words) > 4 or (len(words) > 1 and any(word in _SENTENCE_WORDS for word in words))
