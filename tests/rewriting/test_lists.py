"""A plural pronoun after a printed list."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.core.dialogue import Turn
from aforesaid.rewriting import rewrite_resolution
from aforesaid.rewriting.options import Options
from aforesaid.rewriting.replay import updates_of
from aforesaid.rewriting.rewriter import Rewriter

TREES = "Ana: We sell:\n- {Oaks}a\n- {Birches}b\n- {Willows}c"
ASKED = "Ben: Are {they}c tall?"
WHOLE, PART = "oaks, birches and willows", "willows"


def subject(question):
    """In lower case, since an item's capital depends on its predicted word class."""
    return question.lower().split(" ", 1)[1].removesuffix(" tall?")


@pytest.mark.parametrize(
    "printed",
    [
        "- {Oaks}a\n- {Birches}b\n- {Willows}c\nShall I go on?",
        "1. {Oaks}a\r\n\r\n2. {Birches}b\r\n\r\n3. {Willows}c",
        "1) **{Oaks}a**: slow\n   - up to 40 m\n2) **{Birches}b** (quick)\n3) **{Willows}c** - thirsty",
        "## Trees\n* {Oaks}a, which are slow\n* {Birches}b are quick.\n* {Willows}c: thirsty",
        "### {Oaks}a\nSlow.\n### {Birches}b\nQuick.\n### {Willows}c\nThirsty.",
        "| Tree | Price |\r\n|---|---|\r\n| {Oaks}a | 9 |\r\n| {Birches}b | 7 |\r\n| {Willows}c | 5 |",
        "| | {Oaks}a | {Birches}b | {Willows}c |\n|---|---|---|---|\n| Price | 9 | 7 | 5 |",
        "- {Roses}d\n- {Lilies}e\nAnd of trees:\n- {Oaks}a\n- {Birches}b\n- {Willows}c",
        "1. {Oaks}a\n2. {Birches}b\n3. {Willows}c\n\n1. {Roses}d\n2. {Lilies}e",
    ],
)
def test_a_link_to_one_item_gives_the_whole_list(last, printed):
    assert subject(last(f"Ana: We sell:\n{printed}", ASKED)) == WHOLE


@pytest.mark.parametrize(
    "printed",
    ["1. Dig {a hole}a\n2. Plant {willows}c", "```\n- {oaks}a\n- {willows}c\n```", "- {Willows}c", "Oaks\n{Willows}c"],
)
def test_steps_and_code_are_no_lists_of_things(last, printed):
    assert subject(last(f"Ana: Like this:\n{printed}", ASKED)) == PART


def test_a_link_to_something_else_is_followed(last):
    assert last(f"{TREES}\nAsk {{the gardeners}}d.", "Ben: Are {they}d here?") == "Are the gardeners here?"


def test_a_singular_pronoun_is_one_item(last):
    assert last("Ana: We sell:\n- {Oak}a\n- {Teak}b", "Ben: Is {it}b hard?").lower() == "is teak hard?"


def test_a_list_lasts_until_an_item_is_singled_out(last):
    assert subject(last(TREES, "Ben: Thanks.", "Ana: You're welcome.", ASKED)) == WHOLE
    assert subject(last(TREES, "Ben: I like {willows}c.", "Ana: Good.", ASKED)) == PART


def test_a_list_is_named_once(last):
    assert subject(last(TREES, "Ben: Do {they}c drop {their}c leaves?")) == f"{WHOLE} drop their leaves?"


def test_a_doubtful_link_gives_no_list(last):
    assert last(TREES, "Ben: Are {they}c~ tall?") == "Are they tall?"


def test_a_checked_link_is_kept(marked):
    result = marked(TREES, ASKED)
    checked = replace(result, mentions=tuple(replace(each, checked=True) for each in result.mentions))
    assert subject(rewrite_resolution(checked)[-1].rewritten) == PART


def test_a_saved_state_keeps_the_list(marked):
    result = marked(TREES, ASKED)
    first, second = zip(result.turns, updates_of(result), strict=True)
    rewriter = Rewriter(Options.checked())
    rewriter.add(*first)
    restored = Rewriter(Options.checked(), json.loads(json.dumps(rewriter.state())))
    assert subject(restored.add(*second).rewritten) == WHOLE


PIECES = ["\n", "\n- ", "\n1. ", "\n2. ", "\n| ", "\n## ", " | ", "**", ":", " ", "Oaks", "the pines", "it", "`", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_marks_give_one_clean_line(pipeline, answer):
    turn = pipeline.rewrite([Turn("Ana", f"We sell {answer}"), Turn("Ben", "Are they tall?")])[-1]
    assert turn.rewritten.endswith(" tall?")
    assert not set("\n*`") & set(turn.rewritten)
