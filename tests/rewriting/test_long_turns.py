"""The work on a turn is counted, not timed."""

import re
import sys
from dataclasses import replace

import pytest

from aforesaid.core.syntax import SYNTAX, Syntax
from aforesaid.core.tokenising import split_sentences
from aforesaid.rewriting import rewrite_resolution

SENTENCES = '{Kettles}a boil, and {{my}@A aunt}b said "{I}@A know". {I}@A like `{it}c` and {her}b {cups}d. '


def with_syntax(result):
    """Every word is a noun, so that no model runs."""
    [turn] = result.turns
    sentences = {word.start: sentence.words for sentence in split_sentences(turn.text) for word in sentence.words}
    notes = (
        Syntax(words, ("NN",) * len(words), each.start, False)
        for each in result.mentions
        for words in [sentences[each.start]]
    )
    mentions = (replace(each, annotation={SYNTAX: note}) for each, note in zip(result.mentions, notes, strict=True))
    return replace(result, mentions=tuple(mentions))


def steps(result):
    """Python's calls, and a step for each 100 characters that `re.search` is given."""
    result = with_syntax(result)
    count = 0

    def note(frame, event, _):
        nonlocal count
        count += 1
        if event == "call" and frame.f_code is re.search.__code__:
            count += len(frame.f_locals["string"]) / 100

    sys.setprofile(note)
    try:
        rewrite_resolution(result, name_speakers=True)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("sentences", [SENTENCES, "{Kettles}a boil. "])
def test_the_work_grows_in_step_with_a_turns_length(marked, sentences):
    _, short, long = (steps(marked(f"Ana: {sentences * copies}")) for copies in (1, 50, 400))  # the first warms caches
    assert long < 8.5 * short


def test_a_long_turn_is_rewritten_like_its_parts(marked):
    [long], [short] = (
        rewrite_resolution(with_syntax(marked(f"Ana: {SENTENCES * copies}")), name_speakers=True) for copies in (50, 1)
    )
    assert short.edits
    assert long.rewritten == short.rewritten * 50
