"""Views as HTML. The conversation is all in the markup; the scripts only light it and move about in it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from math import isfinite

from aforesaid.core.dialogue import Span, Turn
from aforesaid.core.resolution import Resolution
from aforesaid.render.html.document import as_text, document
from aforesaid.render.html.marking import Mark, marked
from aforesaid.render.html.mistakes import SIGNS, compared
from aforesaid.render.html.view import BRIDGE_SIGN, DEIXIS_SIGN, EMPTY_SIGN, Row, View, counted, shortened, view_of

BLOCK_TURNS = 30  # the browser lays out only the blocks of turns that are near the screen
SEARCHABLE_ROWS = 25


@dataclass(frozen=True)
class _Kind:
    """What sets the two kinds of page apart. `switches` are labels by the class that each puts on the page."""

    name: str
    heading: str
    nothing: str
    switches: Mapping[str, str]
    legend: Mapping[str, str]


_RESOLVED = _Kind(
    "resolved",
    "Entities",
    "No two phrases refer to the same thing.",
    {"rewritten": "Rewritten", "everything": "Singletons"},
    {"1": "one entity", DEIXIS_SIGN: "something said", BRIDGE_SIGN: "goes with another", EMPTY_SIGN: "no referent"},
)
_COMPARED = _Kind(
    "compared",
    "Mistakes",
    "No link is wrong or missed.",
    {"everything": "Extra and missed mentions"},
    {SIGNS["wrong"]: "wrong link", SIGNS["missed"]: "missed link", "+": "extra mention", "−": "missed mention"},
)


def to_html(results: Sequence[Resolution]) -> str:
    """One page for all the dialogues, which shows one at a time."""
    return _page([view_of(result) for result in results], _RESOLVED)


def comparison_html(keys: Sequence[Resolution], responses: Sequence[Resolution]) -> str:
    """The mistakes of each response against the key in the same position, whose text it has."""
    return _page(compared(keys, responses), _COMPARED)


def _page(views: Sequence[View], kind: _Kind) -> str:
    if len(views) == 1:
        title = shortened(views[0].dialogue.id)
        heading = f"<h1>{as_text(title)}</h1>"
    else:
        title = counted(len(views), "dialogue")
        options = "".join(f"<option>{as_text(shortened(view.dialogue.id))}</option>" for view in views)
        picker = f'<select aria-label="Dialogue" autocomplete="off">{options}</select>' if views else ""
        heading = f"<h1>{title}</h1>{picker}"
    switches = "".join(
        f'<label class="switch"><input type="checkbox" role="switch" name="{name}">{label}</label>'
        for name, label in kind.switches.items()
        if any(view.phrases for view in views)
    )
    first = as_text(" · ".join(views[0].summary)) if views else ""
    sections = "".join(_section(view, kind, hidden=index > 0) for index, view in enumerate(views))
    return document(
        f"{title} · aforesaid",
        f'<header class="bar">{heading}<p class="summary">{first}</p><div class="switches">{switches}</div></header>\n'
        f'<main class="{kind.name}">\n{sections}</main>',
    )


def _section(view: View, kind: _Kind, *, hidden: bool) -> str:
    ids = _ids(view)
    turns = list(_turns(view, ids))
    blocks = "".join(
        f'<div class="block">\n{"".join(turns[start : start + BLOCK_TURNS])}</div>'
        for start in range(0, len(turns), BLOCK_TURNS)
    )
    return (
        f'<section class="dialogue" aria-label="{as_text(shortened(view.dialogue.id))}"{" hidden" * hidden}>\n'
        f'<div class="chat"><div class="turns">{blocks}<svg class="arrows" aria-hidden="true"></svg></div></div>\n'
        f"{_side(view, kind) if view.phrases else ''}"
        f'<script type="application/json">{_data(view, ids)}</script>\n</section>\n'
    )


def _ids(view: View) -> dict[Span, int]:
    """The mark that each span leads to. Targets that are no phrase, such as sentences, are numbered after them."""
    ids = {phrase.span: id for id, phrase in enumerate(view.phrases)}
    targets = (span for phrase in view.phrases for link in phrase.links for span in link.targets)
    stretches = dict.fromkeys(span for span in targets if span not in ids)
    return ids | {span: id for id, span in enumerate(stretches, len(view.phrases))}


def _turns(view: View, ids: Mapping[Span, int]) -> Iterator[str]:
    marks: dict[int, list[Mark]] = defaultdict(list)
    for span, id in ids.items():
        if id >= len(view.phrases):
            marks[span.turn].append(Mark(span.start, span.end, id, "stretch"))
    for id, phrase in enumerate(view.phrases):
        classes = f"phrase {phrase.style}{' quiet' * phrase.quiet}"
        marks[phrase.span.turn].append(Mark(phrase.span.start, phrase.span.end, id, classes, phrase.sign))
    speakers = view.dialogue.speakers
    facing = speakers[1:] if len(speakers) == 2 else ()  # two people face each other, as in a messenger
    previous = None
    for index, turn in enumerate(view.dialogue.turns):
        opens = turn.speaker != previous
        previous = turn.speaker
        kinds = ["turn", view.styles.get(turn.speaker or "", "plain")]
        kinds += ["facing"] * (turn.speaker in facing) + ["opens"] * opens + ["unnamed"] * (not speakers)
        text = marked(turn.text, marks[index], view.edits.get(index, ()))
        yield f'<div class="{" ".join(kinds)}">{_byline(turn, opens)}<p dir="auto">{text}</p></div>\n'


def _byline(turn: Turn, opens: bool) -> str:
    """A speaker who goes on is not named again."""
    time = f"<time>{as_text(written)}</time>" if (written := _time(turn)) else ""
    if turn.speaker and opens:
        avatar = f'<span class="avatar" aria-hidden="true" data-sign="{as_text(_initials(turn.speaker))}"></span>'
        return f'{avatar}<div class="byline"><bdi>{as_text(shortened(turn.speaker))}</bdi>{time}</div>'
    return f'<div class="byline">{time}</div>' if time else ""


def _initials(speaker: str) -> str:
    """Such as "AL" for "Ana Lima", and "12" for "SPEAKER_12"."""
    words = re.findall(r"[^\W\d_]+|\d+", speaker)
    if words and words[-1].isdecimal() and len(words[-1]) <= 3:
        return str(words[-1])
    return "".join(word[0] for word in words[:2]).upper() or speaker[0]


def _time(turn: Turn) -> str:
    """A chat's date or time of day as it was written, or else the time since the start."""
    seconds = turn.start_time
    if isinstance(written := turn.meta.get("time"), str):
        return shortened(written)
    if seconds is None or not isfinite(seconds):
        return ""
    minutes, second = divmod(int(abs(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return "−" * (seconds < 0) + (f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}")


def _side(view: View, kind: _Kind) -> str:
    search = f'<input type="search" placeholder="Filter" aria-label="Filter the {kind.heading.lower()}">'
    nothing = f'<p class="nothing">{kind.nothing}</p>' if all(row.quiet for row in view.rows) else ""
    legend = "".join(f"<li><b>{sign}</b> {meaning}</li>" for sign, meaning in kind.legend.items())
    return f"""<aside aria-label="{kind.heading}">
<div class="heading"><h2>{kind.heading}</h2>{search * (len(view.rows) > SEARCHABLE_ROWS)}</div>
<div class="rows">{nothing}\n{"".join(map(_row, view.rows))}</div>
<div class="card"><div class="help"><p>Point at a phrase, or select it.</p><ul>{legend}</ul>
<p class="keys"><kbd>←</kbd><kbd>→</kbd> phrases <kbd>↑</kbd><kbd>↓</kbd> chain <kbd>Esc</kbd> clear</p></div>
<div class="facts" aria-live="polite"></div></div>
</aside>\n"""


def _row(row: Row) -> str:
    times = f'<span class="times">{len(row.phrases)}×</span>' if len(row.phrases) > 1 else ""
    return (
        f'<button class="row {row.style}{" quiet" * row.quiet}" tabindex="-1"><span class="badge">{row.sign}</span>'
        f"<bdi>{as_text(row.title)}</bdi>{times} <small>{as_text(row.detail)}</small></button>\n"
    )


def _data(view: View, ids: Mapping[Span, int]) -> str:
    """What conversation.js reads. With no "<" in it, nothing in it can end its element."""
    data = {
        "summary": " · ".join(view.summary),
        "turns": len(view.dialogue.turns),
        "phrases": [
            {
                "turn": phrase.span.turn,
                "text": shortened(phrase.text),
                "chain": phrase.chain,
                "note": phrase.note,
                "links": [
                    {"kind": link.kind, "label": link.label, "quote": link.quote, "to": [ids[s] for s in link.targets]}
                    for link in phrase.links
                ],
            }
            for phrase in view.phrases
        ],
        "chains": [asdict(chain) for chain in view.chains],
        "rows": [row.phrases for row in view.rows],
    }
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
