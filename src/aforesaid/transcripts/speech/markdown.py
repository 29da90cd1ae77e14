"""Markdown's inline markup, which is not speech."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_PARAGRAPH = 20_000  # characters; the parser is slower than linear on hostile text, so longer ones stay as written

_MARKUP = re.compile(r"[*_`\\\[&~<]")
_QUOTE_MARK = re.compile(r"(?m)^>(?: |$)")
_BREAK = re.compile(r"<br ?/?>")
_RULES = ("emphasis", "strikethrough", "backticks", "escape", "entity", "link", "autolink", "image")


def without_markup(text: str) -> str:
    """The text as a reader sees it: no emphasis or quote marks, escapes or link targets. Code and other HTML stay."""
    parts = text.split("```")
    parts[::2] = [
        "\n".join(map(_inline, _BREAK.sub("\n", _QUOTE_MARK.sub("", part)).split("\n"))) for part in parts[::2]
    ]
    return "```".join(parts)


def _inline(line: str) -> str:
    if len(line) > MAX_PARAGRAPH or not _MARKUP.search(line):
        return line
    return "".join(token.content for token in _parser().parseInline(line)[0].children or ())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(_RULES)
