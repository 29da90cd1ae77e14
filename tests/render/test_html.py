"""The page's markup, with no browser."""

import json
import shutil
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aforesaid
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.core.resolution import Resolution
from aforesaid.corpora import read_split
from aforesaid.render.html import comparison_html, to_html
from aforesaid.render.html.marking import Mark, marked
from aforesaid.render.html.mistakes import compared
from aforesaid.render.html.view import view_of
from aforesaid.rewriting import Edit
from aforesaid.rewriting.edits import apply_edits
from aforesaid.training.data.bracketed import read_bracketed


class Parsed(HTMLParser):
    """Each piece of text with the elements round it, which must nest."""

    def __init__(self, html):
        super().__init__()
        self.around, self.pieces, self.elements = [], [], []
        self.feed(html)
        self.close()
        assert not self.around

    def handle_starttag(self, tag, attributes):
        element = {"tag": tag, "class": "", **dict(attributes)}
        self.elements.append(element)
        if tag not in ("meta", "link", "input"):
            self.around.append(element)

    def handle_endtag(self, tag):
        assert self.around.pop()["tag"] == tag

    def handle_data(self, data):
        self.pieces.append((data, list(self.around)))

    def texts(self, tag):
        return [text for text, around in self.pieces if around and around[-1]["tag"] == tag]

    def original(self, id=None):
        return "".join(
            text
            for text, around in self.pieces
            if all(each["tag"] != "ins" for each in around)
            and (id is None or any(each.get("data-id") == str(id) for each in around))
        )

    def rewritten(self):
        return "".join(text for text, around in self.pieces if all("old" not in each["class"] for each in around))


@pytest.fixture
def written(tmp_path):
    def written(*lines):
        (tmp_path / "talk.txt").write_text("\n".join(lines), encoding="utf-8")
        return read_bracketed(tmp_path / "talk.txt")[0]

    return written


@given(st.text("ab <&\"'\n🚁", max_size=12), st.data())
def test_any_marks_and_edits_keep_both_texts(text, data):
    places = st.integers(0, len(text))
    ranges = data.draw(st.lists(st.tuples(places, places).map(sorted), max_size=6))
    cuts = sorted(data.draw(st.lists(places, max_size=6)))
    edits = [Edit(start, end, f"<{start}>", 0) for start, end in zip(cuts[::2], cuts[1::2], strict=False)]
    page = Parsed(marked(text, [Mark(*each, id, "phrase", str(id)) for id, each in enumerate(ranges)], edits))
    assert page.original() == text
    assert page.rewritten() == apply_edits(Turn(None, text), edits).rewritten
    assert [page.original(id) for id in range(len(ranges))] == [text[start:end] for start, end in ranges]
    assert sorted(int(each["data-sign"]) for each in page.elements if each["tag"] == "sub") == list(range(len(ranges)))


def test_each_kind_of_phrase_has_its_sign(written):
    view = view_of(
        written(
            "Ana: {[Helen]h sold [Marcus]m [a car]c.} [The engine]<c failed on [a hill].",
            "Ben: [That]> is sad. [They]=h+m loved [it]c, and [it]0 is raining.",
        )
    )
    assert [(phrase.text, phrase.sign, phrase.quiet) for phrase in view.phrases] == [
        ("Helen", "1", False),
        ("Marcus", "2", False),
        ("a car", "3", False),
        ("The engine", "◇", False),
        ("a hill", "", True),
        ("That", "↑", False),
        ("They", "4", False),
        ("it", "3", False),
        ("it", "∅", False),
    ]
    assert [row.title for row in view.rows] == ["Helen", "Marcus", "a car", "They", "The engine", "That", "a hill"]
    assert [(link.label, link.quote) for phrase in view.phrases for link in phrase.links] == [
        ("Goes with", "“a car”"),
        ("Stands for", "“Helen sold Marcus a car.”"),
        ("Made of", "Helen + Marcus"),
    ]


def test_speakers_and_times():
    turns = (
        Turn("Ana Lima", "a", 5.9),
        Turn("Ana Lima", "b", 3725),
        Turn("SPEAKER_12", "c", 9, meta={"time": "1/2/24, 14:03"}),
        Turn(None, "d", float("nan")),
    )
    page = Parsed(to_html([Resolution(Dialogue("call", turns))]))
    assert page.texts("bdi") == ["Ana Lima", "SPEAKER_12"]
    assert page.texts("time") == ["0:05", "1:02:05", "1/2/24, 14:03"]
    assert [each["data-sign"] for each in page.elements if each["class"] == "avatar"] == ["AL", "12"]


def test_what_cannot_be_shown_is_spelled_out(matcher):
    result = aforesaid.load().resolve(Dialogue("a\ud800", (Turn("\x1b[31m", "x\u202ey\0 x\ud800"),)))
    html = to_html([result])
    assert html.encode().decode() == html
    assert not {"\x1b", "\0", "\u202e"} & set(html)
    assert "\\u202e" in Parsed(html).original()


def test_no_dialogues_and_no_turns():
    assert Parsed(to_html([])).texts("h1") == ["0 dialogues"]
    assert "0 turns" in Parsed(to_html([Resolution(Dialogue("empty", ()))])).texts("p")


GOLD = "Ana: [Rex]r bit [Tom]t. {[He]t ran to [a car]c.} [The door]<c stuck. [That]> amused [him]r. [They]=r+t left."


@pytest.mark.parametrize(
    ("right", "changed", "listed"),
    [
        ("[He]t", "[He]t", []),
        ("[He]t", "[He]", ["He: missed link to “Tom”"]),
        ("[He]t", "He", ["He: missed link to “Tom”"]),
        ("[him]r", "[him]t", ["him: wrong link to “He” (Tom)"]),
        ("[The door]<c", "[The door]<t", ["The door: wrong bridge to “He” (Tom)"]),
        ("[The door]<c", "[The door]c", ["The door: wrong link to “a car”", "The door: missed bridge to “a car”"]),
        ("[That]>", "[That]", ["That: missed deixis to “He ran to a car.”"]),
        ("{[He]t ran", "[He]t {ran", ["That: wrong deixis to “ran to a car.”"]),
        ("=r+t", "=r+c", ["They: wrong plural to “Rex” + “a car”"]),
        ("stuck", "[stuck]r", ["stuck: wrong link to “Rex”"]),  # and "him" is still right
        ("stuck", "[stuck]", ["stuck: not a mention in the gold"]),
    ],
)
def test_one_change_is_listed_as_what_it_is(written, right, changed, listed):
    (view,) = compared([written(GOLD)], [written(GOLD.replace(right, changed))])
    assert [f"{row.title}: {row.detail}" for row in view.rows] == listed


def test_the_summary_counts_the_mistakes(written):
    response = written(GOLD.replace("[him]r", "[him]t").replace("[That]>", "That").replace("left", "[left]"))
    page = Parsed(comparison_html([written(GOLD)], [replace(response, model="joint/x")]))
    assert "1 wrong link · 1 missed link · 1 extra mention · 1 missed mention · joint/x" in page.texts("p")


def test_a_relation_that_the_corpus_lacks_is_not_judged(written):
    gold = written(GOLD)
    unbridged = replace(gold, bridging=())
    assert not compared([unbridged], [gold])[0].rows
    assert [row.title for row in compared([unbridged, gold], [gold, gold])[0].rows] == ["The door"]


def test_a_notebook_gets_the_whole_page_in_a_frame(written):
    result = written(GOLD)
    page = aforesaid.show(result)
    (frame,) = [each for each in Parsed(page._repr_html_()).elements if each["tag"] == "iframe"]
    assert (frame["srcdoc"], frame["sandbox"]) == (to_html([result]), "allow-scripts")
    assert len(repr(page)) < 100


@pytest.mark.parametrize("split", ["codicrac/dev/ami", "gum/dev/conversation"])
def test_every_gold_mention_of_a_corpus_is_marked(shared, split):
    gold = read_split(shared / "data", split)[0]
    page = Parsed(to_html([gold]))
    assert len({each["data-id"] for each in page.elements if "phrase" in each["class"].split()}) == len(gold.mentions)
    assert [phrase["chain"] for phrase in json.loads(page.texts("script")[0])["phrases"]] == [
        mention.entity for mention in gold.mentions
    ]
    assert not compared([gold], [gold])[0].rows


def test_the_examples_in_the_docs(examples, shell, run_examples, root, tmp_path):
    shutil.copytree(root / "examples", tmp_path / "examples")
    shell("\n".join(examples("page.md", "bash")), tmp_path)
    assert "the drone" in Parsed((tmp_path / "rescue.html").read_text(encoding="utf-8")).original()
    run_examples("page.md")
