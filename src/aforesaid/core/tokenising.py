"""Splitting a turn into sentences and words, as ranges of its unchanged text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from aforesaid.core.dialogue import Dialogue, Sentence, Turn, Word
from aforesaid.english import any_of
from aforesaid.english.spelling import ABBREVIATIONS, BARE_CONTRACTION, CLITIC_ENDING
from aforesaid.english.talk import CLAUSE_OPENERS

MAX_SENTENCE_WORDS = 80  # unpunctuated speech is cut into pieces of at most this many words

_LETTER = r"[\w\u0300-\u036f]"
_TOKEN = re.compile(
    rf"""
    (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”*]
    | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
    | (?:[A-Za-z]\.){{2,}}
    | (?i:{any_of(ABBREVIATIONS)})\.
    | \d+(?:[.,:/]\d+)+[^\W_]*
    | (?!_){_LETTER}+(?:['’&]{_LETTER}+)*(?<!_)
    | [.!?]+ | -{{2,}} | \*+
    | \S(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*
    """,
    re.VERBOSE,
)
_CLOSERS = frozenset("\"'”’)]")


def sentences_of(turn: Turn) -> tuple[Sentence, ...]:
    """The turn's own sentences if its source fixed them, and otherwise ours."""
    return turn.sentences if turn.sentences is not None else split_sentences(turn.text)


def tokenised(dialogue: Dialogue) -> Dialogue:
    """The same dialogue with `sentences` filled in on every turn."""
    return replace(dialogue, turns=tuple(replace(turn, sentences=sentences_of(turn)) for turn in dialogue.turns))


def split_words(text: str) -> Iterator[Word]:
    """Every character but white space falls in one word. Clitics stand apart: "it" "'s", "do" "n't"."""
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        token = match.group()
        cut = 0
        if clitic := CLITIC_ENDING.search(token, max(0, len(token) - 3)):
            cut = clitic.start()
        elif len(token) < 8 and (pronoun := BARE_CONTRACTION.match(token)):
            cut = pronoun.end()
        if cut:
            yield Word(start, start + cut)
        yield Word(start + cut, end)


def split_sentences(text: str) -> tuple[Sentence, ...]:
    """A sentence ends at a line break, or at a space after closing punctuation."""
    groups: list[list[Word]] = []
    ended = False
    for word in split_words(text):
        token = text[word.start : word.end]
        gap = text[groups[-1][-1].end : word.start] if groups else "\n"
        if "\n" in gap or (ended and gap):
            groups.append([])
        groups[-1].append(word)
        is_list_number = len(groups[-1]) == 2 and token == "." and text[groups[-1][0].start : word.start].isdigit()
        ended = (token[0] in ".!?" and token != "..." and not is_list_number) or (
            ended and not gap and token in _CLOSERS
        )
    return tuple(Sentence(tuple(piece)) for group in groups for piece in _pieces(group, text))


def _pieces(words: list[Word], text: str) -> Iterator[list[Word]]:
    """Cut an overlong sentence, before a word that opens a clause where there is one."""
    start = 0
    while len(words) - start > MAX_SENTENCE_WORDS:
        limit = start + MAX_SENTENCE_WORDS
        cuts = range(limit, start + MAX_SENTENCE_WORDS // 2, -1)
        cut = next((at for at in cuts if text[words[at].start : words[at].end].lower() in CLAUSE_OPENERS), limit)
        yield words[start:cut]
        start = cut
    yield words[start:]
