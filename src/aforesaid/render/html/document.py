"""The shell of a page: its styles and scripts inline, under a policy that lets nothing else load or run."""

import json
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from typing import NamedTuple

from aforesaid.english import pronouns
from aforesaid.render.escaping import visible
from aforesaid.render.table import COLUMNS
from aforesaid.rewriting.options import MIN_CONFIDENCE

# The files of a bundle share one scope, and run in this order.
_PAGE_STYLES = ("base", "bar", "conversation", "side", "dialogs", "media")
_PAGE_SCRIPTS = (
    *("text", "dom"),
    *(f"model/{name}" for name in ("result", "corrections", "grounds", "candidates", "view", "draft", "exports")),
    *(f"view/{name}" for name in ("marking", "byline", "turns", "arrows", "light", "card", "list", "filter")),
    *("view/notices", "view/conversation"),
    *(f"actions/{name}" for name in ("chooser", "selection", "review", "corrector", "saving")),
    *("viewer", "start"),
)
_FRONT_SCRIPTS = ("service", "memory", "screens", "result", "home", "socket", "updates", "live", "start")

_WORD_SETS = {
    "PRO_FORMS": pronouns.PRO_FORMS,
    "THIRD": pronouns.THIRD,
    "DEMONSTRATIVE": pronouns.DEMONSTRATIVE,
    "PERSONAL": pronouns.FIRST_SINGULAR | pronouns.SECOND,
    "HUMAN": pronouns.MASCULINE | pronouns.FEMININE,
}


class _Bundle(NamedTuple):
    style: str
    script: str


def as_text(text: str) -> str:
    """Users' text, safe both in an element and in a quoted attribute."""
    return escape(visible(text.replace("\r\n", "\n")))


@cache
def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def document(title: str, *, plain: str, data: str = "", front: str = "") -> str:
    """`data` is the JSON that the scripts draw, and `plain` the text for a reader without them.

    With the markup of a `front` it may ask its own server. What that adds is marked, for a copy to leave out.
    """
    page, served = _page_bundle(), _front_bundle()
    policy, front_style, front_script = f'content="{_policy([page])}"', "", ""
    if front:
        policy = f'content="{_policy([page, served])}; connect-src \'self\'" data-alone="{_policy([page])}"'
        front_style = f"<style data-served>{served.style}</style>"
        front_script = f"<script data-served>{served.script}</script>"
    inert = data.replace("<", "\\u003c")  # so that nothing in it can end its element
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" {policy}>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{as_text(title)}</title>
<link rel="icon" href="data:,">
<style>{page.style}</style>{front_style}
</head>
<body>
<noscript><pre>{as_text(plain)}</pre></noscript>
{front}{asset("page.html")}<script type="application/json" id="data">{inert}</script>
<script>{page.script}</script>{front_script}
</body>
</html>
"""


@cache
def _page_bundle() -> _Bundle:
    """Its script opens with the facts that Python and the page must agree on."""
    shared = [
        *(f"const {name} = new Set({json.dumps(sorted(words))});" for name, words in _WORD_SETS.items()),
        f"const COLUMNS = {json.dumps(COLUMNS)};",
        f"const MIN_CONFIDENCE = {MIN_CONFIDENCE};",
    ]
    return _bundle(_PAGE_STYLES, _PAGE_SCRIPTS, shared)


@cache
def _front_bundle() -> _Bundle:
    return _bundle(["front"], [f"front/{name}" for name in _FRONT_SCRIPTS])


def _bundle(styles: Sequence[str], scripts: Sequence[str], opening: Sequence[str] = ()) -> _Bundle:
    return _Bundle(
        "\n".join(asset(f"styles/{name}.css") for name in styles),
        "\n".join(['"use strict";', *opening, *(asset(f"{name}.js") for name in scripts)]),
    )


def _policy(bundles: Sequence[_Bundle]) -> str:
    styles, scripts = (" ".join(map(_digest, sources)) for sources in zip(*bundles, strict=True))
    return f"default-src 'none'; base-uri 'none'; img-src data:; style-src {styles}; script-src {scripts}"


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
