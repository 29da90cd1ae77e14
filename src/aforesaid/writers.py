"""The table of output formats."""

import pkgutil
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import json_line

Writer = Callable[[Sequence[Any]], str]


class Format(NamedTuple):
    """The file names that imply a format, and its writers: of Resolutions, and of what `rewrites_to_dict` gives."""

    suffixes: tuple[str, ...]
    results: Writer
    rewrites: Writer | None = None


def to_json(results: Sequence[Resolution]) -> str:
    """JSON Lines: one object for each dialogue."""
    return "".join(json_line(result.to_dict()) for result in results)


def _lazy(function: str, **options: str) -> Writer:
    """A writer that is imported only when it is used."""
    return lambda dialogues: pkgutil.resolve_name(f"aforesaid.{function}")(dialogues, **options)


FORMATS = {
    "text": Format((".txt",), _lazy("render.terminal:to_text"), _lazy("render.transcript:to_transcript")),
    "json": Format((".json", ".jsonl"), to_json, lambda dialogues: "".join(map(json_line, dialogues))),
    "html": Format((".html",), _lazy("render.html:to_html")),
    "csv": Format((".csv",), _lazy("render.table:to_csv")),
    "conllua": Format((".conllua",), _lazy("corpora:format_corpus", format="conllua")),
    "corefud": Format((".conllu",), _lazy("corpora:format_corpus", format="corefud")),
    "conll2012": Format((".conll",), _lazy("corpora:format_corpus", format="conll2012")),
}
REWRITE_FORMATS = tuple(name for name, format in FORMATS.items() if format.rewrites)
