"""A mention in its sentence: the words on either side, and their classes."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from aforesaid.core.resolution import Mention
from aforesaid.core.syntax import SYNTAX, Syntax
from aforesaid.english.spelling import CLITICS
from aforesaid.rewriting.english.survey import Survey

_PUNCTUATION = frozenset(".,;:!?()—–|")
_CLITICS = CLITICS | {"s", "re", "ve", "ll"}  # also "theyre", and "it s"
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n|]|, [\"“])[^\w,;]*$")
_REACH = 120  # characters that are searched for it


class Token(NamedTuple):
    """A word or a punctuation mark, in lower case and with a straight apostrophe."""

    text: str = ""
    tag: str = ""
    start: int = 0
    end: int = 0

    @property
    def is_word(self) -> bool:
        return self.text[-1:].isalnum() or self.text[:1].isalnum()


@dataclass(frozen=True, slots=True)
class Context:
    """`before` and `after` run outwards from the mention. `clitic` is the "s" of "it's", and is in neither."""

    turn: Survey
    start: int
    end: int
    syntax: Syntax
    tag: str  # of its last word
    clitic: Token | None
    before: tuple[Token, ...]
    after: tuple[Token, ...]

    @classmethod
    def around(cls, turn: Survey, mention: Mention) -> Self:
        syntax: Syntax = mention.annotation[SYNTAX]
        tokens = [
            token
            for (start, end), tag in zip(syntax.words, syntax.tags, strict=True)
            if (token := Token(turn.text[start:end].lower().replace("’", "'"), tag, start, end)).is_word
            or token.text[0] in _PUNCTUATION
        ]
        before = tuple(token for token in reversed(tokens) if token.end <= mention.start)
        after = tuple(token for token in tokens if token.start >= mention.end)
        own = tokens[len(before) : len(tokens) - len(after)] or [Token()]
        clitic = None
        if after and (gap := turn.text[mention.end : after[0].start]) in ("", " "):
            first = after[0]
            if first.text in _CLITICS or (first.text in ("d", "m") and not gap):
                clitic, after = first._replace(text=first.text.lstrip("'")), after[1:]
        return cls(turn, mention.start, mention.end, syntax, own[-1].tag, clitic, before, after)

    @property
    def typed(self) -> str:
        return self.turn.text[self.start : self.end]

    @property
    def word(self) -> str:
        return self.typed.lower()

    @property
    def opens_sentence(self) -> bool:
        return bool(_SENTENCE_START.search(self.turn.text[max(0, self.start - _REACH) : self.start]))

    @property
    def opens_phrase(self) -> bool:
        """Is it the first word of a longer mention, as a possessive is?"""
        return self.turn.starting[self.start].end > (self.clitic or self).end

    @property
    def closes_phrase(self) -> bool:
        return self.turn.ending[self.end].start < self.start

    @property
    def precedes_phrase(self) -> bool:
        return bool(self.after) and self.after[0].start in self.turn.starting

    def previous(self, steps: int = 1) -> Token:
        return self.before[steps - 1] if len(self.before) >= steps else Token()

    def next(self, steps: int = 1) -> Token:
        return self.after[steps - 1] if len(self.after) >= steps else Token()
