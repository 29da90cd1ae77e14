"""What a page shows of a comparison: its phrases, their chains and links, and the list beside them.

assets/model/view.js makes the same shapes of a result.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from aforesaid.core.dialogue import Dialogue, Span
from aforesaid.render.escaping import one_line

QUOTE_LENGTH = 160


@dataclass(frozen=True, slots=True)
class Link:
    """One line of the card, and an arrow to each of its targets."""

    kind: Literal["wrong", "gold"]
    label: str
    quote: str = ""
    targets: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Highlight:
    """Words to point at. `sign` is written after them, so that colour is never all that tells phrases apart."""

    span: Span
    text: str
    chain: int | None = None
    style: str = ""
    sign: str = ""
    quiet: bool = False
    note: str = ""
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Chain:
    name: str
    style: str
    phrases: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Row:
    """An item of the side list, which leads to each of its phrases in turn."""

    title: str
    detail: str
    style: str
    sign: str
    phrases: tuple[int, ...]
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """Phrases and chains refer to each other by position."""

    dialogue: Dialogue
    summary: tuple[str, ...]
    phrases: Sequence[Highlight]
    chains: Sequence[Chain]
    rows: Sequence[Row]


def shortened(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= QUOTE_LENGTH else text[: QUOTE_LENGTH - 1].rstrip() + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
