"""The shell of a page: its styles and scripts inline, under a policy that lets nothing else load or run."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files

from aforesaid.render.escaping import visible

PAGE_ASSETS = ("base.css", "page.css", "arrows.js", "card.js", "conversation.js", "page.js")


def as_text(text: str) -> str:
    """Users' text, safe both in an element and in a quoted attribute."""
    return escape(visible(text.replace("\r\n", "\n")))


@cache
def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def document(title: str, body: str, assets: Sequence[str] = PAGE_ASSETS, *, hosts_pages: bool = False) -> str:
    """With `hosts_pages` it may ask its own server for a page and frame it. A frame inherits its host's policy."""
    allowed = [assets, PAGE_ASSETS] if hosts_pages else [assets]
    policy = [
        "default-src 'none'",
        "base-uri 'none'",
        "img-src data:",
        "style-src " + " ".join(_digest(_joined(names, ".css")) for names in allowed),
        "script-src " + " ".join(_digest(_joined(names, ".js")) for names in allowed),
        *(["connect-src 'self'"] if hosts_pages else []),
    ]
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{"; ".join(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{as_text(title)}</title>
<link rel="icon" href="data:,">
<style>{_joined(assets, ".css")}</style>
</head>
<body>
{body}
<script type="module">{_joined(assets, ".js")}</script>
</body>
</html>
"""


def _joined(names: Sequence[str], suffix: str) -> str:
    return "\n".join(asset(name) for name in names if name.endswith(suffix))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
