"""The page's markup, with no browser."""

import json
import shutil
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import aforesaid
from aforesaid.core.dialogue import Dialogue, Turn
from aforesaid.corpora import read_split
from aforesaid.render.html import comparison_html, to_html
from aforesaid.render.html.mistakes import compared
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
        element = {"tag": tag, **dict(attributes)}
        self.elements.append(element)
        if tag not in ("meta", "link", "input"):
            self.around.append(element)

    def handle_endtag(self, tag):
        assert self.around.pop()["tag"] == tag

    def handle_data(self, data):
        self.pieces.append((data, list(self.around)))

    def texts(self, tag):
        return [text for text, around in self.pieces if around and around[-1]["tag"] == tag]

    def data(self):
        return json.loads(self.texts("script")[0])


@pytest.fixture
def written(tmp_path):
    def written(*lines):
        (tmp_path / "talk.txt").write_text("\n".join(lines), encoding="utf-8")
        return read_bracketed(tmp_path / "talk.txt")[0]

    return written


def test_what_cannot_be_shown_is_spelled_out(matcher):
    result = aforesaid.load().resolve(Dialogue("a\ud800", (Turn("\x1b[31m", "x\u202ey\0 x\ud800"),)))
    html = to_html([result])
    assert html.encode().decode() == html
    assert not {"\x1b", "\0", "\u202e"} & set(html)
    assert "\\u202e" in Parsed(html).texts("pre")[0]
    assert Parsed(html).data()["dialogues"][0]["result"] == result.to_dict()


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
    summary = " · ".join(page.data()["views"][0]["summary"])
    assert summary == "1 wrong link · 1 missed link · 1 extra mention · 1 missed mention · joint/x"


def test_a_relation_that_the_corpus_lacks_is_not_judged(written):
    gold = written(GOLD)
    unbridged = replace(gold, bridging=())
    assert not compared([unbridged], [gold])[0].rows
    assert [row.title for row in compared([unbridged, gold], [gold, gold])[0].rows] == ["The door"]


def test_a_notebook_gets_the_whole_page_in_a_frame(written):
    result = written(GOLD)
    page = aforesaid.show(result)
    (frame,) = [each for each in Parsed(page._repr_html_()).elements if each["tag"] == "iframe"]
    assert frame["srcdoc"] == to_html([result])
    assert "allow-same-origin" not in frame["sandbox"]
    assert len(repr(page)) < 100


@pytest.mark.parametrize("split", ["codicrac/dev/ami", "gum/dev/conversation"])
def test_a_corpus_has_no_mistakes_against_itself(shared, split):
    gold = read_split(shared / "data", split)[0]
    [view] = Parsed(comparison_html([gold], [gold])).data()["views"]
    assert [phrase["chain"] for phrase in view["phrases"]] == [mention.entity for mention in gold.mentions]
    assert not view["rows"]


def test_the_examples_in_the_docs(examples, shell, run_examples, root, tmp_path):
    shutil.copytree(root / "examples", tmp_path / "examples")
    shell("\n".join(examples("page.md", "bash")), tmp_path)
    assert "the drone" in Parsed((tmp_path / "rescue.html").read_text(encoding="utf-8")).texts("pre")[0]
    run_examples("page.md")
