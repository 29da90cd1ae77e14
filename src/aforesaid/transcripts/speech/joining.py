"""Putting back together what a medium cut: subtitle cues, a recogniser's words and hard-wrapped lines."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from aforesaid.core.dialogue import Turn
from aforesaid.english import any_of
from aforesaid.english.spelling import BEFORE_A_NAME

PAUSE = 2.0  # seconds between a recogniser's sentences that start a new turn
LONG_PAUSE = 10.0  # seconds between cues that end even an unpunctuated sentence

_SENTENCE_END = re.compile(r"""[.!?…。？！]["'”’)\]*]*$""")
_ABBREVIATION = re.compile(rf"(?:\b(?:{any_of(BEFORE_A_NAME).title()}|vs)|\b[A-Za-z]\.[A-Za-z])\.$")
_LIST_ITEM = re.compile(r"(?:[-*+•>|]|\d{1,2}[.)])\s|```")


def ends_sentence(text: str) -> bool:
    ending = text.rstrip()[-12:]
    return bool(_SENTENCE_END.search(ending)) and not _ABBREVIATION.search(ending)


def join_cues(cues: Iterable[Turn]) -> list[Turn]:
    """Join neighbouring cues that cut one speaker's sentence. The others stay apart, and so keep their times."""

    def continues(before: Turn, cue: Turn) -> bool:
        if cue.end_time is not None and (before.start_time, before.end_time) == (cue.start_time, cue.end_time):
            return True  # two lines of one cue
        return cue.text.lstrip()[0].islower() or not (ends_sentence(before.text) or _pause(before, cue) > LONG_PAUSE)

    return _joined(cues, continues)


def join_words(words: Iterable[Turn]) -> list[Turn]:
    """Join single words into turns, which end where the speaker changes or pauses."""
    return _joined(
        words, lambda before, word: _pause(before, word) < (PAUSE if ends_sentence(before.text) else LONG_PAUSE)
    )


def in_time_order(turns: Iterable[Turn]) -> list[Turn]:
    return sorted(turns, key=lambda turn: (turn.end_time or 0.0) if turn.start_time is None else turn.start_time)


def join_channels(channels: Iterable[Iterable[Turn]]) -> list[Turn]:
    """Interleave the words of separately recorded channels by sentence, so that talking at once cuts none."""

    def continues(before: Turn, word: Turn) -> bool:
        return not ends_sentence(before.text) and _pause(before, word) < PAUSE

    sentences = [sentence for words in channels for sentence in _joined(words, continues)]
    return join_words(in_time_order(sentences))


def join_lines(lines: Sequence[str], width: int) -> str:
    """Undo wrapping at `width` columns. Paragraphs, lists, code and lines that were ended early keep their breaks."""
    if len(lines) == 1:
        return lines[0].strip()
    parts: list[str] = []
    before, in_code = "", False
    for written in lines:
        line = written.rstrip() if in_code else written.strip()
        if line and parts:
            had_room = len(before) + len(line.split(maxsplit=1)[0]) < 0.6 * width and not written[0].isspace()
            is_break = in_code or before == "```" or _LIST_ITEM.match(line) or (had_room and not line[0].islower())
            parts.append("\n\n" if not before else "\n" if is_break else " ")
        if line:
            parts.append(line)
        in_code ^= line.startswith("```")
        before = written.rstrip()
    return "".join(parts)


def _pause(before: Turn, after: Turn) -> float:
    return 0.0 if before.end_time is None or after.start_time is None else after.start_time - before.end_time


def _joined(pieces: Iterable[Turn], continues: Callable[[Turn, Turn], bool]) -> list[Turn]:
    return [
        Turn(first.speaker, " ".join(texts), first.start_time, last.end_time, first.meta)
        for first, last, texts in _runs(pieces, continues)
    ]


def _runs(pieces: Iterable[Turn], continues: Callable[[Turn, Turn], bool]) -> Iterator[tuple[Turn, Turn, list[str]]]:
    """The first and last piece of each run that belongs together, and its texts."""
    first = last = None
    texts: list[str] = []
    for piece in pieces:
        if not (text := piece.text.strip()):
            continue
        if first and last and not (last.speaker == piece.speaker and continues(last, piece)):
            yield first, last, texts
            first, texts = None, []
        first, last = first or piece, piece
        texts.append(text)
    if first and last:
        yield first, last, texts
