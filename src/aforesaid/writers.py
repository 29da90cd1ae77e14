"""The output formats. Each turns a list of results into text, and is imported only when it is chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import json_line

Format = Literal["text", "json", "html", "csv", "conllua", "corefud", "conll2012"]
Writer = Callable[[Sequence[Resolution]], str]

SUFFIXES: dict[str, Format] = {
    ".txt": "text",
    ".json": "json",
    ".jsonl": "json",
    ".html": "html",
    ".csv": "csv",
    ".conllua": "conllua",
    ".conllu": "corefud",
    ".conll": "conll2012",
}


def writer(format: Format) -> Writer:
    match format:
        case "text":
            from aforesaid.render.terminal import to_text

            return to_text
        case "json":
            return to_json
        case "html":
            from aforesaid.render.html import to_html

            return to_html
        case "csv":
            from aforesaid.render.table import to_csv

            return to_csv
        case _:
            from aforesaid.corpora import format_corpus

            return partial(format_corpus, format=format)


def to_json(results: Sequence[Resolution]) -> str:
    """JSON Lines: one object for each dialogue."""
    return "".join(json_line(result.to_dict()) for result in results)
