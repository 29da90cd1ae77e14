"""Where a turn may be cut. Each range starts and ends with a word, and only white space lies between two."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from aforesaid.core.dialogue import Turn
from aforesaid.core.resolution import Mention
from aforesaid.core.tokenising import sentences_of
from aforesaid.english.function_words import AUXILIARIES, FUNCTION_WORDS
from aforesaid.english.pronouns import PRONOUNS, SUBJECT_PRONOUNS
from aforesaid.english.spelling import SHORTENED
from aforesaid.english.talk import CLAUSE_OPENERS

LONGEST_SENTENCE = 120  # words; a longer one is a recogniser's, whatever it ends with

_CLOSED = re.compile(r"""[.!?…][\s"'”’)\]*]*$""")
_CLAUSE_OPENERS = CLAUSE_OPENERS | {"ok", "now", "anyway", "alright"}
_SUBJECTS = SUBJECT_PRONOUNS - {"you", "it"}  # which may be objects too
_NO_SURNAMES = FUNCTION_WORDS | AUXILIARIES | _CLAUSE_OPENERS


def sentences(turn: Turn) -> Iterator[range]:
    """Its sentences, and its whole runs of unpunctuated speech. The full stop of "Inc." or an initial ends neither."""
    text = turn.text
    inside = {each.end() for each in SHORTENED.finditer(text) if (each["surname"] or "").lower() not in _NO_SURNAMES}
    cuts = [
        after.start
        for before, after in pairwise(sentences_of(turn))
        if text[after.start - 1].isspace()
        and after.start not in inside
        and (turn.sentences or "\n" in text[before.end : after.start] or is_closed(text[before.start : before.end]))
    ]
    return _between(text, [0, *cuts, len(text)])


def is_closed(sentence: str) -> bool:
    """Whether it has the punctuation of one sentence, and so is never cut."""
    return bool(_CLOSED.search(sentence[-12:])) and len(sentence.split()) <= LONGEST_SENTENCE


def pieces(text: str, run: range, mentions: Sequence[Mention], most: int) -> Iterator[range]:
    """A run in pieces of at most `most` words, each cut where a clause is likeliest to start."""
    words = list(re.compile(r"\S+").finditer(text, run.start, run.stop))
    inside = {offset for mention in mentions for offset in range(mention.start + 1, mention.end)}

    def merit(at: int) -> tuple[bool, bool, int, int]:
        before, word = words[at - 1].group().lower(), words[at].group().lower()
        is_free = words[at].start() not in inside and word[0].isalnum()
        opens = 3 if before[-1] in ".!?,;:" else 2 if word in _CLAUSE_OPENERS else int(word in _SUBJECTS)
        return is_free, before not in _CLAUSE_OPENERS | PRONOUNS or opens > 1, opens, at

    cuts = [0]
    while len(words) - cuts[-1] > most:
        cuts.append(max(range(cuts[-1] + most // 3 + 1, cuts[-1] + most + 1), key=merit))
    return _between(text, [*(words[at].start() for at in cuts), run.stop])


def _between(text: str, cuts: Sequence[int]) -> Iterator[range]:
    for start, end in pairwise(cuts):
        if (part := text[start:end]).strip():
            yield range(end - len(part.lstrip()), start + len(part.rstrip()))
