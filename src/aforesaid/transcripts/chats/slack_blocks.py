"""Slack's rich text, which is what a person typed, in the markup of a message's `text`."""

import html
from collections.abc import Iterable

from aforesaid.transcripts.nodes import Node

# The elements that point at something: the key of their target, and how it is written.
_REFERENCES = {
    "user": ("user_id", "<@{}>"),
    "channel": ("channel_id", "<#{}>"),
    "usergroup": ("usergroup_id", "<!{}>"),
    "broadcast": ("range", "<!{}>"),
    "emoji": ("name", ":{}:"),
}


def is_rich_text(block: Node) -> bool:
    return bool(block.get("type").value == "rich_text")


def text_of(blocks: Iterable[Node]) -> str:
    """Each section, quotation, piece of code and item of a list starts a line."""
    return "\n".join(_text(block).rstrip("\n") for block in blocks)


def _text(element: Node) -> str:
    kind, inner = element.get("type").text(), element.get("elements").each(optional=True)
    if kind in ("rich_text", "rich_text_list"):
        return text_of(inner)
    if element.has("elements"):
        return "".join(map(_text, inner))
    if kind in _REFERENCES:
        key, form = _REFERENCES[kind]
        return form.format(element.get(key).text())
    shown = (element.get(key).text() for key in ("text", "fallback", "url", "value"))
    return html.escape(next(filter(None, shown), ""), quote=False)
