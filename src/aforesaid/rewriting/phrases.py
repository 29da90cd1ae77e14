"""Cutting a mention down to a short noun phrase that can stand in another turn."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aforesaid.core.pronouns import DEMONSTRATIVE, PRO_FORMS, PRONOUNS
from aforesaid.core.resolution import EntityType
from aforesaid.rewriting import lexicon
from aforesaid.rewriting.capitals import without_sentence_capital
from aforesaid.rewriting.context import Context
from aforesaid.rewriting.markdown import BLANK, blank_marks

SHORT = 7  # words; a longer phrase loses its prepositional tails
LONGEST = 10  # words; what is still longer is no use in a pronoun's place

_ASIDE = re.compile(r"(?<=[\s\0])\([^)]*\)?")
_POSSESSIVE = re.compile(r"(?i) ?['’]s$|(?<=s) ?['’]$")
_AMOUNT = re.compile(
    r"(?i)(?:(?:a (?:lot|couple|bunch|number|bit)|lots|plenty|loads) of|a few|a little|some|any|many|several) (?!of )"
)
_NO_ONE_THING = lexicon.words("no each every either neither none to i you he she it we they there")
_CLAUSE_OPENERS = lexicon.QUESTION_WORDS | lexicon.SUBORDINATORS | lexicon.words("but including such so - -- – — |")
_PERSONAL = PRONOUNS - lexicon.POSSESSIVE_DETERMINERS - DEMONSTRATIVE


class Piece(NamedTuple):
    """One word of a phrase. The `owner` of a possessive such as "my" is the entity that it stands for, if known."""

    text: str
    owner: int | None = None

    @property
    def key(self) -> str:
        """The word as the lexicon lists it. "US" and "WHO" are not "us" and "who"."""
        word = re.sub(r"['’](?:m|re|ve|ll|d|s)$", "", self.text.rstrip(",;:"))
        return word if len(word) > 1 and word.isupper() else word.lower()


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun phrase as `speaker` said it. It `refers_back` if it opened with "the" or a demonstrative."""

    pieces: tuple[Piece, ...]
    speaker: str | None = None
    refers_back: bool = False

    @property
    def content(self) -> frozenset[str]:
        return frozenset(piece.key.lower() for piece in self.pieces if piece.key not in lexicon.FUNCTION_WORDS)

    @property
    def core(self) -> tuple[Piece, ...]:
        """The phrase up to its head noun."""
        tails = (at for at, piece in enumerate(self.pieces) if at and piece.text in lexicon.PREPOSITIONS)
        return self.pieces[: next(tails, None)]

    @property
    def is_list(self) -> bool:
        return any(piece.key in lexicon.COORDINATORS for piece in self.core)

    @property
    def is_plural(self) -> bool:
        """Could it be plural? A singular in -s passes too, so ask only where "they" has suggested that it is."""
        head = self.core[-1].key.lower()
        counted = any(piece.key in lexicon.NUMERALS for piece in self.core[-1:])
        regular = head.endswith(("s", "men", "fish")) and not head.endswith("ss")
        return self.is_list or counted or regular or head in lexicon.IRREGULAR_PLURALS

    @property
    def rank(self) -> int:
        """2 for a name, 1 for a description, and 0 for one without a noun of its own: "the red one"."""
        head = self.core[-1]
        if head.key in PRO_FORMS or head.key in lexicon.NUMERALS or head.key in ("thing", "things", "stuff"):
            return 0
        numbered = head.text[0].isdigit() and any(piece.text != piece.text.lower() for piece in self.core)
        return 2 if numbered or head.text != head.text.lower() else 1


def phrase_of(
    context: Context, speaker: str | None, entity_type: EntityType | None, owners: Mapping[int, int]
) -> Phrase | None:
    """The mention in `context` made short and definite, or None if it is a pro-form, a clause or too long.

    `owners` gives the entity of each possessive pronoun in the turn, by its offset.
    """
    pieces = _shortened(_without_clauses(_without_preamble(_pieces(context, owners))))
    if not pieces or len(pieces) > LONGEST or not _is_noun_phrase(pieces):
        return None
    last = pieces[-1].text.rstrip(",;:!?")
    if (
        context.next()[:1].isalnum() and context.next() not in lexicon.FUNCTION_WORDS | lexicon.AUXILIARIES
    ) or entity_type in ("person", None):
        last = _POSSESSIVE.sub("", last)
    pieces[-1] = pieces[-1]._replace(text=last)
    if not last:
        return None
    if context.opens_sentence and context.typed.lstrip('*_`["“').startswith(pieces[0].text):
        first = without_sentence_capital([piece.text for piece in pieces], entity_type, context.turn)
        pieces[0] = pieces[0]._replace(text=first)
    phrase = Phrase(_definite(pieces), speaker, refers_back=pieces[0].key in DEMONSTRATIVE | {"the"})
    return phrase if phrase.content else None


def _pieces(context: Context, owners: Mapping[int, int]) -> list[Piece]:
    """The mention's words, without markup, asides in brackets, fillers and stutters."""
    bare = _ASIDE.sub(lambda aside: BLANK * len(aside.group()), blank_marks(context.typed))
    pieces: list[Piece] = []
    for match in re.finditer(r"[^\s\0]\S*", bare):
        piece = Piece(match.group().replace(BLANK, ""), owners.get(context.start + match.start()))
        if pieces and piece.text in ("'s", "’s", "'", ","):  # corpora set these apart
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + piece.text)
        elif pieces and _is_restart(pieces[-1], piece):
            pieces[-1] = piece
        elif piece.key not in lexicon.FILLERS:
            pieces.append(piece)
    return pieces


def _is_restart(previous: Piece, piece: Piece) -> bool:
    """Did the speaker begin again, as in "the the remote" and "a the remote"?"""
    openers = lexicon.ARTICLES | lexicon.POSSESSIVE_DETERMINERS | DEMONSTRATIVE
    return piece.text.islower() and (previous.key == piece.key or {previous.key, piece.text} <= openers)


def _without_preamble(pieces: list[Piece]) -> list[Piece]:
    """Start after "just" or "even", and at the name in "a library called Polars"."""
    for at, piece in enumerate(pieces[:-1]):
        if at and piece.key in ("called", "named") and pieces[at + 1].text[0].isupper():
            return pieces[at + 1 :]
    return pieces[1:] if pieces and pieces[0].text in ("just", "even", "only", "also", "maybe", "like") else pieces


def _without_clauses(pieces: list[Piece]) -> list[Piece]:
    """Stop before a relative clause, an apposition, or a pronoun whose meaning would not travel."""
    for at in range(1, len(pieces)):
        previous, piece = pieces[at - 1], pieces[at]
        governed = previous.key in lexicon.PREPOSITIONS | lexicon.COORDINATORS | lexicon.QUANTIFIERS
        if previous.text.endswith(","):
            rest = [later.key for later in pieces[at:]]
            listed = lexicon.COORDINATORS.intersection(rest) and not _CLAUSE_OPENERS.intersection(rest)
            if not listed and not _is_adjective(previous.key):
                return pieces[:at]
        elif previous.text.endswith((":", ";")):
            return pieces[:at]
        elif piece.key in _PERSONAL and previous.key in lexicon.COORDINATORS:
            return []  # "Helen and I" is not "Helen"
        elif (piece.key in _PERSONAL and not _is_regnal(pieces, at)) or (
            piece.text in _CLAUSE_OPENERS and not (governed and piece.text == "that")
        ):
            return _without_loose_end(pieces[:at])
        elif piece.text in lexicon.ARTICLES | lexicon.POSSESSIVE_DETERMINERS and not governed:
            if lexicon.is_participle(previous.text) or previous.text in lexicon.IRREGULAR_PASTS:
                return []  # a clause: "the supplier doubled the price"
            if at > 1 and not previous.text.endswith("ing") and not _is_epithet(pieces, at):
                return pieces[:at]
    return pieces


def _is_epithet(pieces: Sequence[Piece], at: int) -> bool:
    """The "the" of "Tsar Peter the Great"."""
    return pieces[at - 1].text.istitle() and pieces[-1].text.istitle()


def _is_regnal(pieces: Sequence[Piece], at: int) -> bool:
    """The "I" of "World War I"."""
    return pieces[at].text == "I" and at == len(pieces) - 1 and pieces[at - 1].text.istitle()


def _is_adjective(word: str) -> bool:
    plain = word in ("big", "small", "large", "old", "new", "long", "short", "little", "cheap", "light", "simple")
    return plain or (word.islower() and word.endswith(("ful", "ous", "ive", "able", "less", "ed")))


def _shortened(pieces: list[Piece]) -> list[Piece]:
    """Drop prepositional phrases from the end while there are too many words, but never one of a list's parts."""
    while len(pieces) > SHORT:
        cut = next((at for at in range(len(pieces) - 1, 0, -1) if pieces[at].text in lexicon.PREPOSITIONS), None)
        if cut is None or (pieces[cut].text == "of" and cut < 3 and len(pieces) <= LONGEST):
            break
        pieces = _without_loose_end(pieces[:cut])
    return pieces


def _without_loose_end(pieces: list[Piece]) -> list[Piece]:
    """Drop what led into a tail that is gone: the "standing" of "a woman standing by the door"."""
    while len(pieces) > 1:
        last = pieces[-1].text
        participle = (last.endswith("ing") or lexicon.is_participle(last)) and last.islower()
        has_noun = pieces[-2].key not in lexicon.FUNCTION_WORDS and last not in lexicon.NOUNS_LIKE_PARTICIPLES
        if last not in lexicon.PREPOSITIONS | lexicon.COORDINATORS | lexicon.DETERMINERS and not (
            participle and has_noun
        ):
            break
        pieces = pieces[:-1]
    return pieces


def _is_noun_phrase(pieces: Sequence[Piece]) -> bool:
    opener = pieces[0].key
    if opener in _NO_ONE_THING | _PERSONAL | lexicon.INDEFINITE_PRONOUNS - {"other"} | lexicon.QUESTION_WORDS:
        return False
    if pieces[0].text in lexicon.PREPOSITIONS or pieces[-1].text in lexicon.PREPOSITIONS | lexicon.ARTICLES:
        return False
    if pieces[-1].text.endswith("-") or any(re.search(r"[!?]\w", piece.text) for piece in pieces):
        return False  # broken off, or run into the next sentence
    verbs = lexicon.AUXILIARIES - {"can", "will", "am"}
    return not any(piece.text in verbs or piece.text.endswith(("n't", "n’t")) for piece in pieces)


def _definite(pieces: list[Piece]) -> tuple[Piece, ...]:
    """Once mentioned, "a kettle" is "the kettle", and so are "some kettles" and "that kettle"."""
    first = pieces[0].text
    if amount := _AMOUNT.match(" ".join(piece.text for piece in pieces)):
        pieces = pieces[len(amount.group().split()) :]
        if pieces[0].key not in lexicon.DETERMINERS:
            pieces = [Piece("the"), *pieces]
    elif first in ("a", "an") or (first in DEMONSTRATIVE and pieces[-1].text not in lexicon.TIME_NOUNS):
        pieces = [Piece("the"), *pieces[1:]]
    elif first == "another":
        pieces = [Piece("the"), Piece("other"), *pieces[1:]]
    elif first in lexicon.NUMERALS and len(pieces) > 1 and pieces[1].text != "of":
        pieces = [Piece("the"), *pieces]
    for at in range(1, len(pieces)):
        in_list = pieces[at - 1].text in lexicon.COORDINATORS or pieces[at - 1].text.endswith(",")
        if in_list and pieces[at].text in ("a", "an") and pieces[0].text == "the":
            pieces[at] = Piece("the")
    return tuple(pieces)
