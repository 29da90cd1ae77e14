"""The words on either side of a mention."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from aforesaid.core.resolution import Mention
from aforesaid.rewriting.lexicon import FILLERS
from aforesaid.rewriting.survey import Survey

REACH = 120  # characters; no rule looks further

_TOKEN = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[.,;:!?\n()—–|]")
_CLITIC = re.compile(r"(?i)(?: ?['’]?(s|re|ve|ll)|(?: ?['’])?(d|m))(?![\w-])")  # also "theyre", and a corpus's "it s"
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n|]|, [\"“])[^\w,;]*$")


class Token(NamedTuple):
    """A word or a punctuation mark, in lower case and with a straight apostrophe."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Context:
    """`before` and `after` run outwards from the mention, without fillers. `clitic` is the "s" of "it's".

    `turn` has all the turn's mentions, whose edges are the only syntax there is to go by.
    """

    text: str
    start: int
    end: int
    clitic: Token | None
    before: tuple[Token, ...]
    after: tuple[Token, ...]
    turn: Survey

    @classmethod
    def around(cls, turn: Survey, mention: Mention) -> Self:
        text, start, end = turn.text, mention.start, mention.end
        match = _CLITIC.match(text, end)
        clitic = Token((match[1] or match[2]).lower(), *match.span()) if match else None
        rest = clitic.end if clitic else end
        before = _tokens(text, max(0, start - REACH), start)[::-1]
        return cls(text, start, end, clitic, before, _tokens(text, rest, rest + REACH), turn)

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end]

    @property
    def word(self) -> str:
        return self.typed.lower()

    @property
    def opens_sentence(self) -> bool:
        return bool(_SENTENCE_START.search(self.text[max(0, self.start - REACH) : self.start]))

    @property
    def in_quotation(self) -> bool:
        return self.turn.in_quotation(self.start)

    @property
    def opens_phrase(self) -> bool:
        """Is it the first word of a longer mention, as a possessive is?"""
        end = self.clitic.end if self.clitic else self.end
        return self.turn.last_end.get(self.start, end) > end

    @property
    def closes_phrase(self) -> bool:
        return self.turn.first_start.get(self.end, self.start) < self.start

    @property
    def precedes_phrase(self) -> bool:
        return bool(self.after) and self.after[0].start in self.turn.last_end

    def previous(self, steps: int = 1) -> str:
        return self.before[steps - 1].text if len(self.before) >= steps else ""

    def next(self, steps: int = 1) -> str:
        return self.after[steps - 1].text if len(self.after) >= steps else ""


def is_word(token: str) -> bool:
    return token[:1].isalnum()


def _tokens(text: str, start: int, end: int) -> tuple[Token, ...]:
    found = (
        Token(match.group().lower().replace("’", "'"), *match.span()) for match in _TOKEN.finditer(text, start, end)
    )
    return tuple(token for token in found if token.text not in FILLERS)
