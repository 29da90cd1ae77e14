"""What the completion model is shown of a history."""

import pytest

from aforesaid import Turn
from aforesaid.completion import lists
from aforesaid.completion.excerpt import excerpt_of
from aforesaid.english.numbers import LAST
from aforesaid.rewriting.history import TURNS, latest, with_turn

LONG = "This is one more sentence of a long answer. " * 200


@pytest.fixture(scope="module")
def excerpt(pipeline):
    return lambda *said: excerpt_of([Turn(*each) for each in said[:-1]], Turn(*said[-1]), pipeline.resolver.subwords)


def test_the_topic_outlasts_long_answers(excerpt):
    asked = [("user", "Tell me about sourdough."), *[("assistant", LONG), ("user", "Go on.")] * 6]
    found = excerpt(*asked, ("assistant", LONG), ("user", "How long to bake?"))
    assert "sourdough" in found.keys
    assert len(found.window.ids) <= 512


def test_code_is_not_copied_from(excerpt):
    assert "secret" not in excerpt(("assistant", "Run this:\n```\nsecret = 1\n```"), ("user", "Why?")).keys


@pytest.mark.parametrize(
    "said", [[("user", "Why?")], [("user", "Hello."), ("user", " ")], [("user", ""), ("user", "Why?")]]
)
def test_there_is_no_excerpt_without_words_on_both_sides(excerpt, said):
    assert excerpt(*said) is None


@pytest.mark.parametrize(
    "answer",
    [
        "Try:\n1. Oak\n   - hard\n2. Pine",
        "- **Oak**: hard\n- **Pine**: soft",
        "| Wood | Price |\n|---|---|\n| Oak | 9 |\n| Pine | 4 |",
    ],
)
def test_the_items_of_a_printed_list_are_counted(excerpt, answer):
    found = excerpt(("assistant", answer), ("user", "The second one?"))
    [[first, second]] = lists.printed_lists(found)
    assert "oak" in found.keys[first.start : first.stop]
    assert "pine" in found.keys[second.start : second.stop]


@pytest.mark.parametrize(
    ("turn", "place"), [("the second one", 1), ("option three", 2), ("the latter", LAST), ("a red one", None)]
)
def test_a_pick_names_a_place(turn, place):
    assert lists.picked(turn.split()) == place


def test_what_is_kept_of_a_history_is_bounded():
    turns = [Turn(("user", "assistant")[number % 2], f"{number}. {LONG}") for number in range(201)]
    history = []
    for turn in turns:
        history = with_turn(history, turn)
    assert [turn.text.split(".")[0] for turn in history] == ["0", *map(str, range(202 - TURNS, 201))]
    assert len(latest(turns)) == len(latest(turns[:11])) == 3
