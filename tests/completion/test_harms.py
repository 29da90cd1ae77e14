"""Model-written turns that a careless rewriter spoils, each with the rewrite that a person would give."""

import json
import re
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("harms.jsonl").read_bytes().splitlines()]
SPOILED = {34}  # by line, from 1
COMPLETED_OTHERWISE = {9, 20, 21, 22, 23, 24, 34}
BORDERLINE = {9}  # so near the threshold that the CPU's rounding may decide


def still_wrong(line):
    reason = "the default model words this otherwise"
    return pytest.mark.xfail(strict=line not in BORDERLINE, raises=AssertionError, reason=reason)


def cases(wrong):
    marked = [pytest.param(case, marks=[still_wrong(at)] * (at in wrong)) for at, case in enumerate(CASES, start=1)]
    return pytest.mark.parametrize("case", marked, ids=lambda case: case["turns"][-1][1])


def words(text):
    return re.findall(r"[\w']+", text.lower())


def given(case):
    return [tuple(turn) for turn in case["turns"]], {"name_speakers": case.get("name_speakers", False)}


@cases(SPOILED)
def test_rewriting_gives_what_is_expected_or_leaves_the_turn(pipeline, case):
    turns, options = given(case)
    turn = pipeline.rewrite(turns, **options)[-1]
    assert words(turn.rewritten) in (words(case["expected"]), words(turn.text))


@cases(COMPLETED_OTHERWISE)
def test_completing_gives_what_is_expected(pipeline, case):
    turns, options = given(case)
    assert words(pipeline.standalone(turns, **options).rewritten) == words(case["expected"])


@pytest.mark.parametrize("reply", ["Got it.", "Never mind", "No thanks"])
def test_a_reply_that_does_not_take_up_an_offer_stays(pipeline, reply):
    turns = [
        ("user", "How much leave do I get?"),
        ("assistant", "You get 25 days. Would you like to hear about parental leave?"),
        ("user", reply),
    ]
    assert pipeline.standalone(turns).rewritten == reply


@pytest.mark.parametrize(
    ("question", "wanted"),
    [("How often should I water it?", {"monstera"}), ("Are they expensive?", {"terracotta", "ceramic", "fabric"})],
)
def test_a_pronoun_reaches_past_a_closing_offer(pipeline, question, wanted):
    answer = (
        "Spring is best. You can use:\n1. Terracotta pots\n2. Glazed ceramic pots\n3. Fabric grow bags\n"
        "Shall I explain how to mix the soil?"
    )
    turns = [("user", "I want to repot my monstera."), ("assistant", answer), ("user", question)]
    assert wanted <= set(words(pipeline.standalone(turns).rewritten))
