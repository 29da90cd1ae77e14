"""Cutting a mention down to a NounPhrase. Whatever is cut, its head stays."""

import re
from collections.abc import Mapping, Sequence

from aforesaid.core.resolution import EntityType
from aforesaid.core.syntax import FINITE_TAGS, NOUN_TAGS
from aforesaid.english import word_set
from aforesaid.english.function_words import (
    ARTICLES,
    AUXILIARIES,
    BASIC_DETERMINERS,
    COORDINATORS,
    DETERMINERS,
    FOCUSING,
    POSSESSIVE_DETERMINERS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBORDINATORS,
)
from aforesaid.english.nouns import LEADING_AMOUNT, TIME_NOUNS
from aforesaid.english.pronouns import DEMONSTRATIVE, INDEFINITE_PRONOUNS, PRONOUNS
from aforesaid.english.verbs import NAMING
from aforesaid.rewriting.english.capitals import without_sentence_capital
from aforesaid.rewriting.english.context import Context
from aforesaid.rewriting.markdown import BLANK, blank_marks
from aforesaid.rewriting.phrases import NounPhrase, Piece

SHORT = 7  # words; a longer phrase loses its prepositional tails
LONGEST = 10  # words; what is still longer is no use in a pronoun's place, unless it is a list
LONGEST_LIST = 16

_ASIDE = re.compile(r"(?<=[\s\0])\([^)]*\)?")
_POSSESSIVE = re.compile(r"(?i) ?['’]s$|(?<=s) ?['’]$")
_PERSONAL = PRONOUNS - POSSESSIVE_DETERMINERS - DEMONSTRATIVE
_NO_ONE_THING = (
    word_set("no each every either neither to there") | _PERSONAL | INDEFINITE_PRONOUNS | QUESTION_WORDS
) - {"other"}
_CLAUSE_OPENERS = QUESTION_WORDS | SUBORDINATORS | word_set("but including such so - -- – — |")
_TAKING_A_PHRASE = word_set("IN TO CC PDT DT VB VBG RP")


def phrase_of(
    context: Context, speaker: str | None, entity_type: EntityType | None, owners: Mapping[int, int]
) -> NounPhrase | None:
    """The mention in `context` made short and definite, or None if it is a pro-form, a clause or too long.

    `owners` gives the entity of each possessive pronoun in the turn, by its offset.
    """
    pieces, head = _without_preamble(*_pieces(context, owners))
    pieces = _shortened(_without_clauses(pieces, head), head)
    if not pieces or not _is_noun_phrase(pieces):
        return None
    last = pieces[-1].text.rstrip(",;:!?")
    if context.opens_phrase or context.next().tag in NOUN_TAGS | {"JJ"} or entity_type in ("person", None):
        last = _POSSESSIVE.sub("", last)
    pieces[-1] = pieces[-1]._replace(text=last)
    if not last:
        return None
    first = pieces[0]
    is_bare_name = len(pieces) == 1 and entity_type in ("person", "organization", "place") and first.tag != "NNS"
    if context.opens_sentence and not is_bare_name and context.typed.lstrip('*_`["“').startswith(first.text):
        pieces[0] = first._replace(text=without_sentence_capital(first.text, first.tag, context.turn))
    plural = context.syntax.plural or pieces[head].tag in ("NNS", "NNPS")
    phrase = NounPhrase(_definite(pieces), speaker, first.key in DEMONSTRATIVE | {"the"}, plural)
    return phrase if phrase.content and len(pieces) <= (LONGEST_LIST if phrase.is_list else LONGEST) else None


def _pieces(context: Context, owners: Mapping[int, int]) -> tuple[list[Piece], int]:
    """The mention's words, without markup, asides in brackets, fillers and stutters, and the position of its head."""
    syntax, text = context.syntax, context.turn.text
    if not syntax.words or re.search(r"\w", text[syntax.words[-1].end : context.end]):
        return [], 0  # it runs on into another sentence
    bare = _ASIDE.sub(lambda aside: BLANK * len(aside.group()), blank_marks(context.typed))
    tagged = [each for each in zip(syntax.words, syntax.tags, strict=True) if context.start < each[0].end]
    pieces: list[Piece] = []
    head = 0
    for match in re.finditer(r"[^\s\0]\S*", bare):
        start, end = context.start + match.start(), context.start + match.end()
        tags = [tag for word, tag in tagged if start < word.end and word.start < end and text[word.start].isalnum()]
        piece = Piece(match.group().replace(BLANK, ""), owners.get(start), tags[-1] if tags else "X")
        if piece.text.istitle() and piece.tag in FINITE_TAGS | {"UH"}:
            piece = piece._replace(tag="NNP")
        if pieces and piece.text in ("'s", "’s", "'", ","):  # corpora set these apart
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + piece.text)
        elif pieces and _is_restart(pieces[-1], piece):
            pieces[-1] = piece
        elif piece.tag != "UH" and (tags or not piece.text[0].isalpha()):
            pieces.append(piece)
        if start <= syntax.head:
            head = max(len(pieces) - 1, 0)
    return pieces, head


def _is_restart(previous: Piece, piece: Piece) -> bool:
    """Did the speaker begin again, as in "the the remote" and "a the remote"?"""
    return piece.text.islower() and (previous.key == piece.key or {previous.key, piece.text} <= BASIC_DETERMINERS)


def _without_preamble(pieces: list[Piece], head: int) -> tuple[list[Piece], int]:
    """Start after "just" or "even", and at the name in "a library called Polars" or "my manager, Dana Wu"."""
    if pieces and pieces[head].tag == "JJ":  # a slip of the model's, unless no noun follows
        head = next((at for at in range(head, len(pieces)) if pieces[at].tag in NOUN_TAGS), head)
    head = next((at for at, piece in enumerate(pieces[:head]) if _ends_a_phrase(piece, pieces[at + 1])), head)
    rest = pieces[head + 1 :]
    if len(rest) > 1 and rest[0].key in NAMING and rest[1].text[0].isupper():
        return rest[1:], 0
    is_name = 0 < len(rest) <= 3 and all(piece.tag == "NNP" for piece in rest)
    if is_name and pieces[head].tag == "NN" and pieces[head].text.endswith(","):
        return rest, 0
    is_led = head > 0 and pieces[0].text in FOCUSING
    return pieces[is_led:], head - is_led


def _ends_a_phrase(piece: Piece, following: Piece) -> bool:
    """Of two phrases side by side, as in "Lisbon, the capital", the first is taken for the head."""
    return piece.tag in NOUN_TAGS and piece.text.endswith(",") and following.text in DETERMINERS


def _without_clauses(pieces: list[Piece], head: int) -> list[Piece]:
    """Stop before a relative clause, an apposition, or a pronoun whose meaning would not travel."""
    for at in range(1, len(pieces)):
        previous, piece = pieces[at - 1], pieces[at]
        if piece.tag in FINITE_TAGS and at != head:
            is_relative = at > head + 1 and all(each.tag != "CC" and "," not in each.text for each in pieces[:at])
            return pieces[: head + 1] if is_relative else []
        is_verb = previous.tag == "VBN" or (at > 1 and previous.text.islower() and previous.text.endswith("ed"))
        if (is_verb and piece.text in ARTICLES) or (previous.tag, piece.tag) == ("CC", "PRP"):
            return []  # "the supplier doubled the price" is a clause, and "Helen and I" is not "Helen"
        if _opens_something_else(pieces, at, head):
            return _without_loose_end(pieces[:at], head) if at > head else []
    return _without_loose_end(pieces, head) if pieces and pieces[-1].tag in ("IN", "TO", "CC", "DT") else pieces


def _opens_something_else(pieces: Sequence[Piece], at: int, head: int) -> bool:
    previous, piece = pieces[at - 1], pieces[at]
    if previous.text.endswith(","):
        rest = {later.key for later in pieces[at:]}
        return at > head and not (COORDINATORS & rest and not _CLAUSE_OPENERS & rest)
    if previous.text.endswith((":", ";")):
        return True
    if previous.text.istitle() and pieces[-1].text.istitle() and piece.text in ("the", "I") and at >= len(pieces) - 2:
        return False  # "Peter the Great", "World War I"
    if piece.text in ARTICLES | POSSESSIVE_DETERMINERS | {"that"}:
        return at > head and previous.tag not in _TAKING_A_PHRASE
    return piece.key in _PERSONAL or piece.text in _CLAUSE_OPENERS


def _shortened(pieces: list[Piece], head: int) -> list[Piece]:
    """Drop prepositional phrases from the end while there are too many words, but never one of a list's parts."""
    while len(pieces) > SHORT:
        cut = next((at for at in range(len(pieces) - 1, head, -1) if pieces[at].text in PREPOSITIONS), None)
        if cut is None or (pieces[cut].text == "of" and cut == head + 1 and len(pieces) <= LONGEST):
            break
        pieces = _without_loose_end(pieces[:cut], head)
    return pieces


def _without_loose_end(pieces: list[Piece], head: int) -> list[Piece]:
    """Drop what led into a tail that is gone: the "standing" of "a woman standing by the door"."""
    while len(pieces) > head + 1 and pieces[-1].tag not in NOUN_TAGS:
        pieces = pieces[:-1]
    return pieces


def _is_noun_phrase(pieces: Sequence[Piece]) -> bool:
    if pieces[0].key in _NO_ONE_THING or pieces[0].text in PREPOSITIONS or pieces[-1].text.endswith("-"):
        return False
    verbs = AUXILIARIES - {"can", "will", "am"}
    return not any(piece.text in verbs or re.search(r"[!?]\w|n['’]t$", piece.text) for piece in pieces)


def _definite(pieces: list[Piece]) -> tuple[Piece, ...]:
    """Once mentioned, "a kettle" is "the kettle", and so are "some kettles" and "that kettle"."""
    first = pieces[0].text
    if amount := LEADING_AMOUNT.match(" ".join(piece.text for piece in pieces)):
        pieces = pieces[len(amount.group().split()) :]
        if pieces[0].key not in DETERMINERS:
            pieces = [Piece("the"), *pieces]
    elif first in ("a", "an") or (first in DEMONSTRATIVE and pieces[-1].text not in TIME_NOUNS):
        pieces = [Piece("the"), *pieces[1:]]
    elif first == "another":
        pieces = [Piece("the"), Piece("other"), *pieces[1:]]
    elif pieces[0].is_numeral and first != "one" and len(pieces) > 1 and pieces[1].text != "of":
        pieces = [Piece("the"), *pieces]
    for at in range(1, len(pieces)):
        in_list = pieces[at - 1].text in COORDINATORS or pieces[at - 1].text.endswith(",")
        if in_list and pieces[at].text in ("a", "an") and pieces[0].text == "the":
            pieces[at] = Piece("the")
    return tuple(pieces)
