"""The page in headless Chromium, used as a reader would use it."""

import re
import shutil
import threading
from dataclasses import replace

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect, sync_playwright

import aforesaid
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.render.html import comparison_html, to_html
from aforesaid.training.data.bracketed import read_bracketed

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
DESKTOP, PHONE = {"width": 1100, "height": 800}, {"width": 360, "height": 700}
MARKUP = '</script><img src=x onerror="window.ran=1"><!--<script> &amp; "><b>'

RESCUE = """\
Command: Where is [the drone]d?
Rivera: I sent [it]d into [the warehouse]w. [It]d found [a woman]f under [a beam].
Command: Is [she]f hurt?
Rivera: No. {[The north stairs]<w have collapsed.}
Command: Who told [you]B [that]>?
Rivera: [Helen]h is with [Marcus]m. [They]=h+m saw [the building]w.
"""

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
  const nodes = document.querySelectorAll(".phrase, sub, .avatar, bdi, small, .badge, .summary, .facts b");
  return Math.min(...[...nodes].map((node) => {
    const [text, ground] = [luminance([getComputedStyle(node).color]), luminance(behind(node))];
    return Math.max(text / ground, ground / text);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    """Open some HTML as a file. It must ask for nothing else, and raise no error."""
    pages, problems = [], []

    def visit(html, **options):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(**{"viewport": DESKTOP} | options)
        pages.append(page)
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert not problems


@pytest.fixture
def written(tmp_path):
    def written(text, id="rescue"):
        (tmp_path / "talk.txt").write_text(text, encoding="utf-8")
        result = read_bracketed(tmp_path / "talk.txt")[0]
        return replace(result, dialogue=replace(result.dialogue, id=id))

    return written


@pytest.fixture
def page(visit, written):
    return visit(to_html([written(RESCUE)]))


def phrase(page, text):
    """The first phrase with these words. Its element may also hold the words that replace them."""
    return (
        page.locator(f'.phrase:text-is("{text}"), .phrase:has(> .old:text-is("{text}"))').locator("visible=true").first
    )


def lit(page, selector=".phrase.lit"):
    return page.locator(selector).all_inner_texts()


def focused(page):
    return page.locator(":focus").inner_text()


def test_pointing_lights_a_chain_and_a_click_keeps_it(page):
    phrase(page, "it").hover()
    assert lit(page) == ["the drone", "it", "It"]
    assert lit(page, ".row.lit bdi") == ["the drone"]
    expect(page.locator(".facts h3")).to_have_text("it → the drone")
    expect(page.locator(".arrows .thread")).to_have_count(2)
    page.mouse.move(0, 0)
    assert lit(page) == []
    phrase(page, "she").click()
    phrase(page, "it").hover()
    page.mouse.move(0, 0)
    assert lit(page) == ["a woman", "she"]
    page.get_by_label("Previous mention").click()
    assert lit(page, ".current") == ["a woman"]
    page.keyboard.press("Escape")
    assert lit(page) == []


def test_pointing_lights_an_utterance_members_or_an_anchor(page):
    for text, targets, said in [
        ("that", ["The north stairs have collapsed."], "Stands for “The north stairs have collapsed.”"),
        ("They", ["Helen", "Marcus"], "Made of Helen + Marcus"),
        ("The north stairs", ["the warehouse"], "Goes with “the warehouse”"),
    ]:
        phrase(page, text).hover()
        assert lit(page, ".target") == targets
        expect(page.locator(".facts")).to_contain_text(said)
        expect(page.locator(".arrows .link")).to_have_count(len(targets))


def test_lighting_moves_no_text(page):
    boxes = "[...document.querySelectorAll('.phrase')].map((node) => JSON.stringify(node.getBoundingClientRect()))"
    before = page.evaluate(boxes)
    for text in ("it", "that", "They", "a beam"):
        phrase(page, text).hover()
        assert page.evaluate(boxes) == before


def test_the_list_jumps_to_each_mention_in_turn(page):
    seen = []
    for _ in range(4):
        page.get_by_role("button", name=re.compile(r"^\d+ ?the drone")).click()
        seen.append(focused(page))
    assert seen == ["the drone", "it", "It", "the drone"]


def test_the_switches(page, written):
    result = written(RESCUE)
    assert lit(page, ".turn p") == [turn.text for turn in result.turns]
    page.get_by_label("Rewritten").check()
    assert lit(page, ".turn p") == [turn.rewritten for turn in aforesaid.rewrite(result)]
    assert "Is the woman hurt?" in lit(page, ".turn p")
    beam = page.locator(".row", has_text="a beam")
    expect(beam).to_be_hidden()
    expect(phrase(page, "a beam")).to_have_css("text-decoration-line", "none")
    page.get_by_label("Singletons").check()
    expect(beam).to_be_visible()
    expect(phrase(page, "a beam")).to_have_css("text-decoration-line", "underline")


def test_the_keyboard_reaches_everything(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return focused(page)

    assert press("Tab", "Tab", "Tab") == "the drone"
    assert lit(page) == ["the drone", "it", "It"]
    assert [press(key) for key in ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight")] == [
        "it",
        "It",
        "a woman",
        "she",
    ]
    assert press("ArrowRight", "Enter") == "the warehouse"
    assert [press("End"), press("ArrowRight"), press("Home")] == ["the building", "the building", "the drone"]
    assert "the warehouse" in press("Tab", "ArrowDown", "ArrowDown")
    assert lit(page) == ["the warehouse", "the building"]
    assert press("Enter") == "the warehouse"
    assert press("Shift+Tab", "Space", "Tab", "ArrowRight", "ArrowRight", "ArrowRight") == "a beam"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_can_be_read(visit, matcher, scheme):
    words = "a b c d e f g h i j"
    page = visit(to_html([aforesaid.load().resolve([(name, words) for name in words.split()])]), color_scheme=scheme)
    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red > 128) == (scheme == "light")
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
    for word in words.split():
        phrase(page, word).hover()
        assert page.evaluate(LEAST_CONTRAST) >= 4.5, word


def test_a_phone(visit, written):
    long = written(RESCUE + f"{'Name' * 40}: [{'word' * 60}]w\n", id="call" * 50)
    page = visit(to_html([long]), viewport=PHONE, has_touch=True, is_mobile=True)
    edges = "[...document.querySelectorAll('h1, .turn > *, .switch')].map((node) => node.getBoundingClientRect().right)"
    assert max(page.evaluate(edges)) <= PHONE["width"] == page.evaluate("document.documentElement.scrollWidth")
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
    for html in (
        to_html([result, result]),
        comparison_html([result], [replace(result, mentions=(), entities=(), deixis=(), bridging=())]),
    ):
        page = visit(html)
        for mark in page.locator(".phrase:visible").all():
            mark.hover()
            expect(page.locator(".facts h3")).to_contain_text(MARKUP)
        assert page.locator(".turn p").first.inner_text() == turn.text
        assert page.locator(".byline bdi").first.text_content() == MARKUP
        assert page.locator("img, .chat b, .rows b").count() == 0
        assert page.evaluate("window.ran") is None


def test_several_dialogues_in_one_file(visit, written, matcher):
    unnamed = aforesaid.load().resolve(Dialogue("notes", (Turn(None, "tea or tea"), Turn(None, "tea"))))
    bare = aforesaid.Resolution(Dialogue("bare", (Turn("Ana", "Hello."),)))
    html = to_html([written(RESCUE), unnamed, bare])
    page = visit(html)
    page.get_by_role("combobox").select_option("notes")
    phrase(page, "tea").hover()
    assert lit(page) == ["tea"] * 3
    expect(page.locator(".summary")).to_have_text("2 turns · fake/words-1")
    page.get_by_role("combobox").select_option("bare")
    page.get_by_label("Rewritten").check()
    page.keyboard.press("Escape")
    assert lit(page, ".turn p:visible") == ["Hello."]
    assert len(lit(visit(html, java_script_enabled=False), ".turn p:visible")) == 6 + 2 + 1


def test_several_pages_in_one_notebook(visit, written):
    page = visit("<!DOCTYPE html>" + aforesaid.show(written(RESCUE))._repr_html_() * 2)
    first, second = (page.locator("iframe").nth(index).content_frame for index in range(2))
    phrase(first, "it").click()
    second.get_by_label("Rewritten").check()
    phrase(second, "a woman").click()
    assert (lit(first), lit(second)) == (["the drone", "it", "It"], ["a woman", "the woman"])


def test_a_long_meeting_of_300_speakers(visit, written):
    lines = [f"Ana: [The plan]p needs [item {index}], and [it]p is late." for index in range(2400)]
    result = written("\n".join(["Ana: [A zebra]z came.", *lines, "Ana: [It]z left."]))
    turns = (replace(turn, speaker=f"Guest {at % 300}", start_time=3.0 * at) for at, turn in enumerate(result.turns))
    page = visit(to_html([replace(result, dialogue=Dialogue("meeting", tuple(turns)))]))
    expect(page.locator(".summary")).to_have_text("2,402 turns · 300 speakers")
    drawn = "(turns) => turns.filter((turn) => turn.checkVisibility({contentVisibilityAuto: true})).length"
    assert page.locator(".turn").evaluate_all(drawn) < 200
    page.locator("[type=search]").fill("ZEB")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".current")).to_be_in_viewport(ratio=1)
    expect(page.locator(".turn:has(.current) time")).to_have_text("2:00:03")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".steps")).to_contain_text("4800 of 4800")
    assert page.locator(".turn").evaluate_all(drawn) < 200


def test_mistakes_against_the_gold(visit, written):
    response = RESCUE.replace("[It]d", "[It]w").replace("[she]f", "she").replace("[a beam]", "a beam")
    response = response.replace("[The north stairs]<w", "[The north stairs]")
    page = visit(comparison_html([written(RESCUE)], [written(response)]))
    assert lit(page, ".phrase.wrong") == ["It", "the building"]
    assert lit(page, ".phrase.missed") == ["she", "The north stairs"]
    page.locator(".row").first.click()
    assert (lit(page, ".wrong-target"), lit(page, ".gold-target")) == (["the warehouse"], ["it"])
    expect(page.locator(".facts")).to_contain_text("Gold “it” (the drone)")
    page.get_by_label("Extra and missed mentions").check()
    assert lit(page, ".row:visible bdi") == ["It", "a beam", "she", "The north stairs", "the building"]


@pytest.fixture
def front(browser, matcher):
    """The front page of a real service on loopback, whose token is "sésame"."""
    uvicorn = pytest.importorskip("uvicorn")
    from aforesaid.integrations.service.app import create_app
    from aforesaid.integrations.service.server import listen, url_of

    server = uvicorn.Server(uvicorn.Config(create_app(aforesaid.load(), token="sésame"), log_config=None))
    with listen("127.0.0.1", 0) as listener, browser.new_page(viewport=DESKTOP) as page:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            page.goto(url)
            yield page
        finally:
            server.should_exit = True
            thread.join()


def drop(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const files = new DataTransfer(); files.items.add(new File([text], name)); return files }",
        [name, text],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def test_the_services_front_page(front):
    status, result = front.get_by_role("status"), front.locator("iframe").content_frame
    drop(front, "a & b.txt", "Ana: tea\nBen: more tea")
    expect(status).to_contain_text("needs its token")
    front.keyboard.type("wrong\n")
    expect(status).to_contain_text("token is wrong")
    front.get_by_label("Token").fill("sésame")
    front.keyboard.press("Enter")
    expect(result.locator("h1")).to_have_text("a & b")
    phrase(result, "tea").hover()
    expect(result.locator(".phrase.lit")).to_have_count(2)

    front.get_by_role("button", name="Another transcript").click()
    front.get_by_role("button", name="Resolve").click()
    expect(status).to_contain_text("nothing to resolve")
    front.locator("[type=file]").set_input_files({"name": "<b>.txt", "mimeType": "text/plain", "buffer": b""})
    expect(status).to_contain_text("<b>.txt: it is empty")
    front.get_by_label("Transcript", exact=True).fill("Zoë: Coffee?\nBen: Please.")
    front.keyboard.press("Control+Enter")
    expect(result.locator(".byline")).to_have_text(["Zoë", "Ben"])
