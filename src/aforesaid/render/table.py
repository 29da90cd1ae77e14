"""Results as CSV, a row for each mention."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from aforesaid.core.resolution import Resolution
from aforesaid.render.escaping import visible

COLUMNS = (
    *("dialogue", "turn", "speaker", "start_time", "mention", "start", "end", "text", "kind"),
    *("entity", "entity_name", "entity_type", "confidence", "members", "antecedent", "anchor", "anchor_text"),
)

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")


def to_csv(results: Sequence[Resolution]) -> str:
    """One table for all the results, safe to open in a spreadsheet or print to a terminal."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(COLUMNS)
    for result in results:
        writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in _rows(result))
    return output.getvalue()


def _rows(result: Resolution) -> Iterator[tuple[str | float | None, ...]]:
    antecedents = {link.mention: " ".join(segment.text for segment in link.antecedent) for link in result.deixis}
    anchors = {link.mention: result.mentions[link.anchor] for link in result.bridging}
    for mention in result.mentions:
        turn, anchor = result.turns[mention.turn], anchors.get(mention.id)
        entity = None if mention.entity is None else result.entities[mention.entity]
        yield (
            *(result.id, mention.turn, turn.speaker, turn.start_time),
            *(mention.id, mention.start, mention.end, mention.text, mention.kind),
            *((entity.id, entity.name, entity.type) if entity else (None, None, None)),
            mention.confidence,
            " ".join(map(str, entity.members)) if entity else None,
            antecedents.get(mention.id),
            *((anchor.id, anchor.text) if anchor else (None, None)),
        )


def _inert(text: str) -> str:
    """Show control characters as escapes, and put an apostrophe before what a spreadsheet would run as a formula."""
    text = visible(text)
    return f"'{text}" if _FORMULA.match(text) else text
