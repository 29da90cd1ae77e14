"""Counting the items of a list, which the encoder cannot: what "the second one", "the latter" and "option 3" pick."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from aforesaid.completion.excerpt import Excerpt
from aforesaid.english.numbers import BEFORE_A_NUMBER, BETWEEN_ITEMS, PLACES, UNITS
from aforesaid.rewriting.markdown import ITEM_MARK

_COUNTED = {word: place for place, word in enumerate(UNITS[:7])}
_ITEM_WORDS = 6  # of an item in prose, whose outer end is unknown


def picked(turn: Sequence[str]) -> int | None:
    """The place in a list that a turn's words name, from 0."""
    for before, word in pairwise(["", *turn]):
        if word in PLACES:
            return PLACES[word]
        if word in _COUNTED and before in BEFORE_A_NUMBER:
            return _COUNTED[word]
    return None


def printed_lists(excerpt: Excerpt) -> Iterator[list[range]]:
    """Each turn's bullets, numbers, headings or table rows of the outermost level, as ranges of the excerpt's words."""
    rows = zip(excerpt.lines, excerpt.window.bounds.tolist(), strict=True)
    for _, group in groupby(rows, lambda row: row[0].back):
        items = []
        for line, (first, last) in group:
            text, start = line.turn.text, line.words[0].start
            if line.back and line.opens_line and (mark := ITEM_MARK.match(text, text.rfind("\n", 0, start) + 1)):
                style = len(mark[1]), re.sub(r"\d+", "", mark[0])
                items.append((style, range(first, last + 1)))
        if same := [words for style, words in items if style == items[0][0]]:
            yield same[1:] if items[0][0][1].endswith("|") else same  # a table opens with its header


def spoken_lists(excerpt: Excerpt) -> Iterator[list[range]]:
    """Whatever commas and a conjunction part within a sentence. Many are no lists, which is for the network to see."""
    keys = excerpt.keys
    for first, last in excerpt.window.bounds.tolist():
        joins = [at for at in range(first + 1, last) if keys[at] in BETWEEN_ITEMS]
        if joins and last < excerpt.start:
            cuts = [at for at in range(first, joins[-1]) if keys[at] in (",", ";", *BETWEEN_ITEMS)]
            parts = [range(a + 1, b) for a, b in pairwise([first - 1, *cuts, joins[-1], last + 1]) if b > a + 1]
            yield [parts[0][-_ITEM_WORDS:], *(part[:_ITEM_WORDS] for part in parts[1:])]
