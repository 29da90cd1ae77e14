"""One turn's text as HTML, with an element round each marked range and both versions of what is rewritten."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from aforesaid.render.html.document import as_text
from aforesaid.rewriting import Edit


class Mark(NamedTuple):
    start: int
    end: int
    id: int
    classes: str
    sign: str = ""


def marked(text: str, marks: Sequence[Mark], edits: Sequence[Edit] = ()) -> str:
    """Elements must nest, so of two marks that cross, the later is written in pieces that share its id."""
    starting: dict[int, list[Mark]] = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: (mark.start == mark.end, -mark.end)):
        starting[mark.start].append(mark)
    inserted: dict[int, str] = defaultdict(str)
    for edit in edits:
        inserted[edit.start] += edit.text
    replaced = {place for edit in edits for place in range(edit.start, edit.end)}
    places = sorted({0, len(text), *starting, *inserted, *(mark.end for mark in marks), *(edit.end for edit in edits)})

    def opening(mark: Mark) -> str:
        swallowed = mark.start not in inserted and mark.start in replaced and mark.end - 1 in replaced
        return f'<span class="{mark.classes}{" old" * swallowed}" data-id="{mark.id}">'

    pieces: list[str] = []
    unclosed: list[Mark] = []

    def close(place: int) -> None:
        interrupted: list[Mark] = []
        while any(mark.end <= place for mark in unclosed):
            mark = unclosed.pop()
            if mark.end > place:
                interrupted.insert(0, mark)
            elif mark.sign:
                pieces.append(f'<sub data-sign="{mark.sign}"></sub>')
            pieces.append("</span>")
        unclosed.extend(interrupted)
        pieces.extend(map(opening, interrupted))

    for place, following in zip(places, [*places[1:], len(text)], strict=True):
        close(place)
        unclosed += starting[place]
        pieces += map(opening, starting[place])
        close(place)  # the marks of no width
        if inserted.get(place):
            pieces.append(f"<ins>{as_text(inserted[place])}</ins>")
        words = as_text(text[place:following])
        pieces.append(f'<span class="old">{words}</span>' if place in replaced else words)
    return "".join(pieces)
