"""A short noun phrase that can stand in another turn."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from aforesaid.english.function_words import COORDINATORS, FUNCTION_WORDS, PREPOSITIONS
from aforesaid.english.nouns import PLACEHOLDERS
from aforesaid.english.pronouns import PRO_FORMS


class Piece(NamedTuple):
    """One word of a phrase. The `owner` of a possessive such as "my" is the entity that it stands for, if known."""

    text: str
    owner: int | None = None
    tag: str = ""

    @property
    def key(self) -> str:
        """The word as the word lists have it. "US" and "WHO" are not "us" and "who"."""
        word = re.sub(r"['’](?:m|re|ve|ll|d|s)$", "", self.text.rstrip(",;:"))
        return word if len(word) > 1 and word.isupper() else word.lower()

    @property
    def is_numeral(self) -> bool:
        return self.tag == "CD" and self.text.isalpha()


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """A noun phrase as `speaker` said it. It `refers_back` if it opened with "the" or a demonstrative."""

    pieces: tuple[Piece, ...]
    speaker: str | None = None
    refers_back: bool = False
    plural: bool = False

    @property
    def content(self) -> frozenset[str]:
        return frozenset(piece.key.lower() for piece in self.pieces if piece.key not in FUNCTION_WORDS)

    @property
    def core(self) -> tuple[Piece, ...]:
        """The phrase up to its first preposition."""
        tails = (at for at, piece in enumerate(self.pieces) if at and piece.text in PREPOSITIONS)
        return self.pieces[: next(tails, None)]

    @property
    def is_list(self) -> bool:
        return any(piece.key in COORDINATORS for piece in self.core)

    @property
    def rank(self) -> int:
        """2 for a name, 1 for a description, and 0 for one without a noun of its own: "the red one"."""
        head = self.core[-1]
        if head.key in PRO_FORMS or head.is_numeral or head.key in PLACEHOLDERS:
            return 0
        numbered = head.text[0].isdigit() and any(piece.text != piece.text.lower() for piece in self.core)
        return 2 if numbered or head.text != head.text.lower() else 1
