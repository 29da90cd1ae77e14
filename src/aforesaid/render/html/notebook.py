"""A page in a notebook. Each has a frame of its own, so that it touches neither the notebook nor other pages."""

from dataclasses import dataclass, field
from html import escape
from math import ceil

from aforesaid.core.resolution import Resolution
from aforesaid.render.html.page import to_html

# In pixels. A frame cannot fit itself to its page, so its height is a guess that the reader can drag.
MIN_HEIGHT, MAX_HEIGHT = 480, 640
FRAME_HEIGHT, TURN_HEIGHT, LINE_HEIGHT = 100, 48, 28
LINE_CHARACTERS = 60
SANDBOX = "allow-scripts allow-downloads allow-modals allow-forms"  # to draw, save, print and close a dialog


@dataclass(frozen=True)
class Page:
    """What `aforesaid.show` returns. A notebook draws it; elsewhere, write `html` to a file."""

    html: str = field(repr=False)
    height: int

    def _repr_html_(self) -> str:
        box = f"height:{self.height}px;resize:vertical;overflow:hidden;border:1px solid #8884;border-radius:10px"
        return (
            f'<div style="{box}"><iframe title="aforesaid" sandbox="{SANDBOX}" allow="clipboard-write" '
            f'style="width:100%;height:100%;border:0" srcdoc="{escape(self.html)}"></iframe></div>'
        )

    def __repr__(self) -> str:
        return "<aforesaid page: a notebook draws it; elsewhere, write its .html to a file>"


def show(result: Resolution) -> Page:
    needed = sum(TURN_HEIGHT + LINE_HEIGHT * ceil(len(turn.text) / LINE_CHARACTERS) for turn in result.turns)
    return Page(to_html([result]), min(max(FRAME_HEIGHT + needed, MIN_HEIGHT), MAX_HEIGHT))
