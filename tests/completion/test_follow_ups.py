"""Known answers of the shipped completion model, through each way in."""

import json
import re

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

import aforesaid
from aforesaid.english.joins import JOINS
from aforesaid.integrations.service.app import create_app

CHAT = [
    ("user", "What is ibuprofen for?"),
    ("assistant", "Ibuprofen relieves pain and brings down a fever."),
    ("user", "What are the side effects?"),
]
COMPLETED = "What are the side effects of ibuprofen?"
ROUTER = [("user", "Tell me about the Orion router."), ("assistant", "The Orion router has four ports.")]


def test_the_pages_examples_print_what_they_promise(run_examples):
    run_examples("follow-ups.md")


def test_the_pages_table_is_what_the_model_gives(root):
    page = (root / "docs" / "follow-ups.md").read_text(encoding="utf-8")
    rows = page.split("| Completed |\n|---|---|---|---|\n")[1].split("\n\n")[0].splitlines()
    assert len(rows) >= 4
    for _, before, turn, completed in (row.strip("| ").split(" | ") for row in rows):
        said = list(zip(("user", "assistant"), before.split(" / "), strict=True))
        assert aforesaid.standalone([*said, ("user", turn)]).rewritten == completed


def test_an_addition_is_an_edit(pipeline):
    [edit] = pipeline.standalone(CHAT).edits
    assert (edit.start, edit.end, edit.text, edit.entity, edit.kind) == (25, 25, " of ibuprofen", None, "topic")
    assert 0.5 <= edit.confidence < 1


def test_nothing_is_added_unless_asked_for(pipeline):
    assert pipeline.rewrite(CHAT)[-1].edits == ()
    assert pipeline.rewrite(CHAT, complete=True)[-1].rewritten == COMPLETED


def test_a_turn_that_is_left_incomplete_says_so(pipeline):
    left, mended = pipeline.standalone(CHAT, min_confidence=1), pipeline.standalone(CHAT)
    assert left.edits == ()
    assert left.needs_context > 0.5 > mended.needs_context


@pytest.mark.parametrize(
    "turn",
    ["Got it, thanks.", "Forget it.", "How's it going?", "What time is it?", "Who wrote Middlemarch?", "Thanks!"],
)
def test_a_turn_that_stands_alone_stays(pipeline, turn):
    assert pipeline.standalone([*ROUTER, ("user", turn)]).rewritten == turn


def test_a_saved_conversation_goes_on_completing(pipeline):
    live = pipeline.conversation(complete=True)
    for turn in CHAT[:-1]:
        live.add(*turn)
    update = pipeline.conversation(live.to_dict()).add(*CHAT[-1])
    assert update.rewritten == COMPLETED
    assert 0 < update.to_dict()["needs_context"] < 0.5


def test_the_commands_complete(run):
    transcript = "".join(f"{speaker}: {text}\n" for speaker, text in CHAT)
    assert run("rewrite", "-", "--complete", "--model", "fast", stdin=transcript).out.endswith(f"{COMPLETED}\n")
    lines = "".join(json.dumps({"speaker": speaker, "text": text}) + "\n" for speaker, text in CHAT)
    assert json.loads(run("stream", "--complete", stdin=lines).out.splitlines()[-1])["rewritten"] == COMPLETED


def test_the_service_completes(pipeline):
    turns = [{"speaker": speaker, "text": text} for speaker, text in CHAT]
    with TestClient(create_app(pipeline)) as client:
        assert (
            client.post("/v1/rewrite?complete=true", json={"turns": turns}).json()["turns"][-1]["rewritten"]
            == COMPLETED
        )
        with client.websocket_connect("/v1/live?complete=true") as live:
            for turn in turns:
                live.send_json(turn)
                update = live.receive_json()
    assert update["rewritten"] == COMPLETED


def test_no_turn_is_refused():
    with pytest.raises(aforesaid.InputError):
        aforesaid.standalone([])


WORDS = "what about the second one and why it ? . , - ** ` 1. \n Oak pine 's price é 😀 yes"
TEXTS = st.lists(st.sampled_from(WORDS.split(" ")), max_size=9).map(" ".join)


@given(TEXTS, TEXTS, TEXTS)
def test_no_word_is_invented(pipeline, first, answer, last):
    said = (aforesaid.Turn("user", first), aforesaid.Turn("assistant", answer), aforesaid.Turn("user", last))
    turn = pipeline.standalone(aforesaid.Dialogue("any", said), min_confidence=0.01)
    allowed = " ".join([first, answer, last, "an", *(word for words in JOINS for word in words)]).lower()
    for edit in (edit for edit in turn.edits if edit.entity is None):
        assert set(re.findall(r"\w+", edit.text.lower())) <= set(re.findall(r"\w+", allowed))
