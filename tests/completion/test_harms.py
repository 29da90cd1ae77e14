"""Model-written turns that a careless rewriter spoils, each with the rewrite that a person would give."""

import json
import re
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("harms.jsonl").read_bytes().splitlines()]
WORDED_OTHERWISE = set()  # by line, from 1

still_wrong = pytest.mark.xfail(strict=True, raises=AssertionError, reason="the default model words this otherwise")


def words(text):
    return re.findall(r"[\w']+", text.lower())


def given(case):
    return [tuple(turn) for turn in case["turns"]], {"name_speakers": case.get("name_speakers", False)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["turns"][-1][1])
def test_rewriting_gives_what_is_expected_or_leaves_the_turn(pipeline, case):
    turns, options = given(case)
    turn = pipeline.rewrite(turns, **options)[-1]
    assert words(turn.rewritten) in (words(case["expected"]), words(turn.text))


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, marks=[still_wrong] * (line in WORDED_OTHERWISE)) for line, case in enumerate(CASES, start=1)],
    ids=lambda case: case["turns"][-1][1],
)
def test_completing_gives_what_is_expected(pipeline, case):
    turns, options = given(case)
    assert words(pipeline.standalone(turns, **options).rewritten) == words(case["expected"])
