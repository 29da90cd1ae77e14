"""The front page of a real service on loopback, whose model is scripted."""

import json
import re
import threading
from dataclasses import replace

import pytest

pytest.importorskip("playwright")
pytest.importorskip("fastapi")

import uvicorn
from playwright.sync_api import expect

import aforesaid
from aforesaid.core.errors import ModelError
from aforesaid.integrations.service.app import create_app
from aforesaid.integrations.service.limits import Limits
from aforesaid.integrations.service.server import listen, url_of
from aforesaid.rewriting.edits import Edit
from aforesaid.rewriting.scene import Completion

from .using import button, checked, correct, downloaded, drop, phrase, press, saved, seen, warns_on_leaving

TALK = "Ana: I sent the drone to the depot.\nBen: Is it back?"


class Script:
    """It finds "the drone" and "the depot", and says that "it" is the drone. A text with "slowly" waits for `go`."""

    name = fingerprint = "scripted"

    def __init__(self):
        self.go, self.turns, self.mentions = threading.Event(), 0, 0

    def follow(self, *_, **__):
        return Script()

    def add(self, turn):
        found = list(re.finditer(r"\b(the drone|the depot|it)\b", turn.text))
        mentions = tuple(
            aforesaid.Mention(id, self.turns, *each.span(), each[0], entity=int("depot" in each[0]), confidence=0.9)
            for id, each in enumerate(found, self.mentions)
        )
        entities = tuple(aforesaid.Entity(each.entity, ("the drone", "the depot")[each.entity]) for each in mentions)
        self.turns, self.mentions = self.turns + 1, self.mentions + len(mentions)
        return aforesaid.Update(self.turns - 1, mentions, entities)

    def resolve(self, dialogue, *, mentions=None):
        if "slowly" in dialogue.turns[0].text:
            self.go.wait(60)
        return aforesaid.Pipeline(self).resolve(dialogue, incremental=True)


class Completing:
    """It adds "of the drone" to a question about the range, and finds that any other turn lacks something."""

    def complete(self, history, turn, least):
        end = len(turn.text) - 1
        if "range" not in turn.text:
            return Completion((), 0.8, {})
        return Completion((Edit(end, end, " of the drone", None, "topic", 0.9),), 0.0, {})


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def serve(script, tab, monkeypatch):
    """Start a service, and open one of its addresses."""
    running = []
    monkeypatch.setattr(aforesaid.Pipeline, "_completer", Completing())

    def serve(path="/", **options):
        server = uvicorn.Server(
            uvicorn.Config(create_app(aforesaid.Pipeline(script), **options), log_config=None, lifespan="off")
        )
        listener = listen("127.0.0.1", 0)
        url = url_of(listener)
        running.append((server, threading.Thread(target=server.run, args=([listener],))))
        running[-1][1].start()
        return tab(url + path)

    yield serve
    script.go.set()
    for server, thread in running:
        server.should_exit = server.force_exit = True
        thread.join()


def box(page):
    return page.get_by_role("textbox", name="Transcript")


def resolve(page, text=TALK):
    box(page).fill(text)
    button(page, "Resolve").click()


def shows(page, *turns):
    expect(page.locator(".said:visible")).to_have_text(list(turns), use_inner_text=True)
    expect(page.locator(".said:visible").first).to_be_in_viewport(ratio=1)


def say(page, text):
    page.get_by_role("textbox", name="Turn").fill(text)
    page.keyboard.press("Enter")


def test_every_result_is_shown_and_nothing_typed_is_lost(serve):
    page = serve()
    box(page).fill(TALK)
    button(page, "Try an example").click()
    expect(page.get_by_text("Her shop has closed.")).to_be_in_viewport()
    page.get_by_role("link", name="Another transcript").click()
    expect(box(page)).to_have_value(TALK)
    page.keyboard.press("Control+Enter")
    shows(page, "I sent the drone to the depot.", "Is it back?")
    assert press(page, "ArrowRight") == "it"
    page.reload()
    shows(page, "I sent the drone to the depot.", "Is it back?")
    page.go_back()
    expect(box(page)).to_have_value(TALK)
    page.go_forward()
    shows(page, "I sent the drone to the depot.", "Is it back?")


def test_a_later_file_wins_over_a_request_and_over_a_result(serve):
    page = serve()
    resolve(page, "Ana: Go slowly.\nBen: Yes.")
    expect(page.get_by_text("Resolving…")).to_be_visible()
    page.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": TALK.encode()})
    shows(page, "I sent the drone to the depot.", "Is it back?")
    assert drop(page, "a & b.txt", "Zoë: Coffee?\nBen: Please.")
    shows(page, "Coffee?", "Please.")
    assert seen(page, "h1") == ["a & b"]


def test_the_rewrites_follow_corrections_which_outlast_a_reload(serve, visit):
    page = serve()
    resolve(page)
    page.get_by_label("Rewritten", exact=True).check()
    correct(page, "it", "c", "depot")
    shows(page, "I sent the drone to the depot.", "Is the depot back?")
    correct(page, "the depot", "r", "Hangar 7")
    shows(page, "I sent the drone to the depot.", "Is Hangar 7 back?")
    assert warns_on_leaving(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    assert downloaded(page, "rewritten transcript").endswith("Ben: Is Hangar 7 back?\n")
    press(page, "u")
    copy = visit(downloaded(page, "page"))
    copy.get_by_label("Rewritten").check()
    shows(copy, "I sent the drone to the depot.", "Is the depot back?")
    assert (checked(saved(copy)), "connect-src" in copy.content()) == (["it"], False)


def test_unsaved_corrections_are_not_replaced_unasked_and_saved_ones_open_again(serve):
    page = serve()
    resolve(page)
    correct(page, "it", "x")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        drop(page, "other.txt", "Zoë: Coffee?\nBen: Please.")
    assert "not saved" in asked.value.message
    result = saved(page)
    drop(page, "kept.json", json.dumps(replace(result, model="kept").to_dict()))
    expect(page.locator(".summary:visible")).to_have_text("2 turns · 2 speakers · kept · 1 checked")


def test_a_service_that_stops_answering_leaves_rewrites_out_of_date(serve):
    page = serve()
    resolve(page)
    page.route("**/v1/page/edits", lambda route: route.abort())
    correct(page, "it", "c", "depot")
    expect(page.get_by_text("The rewrite of turn 2 is out of date. The service did not answer")).to_be_visible()


def test_messages_name_fields_and_no_flags(serve):
    page = serve(limits=Limits(body_bytes=1000))
    status = page.locator("#home [role=status]")
    button(page, "Resolve").click()
    expect(status).to_contain_text("nothing to resolve")
    resolve(page, "Ana: " + "a" * 1000)
    expect(status).to_have_text("the request is over 0.001 MB; send less")
    drop(page, "<b>.csv", "who,x,y\nAna,1,Hello there\nBen,2,Hello again")
    expect(status).to_contain_text(re.compile("<b>.csv.*“Text column” under Options"))
    page.get_by_label("Text column").fill("y")
    button(page, "Read <b>.csv again").click()
    shows(page, "Hello there", "Hello again")
    page.go_back()
    page.get_by_label("Text column").fill("")
    resolve(page, "Ana: <b>Café</b>\nBen: <b>Yes</b>")
    expect(page.locator(".notices")).to_contain_text("give “Format: text” under Options")


def test_the_token_is_asked_for(serve):
    page = serve(token="sésame")
    drop(page, "a.txt", TALK)
    for message, typed in (("needs its token", "wrong"), ("token is wrong", "sésame")):
        expect(page.get_by_role("dialog")).to_contain_text(message)
        page.keyboard.type(f"{typed}\n")
    shows(page, "I sent the drone to the depot.", "Is it back?")

    live = serve("/#live", token="sésame")
    say(live, "I sent the drone.")
    live.get_by_label("Token").fill("sésame")
    live.keyboard.press("Enter")
    shows(live, "I sent the drone.")


def test_a_live_conversation(serve):
    page = serve()
    page.get_by_role("link", name="Live").click()
    for text in ("I sent the drone in.", "Is it back?", "What is the range?"):
        say(page, text)
    alone, verdicts = page.locator(".alone bdi"), page.locator(".alone small")
    expect(alone).to_have_text(["Is the drone back?", "What is the range of the drone?"])
    assert (seen(page, ".alone b"), seen(page, ".who")) == (["the drone", " of the drone"], ["Ana", "Ben", "Ana"])
    assert seen(page, ".alone small")[1:] == ["Needs context · 82%", "Stands alone · 90%"]
    phrase(page, "it").hover()
    assert seen(page) == ["the drone", "it"]

    page.get_by_label("Complete follow-ups").uncheck()
    expect(alone).to_have_text(["Is the drone back?"])
    expect(verdicts.nth(1)).to_have_text("Stands alone · 90%")
    page.reload()
    say(page, "Land it.")
    expect(alone).to_have_text(["Is the drone back?", "Land the drone."])
    button(page, "Correct").click()
    correct(page, "it", "y")
    result = saved(page)
    assert (len(result.turns), checked(result)) == (4, ["it"])


def test_live_goes_on_where_a_turn_or_completion_is_refused(serve, monkeypatch):
    def missing(_):
        raise ModelError("there are no weights")

    monkeypatch.setattr(aforesaid.Pipeline, "_completer", property(missing))
    page = serve("/#live", limits=Limits(body_bytes=200))
    say(page, "I sent the drone in.")
    expect(page.get_by_text("cannot complete follow-ups")).to_be_visible()
    say(page, "a" * 200)
    expect(page.get_by_role("alert")).to_have_text("the request is over 0.0002 MB; send less")
    expect(page.get_by_role("textbox", name="Turn")).to_have_value("a" * 200)
    say(page, "Is it back?")
    expect(page.locator(".alone bdi")).to_have_text(["Is the drone back?"])


def test_the_api_viewer_needs_no_network_and_no_token(serve):
    page = serve("/docs", token="sésame")
    expect(page.get_by_text("OAS 3.1")).to_be_visible()
    expect(page.get_by_text("/v1/resolve")).to_be_visible()
