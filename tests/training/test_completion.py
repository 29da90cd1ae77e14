"""Aligning rewrites with their histories, and fitting a tiny completion model to them."""

import json

import pytest

from aforesaid import InputError, Turn, joint
from aforesaid.completion.completer import Completer
from aforesaid.completion.excerpt import excerpt_of
from aforesaid.completion.hints import AFTER, BEFORE, INSTEAD, phrases_of, sites_of
from aforesaid.english.joins import JOINS
from aforesaid.rewriting.edits import apply_edits
from aforesaid.training.completion.alignment import aligned
from aforesaid.training.completion.examples import follow_ups
from aforesaid.training.completion.run import run
from aforesaid.training.run import run as train_joint

HISTORY = [Turn("user", "What is the Orion router?"), Turn("assistant", "A box with four ports.")]
FOLLOW_UPS = {
    "What is the price?": "What is the price of the Orion router?",
    "Who was Mozart?": "Who was Mozart?",
}


@pytest.mark.parametrize(
    ("turn", "rewrite", "site", "joins"),
    [
        ("What is the price?", "What is the price of the Orion router?", ("price", AFTER), ["of", "the", ""]),
        ("What is its price?", "What is the Orion router's price?", ("its", INSTEAD), ["", "the", "'s"]),
        ("Any good reviews?", "Any good Orion router reviews?", ("reviews", BEFORE), ["", "", ""]),
    ],
)
def test_a_rewrite_gives_a_phrase_a_site_and_its_joins(pipeline, turn, rewrite, site, joins):
    excerpt = excerpt_of(HISTORY, Turn("user", turn), pipeline.resolver.subwords)
    phrases, sites = phrases_of(excerpt), sites_of(excerpt)
    [target], is_whole, _ = aligned(excerpt, rewrite, phrases, sites)
    first, last, side = sites[target.site]
    assert is_whole
    assert [excerpt.text_of(*phrases[each]) for each in target.phrases] == ["Orion router"]
    assert (excerpt.text_of(first, last), side) == site
    assert [words[at] for words, at in zip(JOINS, target.joins, strict=True)] == joins


def test_a_joining_word_that_cannot_be_said_is_not_learned_as_none(pipeline):
    excerpt = excerpt_of(HISTORY, Turn("user", "Who was it?"), pipeline.resolver.subwords)
    [target] = aligned(
        excerpt, "Who was it that sold the Orion router?", phrases_of(excerpt), sites_of(excerpt)
    ).targets
    assert target.joins[0] is None


def test_an_alternative_shares_its_turns_history_and_is_no_part_of_the_next(tmp_path):
    asked = {"speaker": "user", "text": "Price?", "rewrite": "a", "alternatives": [{"text": "Size?", "rewrite": "b"}]}
    turns = [HISTORY[0].to_dict(), asked, {"speaker": "user", "text": "Why?", "rewrite": "c"}]
    (tmp_path / "chats.jsonl").write_text(json.dumps({"turns": turns}))
    found = [(history[-1].text, turn.text) for history, turn, _ in follow_ups(tmp_path / "chats.jsonl")]
    assert found == [(HISTORY[0].text, "Price?"), (HISTORY[0].text, "Size?"), ("Price?", "Why?")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_recipe):
    """It has a tiny joint model to read through, and a recipe for two follow-ups."""
    folder = tmp_path_factory.mktemp("completion")
    recipe = write_recipe(folder, network="frozen_layers = [1, 2]\nsyntax = true", fitting="epochs = 1")
    train_joint(recipe, data=None, output=folder / "joint", device="cpu", threads=None)
    said = [turn.to_dict() for turn in HISTORY]
    chats = [{"turns": [*said, {"speaker": "user", "text": a, "rewrite": b}]} for a, b in FOLLOW_UPS.items()]
    (folder / "chats.jsonl").write_text("".join(json.dumps(chat) + "\n" for chat in chats))
    (folder / "completion.toml").write_text(
        """name = "tiny-1"
        reads = "joint"
        width = 32
        dropout = 0
        epochs = 1
        step_turns = 2
        rate = 0.01
        averaging = 0.5
        [[train]]
        corpus = "chats.jsonl"
        passes = 80"""
    )
    return folder


def test_an_exported_model_has_learned_its_follow_ups(folder):
    completer = Completer(joint.load(folder / "joint"), run(folder / "completion.toml", None, folder / "model"))
    for text, rewrite in FOLLOW_UPS.items():
        turn = Turn("user", text)
        assert apply_edits(turn, completer.complete(HISTORY, turn, 0.5).edits).rewritten == rewrite


def test_a_bad_line_is_named(folder):
    (folder / "bad.jsonl").write_text('{"turns": [{"text": "Why?"}]}\n')
    (folder / "bad.toml").write_text((folder / "completion.toml").read_text().replace("chats.jsonl", "bad.jsonl"))
    with pytest.raises(InputError, match=r"bad\.jsonl, line 1"):
        run(folder / "bad.toml", None, folder / "bad")
