"""What a page holds: results with their rewrites, or the views of a comparison."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import json_line
from aforesaid.render.html.document import document
from aforesaid.render.html.mistakes import compared
from aforesaid.render.html.view import View, counted, shortened
from aforesaid.render.terminal import to_text
from aforesaid.rewriting import rewrite_resolution


def to_html(results: Sequence[Resolution]) -> str:
    """One page for all the dialogues, which shows one at a time."""
    return _page(results, page_data(results))


def comparison_html(keys: Sequence[Resolution], responses: Sequence[Resolution]) -> str:
    """The mistakes of each response against the key in the same position, whose text it has."""
    return _page(responses, {"views": [_view_data(view) for view in compared(keys, responses)]})


def page_data(results: Sequence[Resolution]) -> dict[str, Any]:
    return {"dialogues": [{"result": result.to_dict(), "edits": edits_of(result)} for result in results]}


def edits_of(result: Resolution) -> list[list[tuple[int, int, str]]]:
    """For each turn, the ranges that the default rewrite replaces, and with what."""
    return [[(edit.start, edit.end, edit.text) for edit in turn.edits] for turn in rewrite_resolution(result)]


def data_json(data: Mapping[str, Any]) -> str:
    """A browser's JSON has no NaN, and a caller's `meta` may hold anything."""
    return json_line(json.loads(json.dumps(data, default=str), parse_constant=lambda _: None))


def _view_data(view: View) -> dict[str, Any]:
    return {
        "dialogue": Resolution(view.dialogue).to_dict(),
        "summary": view.summary,
        "phrases": [asdict(phrase) for phrase in view.phrases],
        "chains": [asdict(chain) for chain in view.chains],
        "rows": [asdict(row) for row in view.rows],
    }


def _page(results: Sequence[Resolution], data: Mapping[str, Any]) -> str:
    title = shortened(results[0].id) if len(results) == 1 else counted(len(results), "dialogue")
    return document(f"{title} · aforesaid", plain=to_text(results), data=data_json(data))
