import shutil
from dataclasses import replace

import pytest

from aforesaid.render.html import to_html
from aforesaid.training.data.bracketed import read_bracketed

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
DESKTOP = {"width": 1100, "height": 800}

RESCUE = """\
Command: Where is [the drone]d?
Rivera: I sent [it]d into [the warehouse]w. [It]d found [a woman]f under [a beam].
Command: Is [she]f hurt?
Rivera: No. {[The north stairs]<w have collapsed.}
Command: Who told [you]B [that]>?
Rivera: [Helen]h is with [Marcus]m. [They]=h+m saw [the building]w.
"""


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def tab(browser):
    """Open an address in a new tab. The page must ask for nothing outside it, and raise no error."""
    pages, problems = [], []

    def tab(url, **options):
        page = browser.new_page(**{"viewport": DESKTOP} | options)
        pages.append(page)
        own = (url.partition("#")[0].removesuffix("/docs"), "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.goto(url)
        return page

    yield tab
    for page in pages:
        page.context.close()
    assert not problems


@pytest.fixture
def visit(tab, tmp_path_factory):
    """Open some HTML as a file."""

    def visit(html, **options):
        path = tmp_path_factory.mktemp("page") / "page.html"
        path.write_text(html, encoding="utf-8")
        return tab(path.as_uri(), **options)

    return visit


@pytest.fixture
def written(tmp_path):
    """The result that a text in the bracket notation stands for."""

    def written(text, id="rescue", **meta):
        (tmp_path / "talk.txt").write_text(text, encoding="utf-8")
        result = read_bracketed(tmp_path / "talk.txt")[0]
        return replace(result, dialogue=replace(result.dialogue, id=id, meta=meta))

    return written


@pytest.fixture
def rescue(written):
    return written(RESCUE)


@pytest.fixture
def page(visit, rescue):
    return visit(to_html([rescue]))


@pytest.fixture
def unrewritten(monkeypatch):
    """Pages leave the rewriter out, which would run a model on every turn."""
    monkeypatch.setattr("aforesaid.render.html.page.edits_of", lambda result: [[] for _ in result.turns])
