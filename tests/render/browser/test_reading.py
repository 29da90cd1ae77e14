"""Reading a page: lighting, moving about, searching and printing."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

import aforesaid
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.render.html import comparison_html, data_json, page_data, to_html
from aforesaid.render.html.document import document
from aforesaid.render.numbering import entity_numbers
from aforesaid.rewriting.edits import Edit, apply_edits

from .conftest import RESCUE
from .using import MARKUP, button, correct, downloaded, phrase, press, seen

PHONE = {"width": 360, "height": 700}

# Text against the nearest background behind it, as WCAG measures contrast. A canvas turns any colour into sRGB.
LEAST_CONTRAST = """() => {
  const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const luminance = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) => value / 255)
      .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) => node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const nodes = document.querySelectorAll(".phrase, sub, .avatar, bdi, small, .badge, .summary, .facts :is(b, p)");
  return Math.min(...[...nodes].map((node) => {
    const [text, ground] = [luminance([getComputedStyle(node).color]), luminance(behind(node))];
    return Math.max(text / ground, ground / text);
  }));
}"""


def test_pointing_lights_a_chain_and_a_click_keeps_it(page):
    phrase(page, "it").hover()
    assert seen(page) == ["the drone", "it", "It"]
    assert seen(page, ".row.lit bdi") == ["the drone"]
    expect(page.locator(".facts h3")).to_have_text("it → the drone")
    expect(page.locator(".arrows .thread")).to_have_count(2)
    page.mouse.move(0, 0)
    assert seen(page) == []
    phrase(page, "she").click()
    phrase(page, "it").hover()
    page.mouse.move(0, 0)
    assert seen(page) == ["a woman", "she"]
    page.get_by_label("Previous mention").click()
    assert seen(page, ".current") == ["a woman"]
    page.keyboard.press("Escape")
    assert seen(page) == []


def test_pointing_lights_an_utterance_members_or_an_anchor(page):
    for text, targets, said in [
        ("that", ["The north stairs have collapsed."], "Stands for “The north stairs have collapsed.”"),
        ("They", ["Helen", "Marcus"], "Made of Helen + Marcus"),
        ("The north stairs", ["the warehouse"], "Goes with “the warehouse”"),
    ]:
        phrase(page, text).hover()
        assert seen(page, ".target") == targets
        expect(page.locator(".facts")).to_contain_text(said)
        expect(page.locator(".arrows .link")).to_have_count(len(targets))


def test_lighting_moves_no_text(page):
    boxes = "[...document.querySelectorAll('.phrase')].map((node) => JSON.stringify(node.getBoundingClientRect()))"
    before = page.evaluate(boxes)
    for text in ("it", "that", "They", "a beam"):
        phrase(page, text).hover()
        assert page.evaluate(boxes) == before


def test_the_list_jumps_to_each_mention_in_turn(page):
    visited = []
    for _ in range(4):
        page.get_by_role("button", name=re.compile(r"^\d+ ?the drone")).click()
        visited.append(press(page))
    assert visited == ["the drone", "it", "It", "the drone"]


def test_the_switches(page, written):
    result = written(RESCUE)
    assert seen(page, ".said") == [turn.text for turn in result.turns]
    page.get_by_label("Rewritten").check()
    assert seen(page, ".said") == [turn.rewritten for turn in aforesaid.rewrite(result)]
    assert "Is the woman hurt?" in seen(page, ".said")
    beam = page.locator(".row", has_text="a beam")
    expect(beam).to_be_hidden()
    expect(phrase(page, "a beam")).to_have_css("text-decoration-line", "none")
    page.get_by_label("All phrases").check()
    expect(beam).to_be_visible()
    expect(phrase(page, "a beam")).to_have_css("text-decoration-line", "underline")


def test_the_keyboard_reaches_everything(page):
    assert press(page, *["Tab"] * 9) == "the drone"
    assert seen(page) == ["the drone", "it", "It"]
    moves = ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight")
    assert [press(page, key) for key in moves] == ["it", "It", "a woman", "she"]
    assert press(page, "ArrowRight", "Enter") == "the warehouse"
    assert [press(page, key) for key in ("End", "ArrowRight", "Home")] == ["the building", "the building", "the drone"]
    assert "the warehouse" in press(page, "Tab", "Tab", "ArrowDown", "ArrowDown")
    assert seen(page) == ["the warehouse", "the building"]
    assert press(page, "Enter") == "the warehouse"
    assert press(page, "/", *"beam", "Enter") == "a beam"
    press(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("It stands for something said")


def test_each_kind_of_phrase_has_its_sign_and_the_most_talked_of_come_first(visit, written):
    result = written(
        "Ana: {[Helen]h sold [Marcus]m [a car]c.} [The engine]<c failed on [a hill]. [It]u is [it]u, is [it]u?\n"
        "Ben: [That]> is sad. [They]=h+m loved [it]c, and [it]0 is raining."
    )
    page = visit(to_html([result]))
    signs = "(marks) => marks.map((mark) => getComputedStyle(mark, '::after').content).join('').replaceAll('\"', '')"
    assert page.locator("sub:visible").evaluate_all(signs) == "123◇444↑53∅"
    titles = ["a car", "Helen", "Marcus", "Helen + Marcus", "The engine", "“Helen sold Marcus a car.”"]
    assert seen(page, ".row bdi") == titles
    numbers = {result.entities[id].name: str(number) for id, number in entity_numbers(result).items()}
    assert seen(page, ".badge")[:3] == [numbers[name] for name in ("a car", "Helen", "Marcus")]
    button(page, "Show 2 said once, or never named").click()
    assert seen(page, ".row bdi")[-2:] == ["“It” in turn 1", "a hill"]


def test_any_marks_and_edits_keep_both_texts(page):
    """Crossing, nested and empty ranges, in a text whose code points are not JavaScript's characters."""
    random, text = Random(0), "ab <&\"'\n🚁 c🚁"
    cases = []
    for _ in range(100):
        spans = [[0, *sorted(random.choices(range(len(text) + 1), k=2))] for _ in range(random.randrange(6))]
        cuts = sorted(random.choices(range(len(text) + 1), k=4))
        cases.append((spans, [Edit(*cuts[at : at + 2], f"<{at}>", 0) for at in (0, 2)]))
    drawn = page.evaluate(
        """([text, cases]) => cases.map(([spans, edits]) => {
          const node = marked(text, spans.map((span, id) => ({ span, id, classes: "phrase" })), edits);
          const said = (root) => spokenNodes(root).map((piece) => piece.data).join("");
          const phrases = spans.map((_, id) => [...node.querySelectorAll(`[data-id="${id}"]`)].map(said).join(""));
          const original = said(node);
          node.querySelectorAll(".old").forEach((old) => old.remove());
          return [original, phrases, node.textContent];
        })""",
        [text, [(spans, [(edit.start, edit.end, edit.text) for edit in edits]) for spans, edits in cases]],
    )
    assert drawn == [
        [text, [text[start:end] for _, start, end in spans], apply_edits(Turn(None, text), edits).rewritten]
        for spans, edits in cases
    ]


def test_the_search_covers_the_conversation_and_what_is_said_once(page):
    search, note = page.get_by_role("searchbox"), page.locator(".narrowed")
    search.fill("COLLAPSED")
    assert seen(page, ".said") == ["No. The north stairs have collapsed."]
    assert page.evaluate("CSS.highlights.get('found').size") == 1
    search.fill("a beam")
    assert seen(page, ".row bdi") == ["a beam"]
    search.fill("woman")
    assert seen(page, ".said")[-1] == "Is she hurt?"
    expect(note).to_contain_text("2 turns match “woman”")
    search.fill("(zebra")
    assert (seen(page, ".narrowed p"), seen(page, ".said, .row")) == (["Nothing matches “(zebra”"], [])
    press(page, "Escape")
    assert len(seen(page, ".said")) == 6
    expect(note).to_be_hidden()


def test_only_the_turns_about_one_thing(page):
    phrase(page, "the building").click()
    button(page, "Only its turns").click()
    assert [text[:6] for text in seen(page, ".said")] == ["I sent", "Helen "]
    assert seen(page, ".who") == ["Rivera", "Rivera"]
    assert seen(page, ".narrowed p") == ["Only the 2 turns about “the warehouse”"]
    assert press(page, "Home", "End", "ArrowUp") == "the warehouse"
    button(page, "Show all").click()
    assert len(seen(page, ".said")) == 6


@pytest.mark.parametrize("viewport", [{"width": 1100, "height": 800}, PHONE])
def test_the_card_gives_the_whole_answer_with_speaker_and_time(visit, written, unrewritten, viewport):
    name = "the " + "very " * 12 + "old drone"
    result = written(f"Ana: [{name}]d fell.\nBen: Is [it]d back?")
    turns = (result.turns[0], replace(result.turns[1], start_time=65))
    page = visit(to_html([replace(result, dialogue=Dialogue("call", turns))]), viewport=viewport)
    phrase(page, "it").click()
    assert seen(page, ".facts :is(h3, .about)")[:2] == [f"it → {name}", "Said by Ben · 1:05 · turn 2"]
    overflows = "(nodes) => nodes.some((n) => n.scrollWidth > n.clientWidth || n.scrollHeight > n.clientHeight + 2)"
    assert not page.locator(".card, .facts h3").evaluate_all(overflows)
    expect(page.locator(".facts")).to_be_in_viewport(ratio=1)


def test_title_speakers_times_and_addressees(visit):
    turns = (
        Turn("Ana Lima", "a", 5.9),
        Turn("Ana Lima", "b", 3725),
        Turn("SPEAKER_12", "c", 9, meta={"time": "1/2/24, 14:03"}),
        Turn("__proto__", "d\x1b\u202e", float("nan")),
    )
    meta = {"header": "Weekly call\nRoom 4", "footer": "The end"}
    data = json.loads(data_json(page_data([aforesaid.Resolution(Dialogue("call", turns, meta))])))
    data["dialogues"][0]["result"]["addressees"] = [["SPEAKER_12", "__proto__"], [], ["Ana Lima"], []]
    page = visit(document("call", plain="", data=data_json(data)))
    assert seen(page, "h1, .preface, .afterword") == ["Weekly call", "Room 4", "The end"]
    assert seen(page, ".who") == ["Ana Lima", "SPEAKER_12", "__proto__"]
    assert seen(page, "time") == ["0:05", "1:02:05", "1/2/24, 14:03"]
    assert seen(page, ".to") == ["to everyone", "to Ana Lima"]
    assert seen(page, ".said")[-1] == "d\\x1b\\u202e"
    assert [each.get_attribute("data-sign") for each in page.locator(".avatar:visible").all()] == ["AL", "12", "P"]


def test_no_dialogues_and_no_turns(visit):
    assert seen(visit(to_html([])), "h1") == ["0 dialogues"]
    page = visit(to_html([aforesaid.Resolution(Dialogue("empty", ()))]))
    press(page, "ArrowRight", "v", "u", "o")
    assert seen(page, ".summary") == ["0 turns"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_can_be_read(visit, matcher, unrewritten, scheme):
    words = "a b c d e f g h i j"
    page = visit(to_html([aforesaid.load().resolve([(name, words) for name in words.split()])]), color_scheme=scheme)
    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red > 128) == (scheme == "light")
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
    for word in words.split():
        phrase(page, word).click()
        assert page.evaluate(LEAST_CONTRAST) >= 4.5, word


def test_a_phone(visit, written):
    long = written(RESCUE + f"{'Name' * 40}: [{'word' * 60}]w\n", id="call" * 50)
    page = visit(to_html([long]), viewport=PHONE, has_touch=True, is_mobile=True)
    edges = "[...document.querySelectorAll('h1, .turn > *, .bar *')].map((node) => node.getBoundingClientRect().right)"
    assert max(page.evaluate(edges)) <= PHONE["width"] == page.evaluate("document.documentElement.scrollWidth")
    expect(page.get_by_text("goes with another")).to_be_in_viewport(ratio=1)
    phrase(page, "she").tap()
    page.get_by_label("Next mention").tap()
    expect(page.locator(".facts h3")).to_have_text("a woman")
    expect(page.locator(".facts")).to_be_in_viewport(ratio=1)


def test_markup_stays_text(visit, written):
    result = written("Ana: {[Rex]r} bit [Rex]r. [That]> hurt [a leg]<r. [Both]=r+A left, and I did.", id=MARKUP)
    turn = replace(result.turns[0], speaker=MARKUP, text=result.turns[0].text + MARKUP, meta={"time": MARKUP})
    result = replace(
        result,
        dialogue=replace(result.dialogue, turns=(turn,)),
        model=MARKUP,
        mentions=tuple(replace(mention, text=MARKUP) for mention in result.mentions),
        entities=tuple(replace(entity, name=MARKUP) for entity in result.entities),
        bridging=(replace(result.bridging[0], relation=MARKUP),),
    )
    corrected = visit(to_html([result, result]))
    correct(corrected, "Rex", "r", MARKUP + "!")
    for html in (
        to_html([result, result]),
        downloaded(corrected, "page"),
        comparison_html([result], [replace(result, mentions=(), entities=(), deixis=(), bridging=())]),
    ):
        page = visit(html)
        for mark in page.locator(".phrase:visible").all():
            mark.hover()
            expect(page.locator(".facts h3")).to_contain_text(MARKUP)
        page.get_by_role("searchbox").fill(MARKUP)
        assert page.locator(".said").first.inner_text() == turn.text
        assert page.locator(".byline bdi").first.text_content() == MARKUP
        assert page.locator("img, .chat b, .rows b").count() == 0
        assert page.evaluate("window.ran") is None
        plain = visit(html, java_script_enabled=False)
        assert (plain.locator("img, b").count(), MARKUP in plain.locator("pre").inner_text()) == (0, True)


def test_several_dialogues_in_one_file(visit, written, matcher):
    unnamed = aforesaid.load().resolve(Dialogue("notes", (Turn(None, "tea or tea"), Turn(None, "tea"))))
    bare = aforesaid.Resolution(Dialogue("bare", (Turn("Ana", "Hello."),)))
    html = to_html([written(RESCUE), unnamed, bare])
    page = visit(html)
    page.get_by_role("combobox").select_option("notes")
    phrase(page, "tea").hover()
    assert seen(page) == ["tea"] * 3
    expect(page.locator(".summary")).to_have_text("2 turns · fake/words-1")
    assert seen(page, ".notices p")[0].startswith("No speakers were found")
    page.get_by_role("combobox").select_option("bare")
    page.get_by_label("Rewritten").check()
    page.keyboard.press("Escape")
    assert seen(page, ".said") == ["Hello."]
    assert seen(page, ".notices p") == []
    assert "Is [she]4 hurt?" in visit(html, java_script_enabled=False).locator("pre").inner_text()


def test_it_prints_whole(visit, written, unrewritten):
    long = written("\n".join(f"Ana: [The plan]p needs item {index}." for index in range(150)), id="long")
    page = visit(to_html([long, written(RESCUE)]))
    page.get_by_role("searchbox").fill("item 7.")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) > 5
    page.emulate_media(media="print")
    assert (len(seen(page, ".said")), seen(page, "button:not(.row), input")) == (150 + 6, [])


def test_several_pages_in_one_notebook(visit, written):
    page = visit("<!DOCTYPE html>" + aforesaid.show(written(RESCUE))._repr_html_() * 2)
    first, second = (page.locator("iframe").nth(index).content_frame for index in range(2))
    phrase(first, "it").click()
    second.get_by_label("Rewritten").check()
    phrase(second, "a woman").click()
    assert (seen(first), seen(second)) == (["the drone", "it", "It"], ["a woman", "the woman"])
    button(first, "Confirm").click()
    button(first, "Save").click()
    with page.expect_download() as download:
        button(first, "Download the JSON").click()
    button(first, "Close").click()
    expect(first.get_by_role("dialog")).to_be_hidden()
    assert '"checked":true' in download.value.path().read_text(encoding="utf-8")


def test_a_long_meeting_of_300_speakers(visit, written, unrewritten):
    lines = [f"Ana: [The plan]p needs [item {index}], and [it]p is late." for index in range(2400)]
    result = written("\n".join(["Ana: [A zebra]z came.", *lines, "Ana: [It]z left."]))
    turns = (replace(turn, speaker=f"Guest {at % 300}", start_time=3.0 * at) for at, turn in enumerate(result.turns))
    page = visit(to_html([replace(result, dialogue=Dialogue("meeting", tuple(turns)))]))
    expect(page.locator(".summary")).to_have_text("2,402 turns · 300 speakers")
    drawn = "(turns) => turns.filter((turn) => turn.checkVisibility({contentVisibilityAuto: true})).length"
    assert page.locator(".turn").evaluate_all(drawn) < 200
    page.locator("[type=search]").fill("ZEB")
    press(page, "Enter", "Escape", "ArrowDown")
    expect(page.locator(".current")).to_be_in_viewport(ratio=1)
    expect(page.locator(".turn:has(.current) time")).to_have_text("2:00:03")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".steps")).to_contain_text("4800 of 4800")
    assert page.locator(".turn").evaluate_all(drawn) < 200


def test_mistakes_against_the_gold(visit, written):
    response = RESCUE.replace("[It]d", "[It]w").replace("[she]f", "she").replace("[a beam]", "a beam")
    response = response.replace("[The north stairs]<w", "[The north stairs]")
    page = visit(comparison_html([written(RESCUE)], [written(response)]))
    assert seen(page, ".phrase.wrong") == ["It", "the building"]
    assert seen(page, ".phrase.missed") == ["she", "The north stairs"]
    page.locator(".row").first.click()
    assert (seen(page, ".wrong-target"), seen(page, ".gold-target")) == (["the warehouse"], ["it"])
    expect(page.locator(".facts")).to_contain_text("Gold “it” (the drone)")
    page.get_by_label("Extra and missed mentions").check()
    assert seen(page, ".row:visible bdi") == ["It", "a beam", "she", "The north stairs", "the building"]
