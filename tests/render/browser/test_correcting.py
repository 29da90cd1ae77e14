"""Correcting a self-contained page, and taking the result away."""

import csv
import io
import json
from dataclasses import replace
from random import Random

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

import aforesaid
from aforesaid.core.dialogue import Dialogue
from aforesaid.render.html import data_json, edits_of, page_data, to_html
from aforesaid.render.html.document import document
from aforesaid.render.table import to_csv

from .using import (
    button,
    chains,
    checked,
    correct,
    downloaded,
    drop,
    phrase,
    press,
    saved,
    seen,
    warns_on_leaving,
    well_formed,
)


def test_confirming_checks_that_mention_alone(page, rescue):
    phrase(page, "she").click()
    button(page, "Confirm").click()
    assert ("✓ Checked" in seen(page, ".facts")[0], seen(page, ".notices p")) == (True, [])
    result = saved(page)
    assert (checked(result), result.entities) == (["she"], rescue.entities)


def test_moving_a_mention_and_undoing_it(page, rescue):
    phrase(page, "It").click()
    button(page, "Move to").click()
    page.get_by_role("option", name="the warehouse").first.click()
    assert seen(page) == ["the warehouse", "It", "the building"]
    assert seen(page, ".row:first-child :is(bdi, .times, .badge)") == ["3", "the warehouse", "3×"]
    assert press(page) == "It"
    result = saved(page)
    assert (checked(result), chains(result)["the drone"]) == (["It"], ["the drone", "it"])
    button(page, "Undo").click()
    assert saved(page) == rescue
    press(page, "Control+Shift+Z")
    assert saved(page) == result


def test_a_new_entity_and_nothing(page):
    correct(page, "a woman", "n")
    correct(page, "that", "x")
    correct(page, "the warehouse", "x")
    correct(page, "Marcus", "x")
    result = saved(page)
    assert all(chains(result)[name] == [name] for name in ("a woman", "she", "the building"))
    assert [each.text for each in result.mentions if each.entity is None] == ["the warehouse", "that", "Marcus"]
    assert (result.deixis, result.bridging, [entity for entity in result.entities if entity.members]) == ((), (), [])


def test_a_speaker_who_has_no_entity_and_a_plural(page):
    correct(page, "you", "c", "Command")
    correct(page, "They", "c", "Several", "woman", "Helen", "")
    result = saved(page)
    assert [entity.speaker for entity in result.entities if entity.speaker] == ["Rivera", "Command"]
    [plural] = [entity for entity in result.entities if entity.members]
    assert [result.entities[id].name for id in plural.members] == ["a woman", "Helen"]
    assert (plural.name, checked(result)) == ("a woman and Helen", ["you", "They"])


def test_merging_and_renaming(page):
    correct(page, "Helen", "m", "a woman")
    correct(page, "she", "r", "Helen Okafor")
    assert seen(page, ".row.lit :is(bdi, .times)") == ["Helen Okafor", "3×"]
    result = saved(page)
    assert (chains(result)["Helen Okafor"], checked(result)) == (["a woman", "she", "Helen"], ["Helen"])
    [plural] = [entity for entity in result.entities if entity.members]
    assert [result.entities[id].name for id in plural.members] == ["Helen Okafor", "Marcus"]


def test_marking_a_missed_phrase_by_selecting_or_typing_it(visit, written):
    page = visit(to_html([written("Ana: 🚁\x1b I met [Maria]m and her brother.\nBen: Is she in? Is she?")]))
    words = page.evaluate(
        """() => {
          const range = new Range(), text = document.querySelector(".said").lastChild;
          range.setStart(text, text.data.indexOf("er bro"));
          range.setEnd(text, text.data.indexOf("ther."));
          return range.getBoundingClientRect().toJSON();
        }"""
    )
    page.mouse.move(words["left"], words["top"] + 8)
    page.mouse.down()
    page.mouse.move(words["right"], words["top"] + 8)
    page.mouse.up()
    button(page, "Mark this phrase").click()
    page.get_by_role("option", name="New entity").click()
    press(page, "a", *"SHE", "ArrowDown", "Enter")
    page.get_by_role("option", name="Maria").click()
    assert seen(page) == ["Maria", "she"]
    result = saved(page)
    marked = [(*mention.span, mention.text) for mention in result.mentions if mention.checked]
    assert marked == [(0, 19, 30, "her brother"), (1, 14, 17, "she")]


def test_review_takes_the_least_confident_links_first(visit, written):
    result = written("Ana: [A pump]p and [a van]v came.\nBen: Is [it]p new? Is [it]v red? Is [it]v late? [It]p rains.")
    confidences = [0.1, 0.9, 0.7, 0.2, 0.5, 0.4]
    mentions = tuple(replace(each, confidence=confidences[each.id]) for each in result.mentions)
    page = visit(to_html([replace(result, mentions=mentions, model="scripted")]))
    button(page, "Review").click()

    def asked():
        return [*seen(page, ".facts h3"), seen(page, ".facts .about")[-1].split()[3]]

    assert asked() == ["Does “it” mean “a van”?", "20%"]
    press(page, "y")
    assert asked() == ["Does “It” mean “A pump”?", "40%"]
    press(page, "n", "u")
    assert asked() == ["Does “It” mean “A pump”?", "40%"]
    press(page, "x")
    assert (asked()[1], seen(page, ".answers span")) == ("50%", ["Yes", "No: A pump"])
    press(page, "1", "s")
    expect(page.get_by_text("The review is done, with 1 link skipped.")).to_be_visible()
    answers = [(mention.entity, mention.checked, mention.confidence) for mention in saved(page).mentions[2:]]
    assert answers == [(0, False, 0.7), (1, True, 1), (0, True, 1), (None, True, 1)]


def test_a_file_says_which_rewrites_are_out_of_date(page, visit, rescue):
    fresh = "".join(f"{turn.speaker}: {turn.rewritten}\n" for turn in aforesaid.rewrite(rescue))
    assert "Command: Is the woman hurt?\n" in fresh
    page.get_by_label("Rewritten").check()
    correct(page, "she", "c", "beam")
    for each in (page, visit(downloaded(page, "page"))):
        assert seen(each, ".notices p")[0].startswith("The rewrite of turn 3 is out of date")
        assert seen(each, ".turn:has(.outdated) :is(.said, .outdated)") == ["Is she hurt?", "Rewrite out of date"]
    assert downloaded(page, "rewritten transcript") == fresh.replace("the woman hurt", "she hurt")
    press(page, "u")
    assert seen(page, ".notices p, .outdated") == []
    assert downloaded(page, "rewritten transcript") == fresh


def test_any_corrections_keep_a_result_sound_and_its_rewrites_right(page):
    """What the page holds as fresh, and what it would get from an excerpt, is what the whole result gives."""
    random = Random(0)
    steps = page.evaluate(
        """(dice) => {
          const draft = new Draft(parsedJson(held).dialogues[0]);
          const pick = (list) => list[Math.floor(dice.pop() * list.length)];
          return Array.from({ length: 120 }, (_, step) => {
            while (step % 10 === 0 && draft.undo());
            const mention = pick(draft.result.mentions).id;
            const [a, b] = [0, 1].map(() => pick(entitiesOf(draft.result)).id);
            const to = pick([{ entity: a }, { entity: b }, "new", "nothing", a === b ? "new" : { members: [a, b] }]);
            const span = [pick([1, 3, 5]), pick([0, 2]), 5 + (step % 10)];
            draft.apply(pick([
              { type: "move", mention, to },
              { type: "move", mention, to },
              { type: "mark", span, to },
              a === b ? { type: "confirm", mention } : { type: "merge", entity: a, into: b },
              { type: "rename", entity: a, name: "Kite" },
            ]));
            viewOf(draft.result, draft.numbers);
            return JSON.stringify({ ...draft.toJSON(), excerpt: excerptFor(draft.result, draft.outdated) });
          });
        }""",
        [random.random() for _ in range(1200)],
    )
    for number, step in enumerate(map(json.loads, steps)):
        result = well_formed(step["result"])
        if number % 10 == 3:
            pairs = zip(step["edits"], edits_of(well_formed(step["excerpt"])), strict=True)
            assert [new if kept is None else list(map(tuple, kept)) for kept, new in pairs] == edits_of(result)


def test_every_other_key_survives(visit, rescue):
    data = json.loads(data_json(page_data([rescue, rescue])))
    record = data["dialogues"][0]["result"]
    record |= {"later": {"a": [1]}, "meta": {"channel": 2**63 + 1}, "addressees": [["Rivera"]] * 6}
    for key in ("turns", "mentions", "entities", "deixis", "bridging"):
        for at, part in enumerate(record[key]):
            part["later"] = at
    page = visit(document("", plain="", data=data_json(data)))
    correct(page, "It", "c", "warehouse")
    first, second = map(json.loads, downloaded(page, "JSON").splitlines())
    moved = next(mention for mention in record["mentions"] if mention["text"] == "It")
    record["entities"][moved["entity"]]["mentions"].remove(moved["id"])
    record["entities"][2]["mentions"].insert(1, moved["id"])
    moved |= {"entity": 2, "checked": True}
    assert (first, second) == (record, data["dialogues"][1]["result"])


def test_the_csv_is_the_commands_and_runs_no_formula(visit, rescue):
    turns = (replace(rescue.turns[0], speaker='@a "b",\n\x1b', start_time=-1.5), *rescue.turns[1:])
    page = visit(to_html([replace(rescue, dialogue=Dialogue("+call", turns))]))
    correct(page, "she", "r", "=HYPERLINK(A1)")
    ours, theirs = (list(csv.reader(io.StringIO(text))) for text in (downloaded(page, "CSV"), to_csv([saved(page)])))
    assert ours == [[cell.removesuffix(".0") for cell in row] for row in theirs]
    assert {"'=HYPERLINK(A1)", "'+call", '\'@a "b",\n\\x1b'} <= {cell for row in ours for cell in row}


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_copying(page, has_clipboard):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    if not has_clipboard:
        page.evaluate("navigator.clipboard.writeText = undefined")
    button(page, "Save").click()
    button(page, "Copy the CSV" if has_clipboard else "Copy the rewritten transcript").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("dialogue," if has_clipboard else "Command: Wh")


def test_unsaved_corrections_are_not_lost_without_a_warning(page, visit):
    correct(page, "she", "x")
    assert drop(page, "other.txt", "Ana: Hello.")
    downloaded(page, "CSV")
    assert warns_on_leaving(page)
    again = visit(downloaded(page, "page"))
    assert not warns_on_leaving(page)
    correct(again, "it", "y")
    assert checked(saved(again)) == ["it", "she"]
