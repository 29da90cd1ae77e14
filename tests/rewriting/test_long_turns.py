"""The work on a turn is counted, not timed."""

import re
import sys

import pytest

from aforesaid.rewriting import rewrite_resolution

SENTENCES = '{Kettles}a boil, and {{my}@A aunt}b said "{I}@A know". {I}@A like `{it}c` and {her}b {cups}d. '


def steps(result):
    """Python's calls, and a step for each 100 characters that `re.search` is given."""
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


def test_a_long_turn_is_rewritten_like_its_parts(last):
    assert last(f"Ana: {SENTENCES * 50}", name_speakers=True) == last(f"Ana: {SENTENCES}", name_speakers=True) * 50
